"""Edges, growing and features, solids, contacts between objects, and splats."""

import numpy as np
import pytest
from pytest import approx
from raypick import (
    Camera,
    Filter,
    Heightfield,
    Kind,
    Mesh,
    Region,
    Scene,
    Shape,
    Splats,
    Volume,
    load,
)
from shapes import cube, square, translation

DOWN_Z = (0, 0, -1)
EVERYWHERE = Volume.sphere((0, 0, 0), 1e9)
ABOVE = Camera.look_at((0, 0, 9), size=(100, 100), ortho=4)  # 25 pixels to a unit


def test_edges_are_pairs_of_vertices():
    sides = [[a, b] for a in range(8) for b in range(a, 8) if a ^ b in (1, 2, 4)]
    assert Scene(cube()).select_volume(EVERYWHERE, "edges").indices().tolist() == sides
    field = Scene(Heightfield(np.zeros((2, 3))))
    border = [[0, 1], [0, 3], [1, 2], [2, 5], [3, 4], [4, 5]]
    assert field.select_volume(EVERYWHERE, "edges", crease=30).indices().tolist() == border
    assert field.select_volume(EVERYWHERE, "edges").indices().tolist() == sorted([*border, [1, 4]])
    wired = Scene(
        load("m.obj", data=b"v 9 9 9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 2 3 4\nl 5 4\n")
    )
    found = wired.select(ABOVE, Region.rect((0, 0), (100, 100)), "edges")
    assert (found.indices().tolist(), found.count) == ([[1, 2], [1, 3], [2, 3], [3, 4]], 4)
    assert Scene(Shape.box((1, 1, 1))).select_volume(EVERYWHERE, "edges").indices().shape == (0, 2)


def test_a_click_grows():
    scene = Scene(cube())
    top = scene.select_at(ABOVE, (50, 50), "faces")
    grown = [top.grow(how).indices().tolist() for how in ("flat", "smooth", "ring", "connected")]
    assert grown == [[5], [5], [0, 1, 2, 3, 5], [0, 1, 2, 3, 4, 5]]
    assert top.grow("smooth", crease=100).count == 6
    assert scene.select_at(ABOVE, (73, 27), "vertices").indices().tolist() == [7]
    assert scene.select_at(ABOVE, (3, 3)).count == 0
    side = Scene(square(1, 0)).select_at(ABOVE, (73, 50), "edges")
    assert (side.indices().tolist(), side.grow("chain").count) == ([[1, 2]], 4)


def test_snaps_see_features():
    turns = np.linspace(0, 2 * np.pi, 25)
    ring = np.stack([np.cos(turns), np.sin(turns), 0 * turns], axis=-1).round(6)
    rod = [(-2, 1.5, 0), (-1, 1.5, 0), (0, 1.5, 0), (1, 1.5, 0)]
    scene = Scene(
        Mesh.lines(ring, [(i, i + 1) for i in range(24)]),
        Mesh.lines(rod, [(0, 1), (1, 2), (2, 3)]),
        Mesh.lines([(0.5, 1.25, 0), (0.5, 1.75, 0)]),
    )
    centre = scene.snap(ABOVE, (76, 52), to="center")
    assert (centre.kind, centre.position) == (Kind.CENTER, approx((0, 0, 0), abs=1e-5))
    assert centre.feature.radius == approx(1, abs=1e-5)
    middle = scene.snap(ABOVE, (35, 12), to="midpoint", features=True)
    assert (middle.position, middle.feature.length) == (approx((-0.5, 1.5, 0)), 3)
    crossing = scene.snap(ABOVE, (60, 14), to="intersection")
    assert (crossing.kind, {crossing.object, crossing.feature.other}) == (Kind.INTERSECTION, {1, 2})
    foot = scene.snap_many(ABOVE, [(20, 12)], to="perpendicular", start=(-1.25, 0, 0))
    assert (foot.kind[0], foot.position[0]) == (Kind.PERPENDICULAR, approx((-1.25, 1.5, 0)))
    assert scene.snap(ABOVE, (35, 12)).feature is None


@pytest.mark.parametrize("make", [cube, lambda: Shape.box((1, 1, 1))], ids=["mesh", "shape"])
def test_inside_and_distance_agree_with_the_formula_for_a_box(random, make):
    scene, points = Scene(make()), random.uniform(-2, 2, (20, 50, 3))
    beyond = abs(points) - 1
    expected = np.linalg.norm(beyond.clip(0), axis=-1) + beyond.max(axis=-1).clip(None, 0)
    assert np.array_equal(scene.contains(points), expected <= 0)
    assert scene.signed_distance(points) == approx(expected)
    assert scene.signed_distance(points, 0.25) == approx(expected.clip(-0.25, 0.25))


def test_only_solids_hold_points():
    scene = Scene(square(4, 0), cube(2), cube(1))
    assert [scene[each].mesh.is_solid for each in scene] == [False, True, True]
    assert [scene.containing((x, 0, 0)) for x in (1, 2, 3)] == [[1, 2], [1], []]
    assert scene.contains([(np.nan, 0, 0), (0, 0, 0)], invalid="miss").tolist() == [False, True]
    assert np.isnan(scene.signed_distance((np.nan, 0, 0), invalid="miss"))
    (border,) = scene.borders(0)
    assert (border.length, border.loops[0].points.shape, scene.borders(1)) == (32, (4, 3), [])


def test_a_section_and_its_cap():
    scene = Scene(square(4, -3), cube())
    sheet, box = scene.section((1, 0, 0, -0.5))
    assert (sheet.object, sheet.solid, sheet.length, sheet.loops[0].closed) == (0, False, 8, False)
    assert (box.object, box.solid, box.length, box.area) == (1, True, approx(8), approx(4))
    assert set(box.loops[0].points[:, 0]) == {0.5}
    cut = Filter(clip=[(1, 0, 0, 9), (0, 0, -1, 0.5)], cap=True)
    hit = scene.cast((0, 0, 9), DOWN_Z, where=cut)
    assert (hit.kind, hit.distance, hit.primitive) == (Kind.CAP, 8.5, 1)
    assert (hit.face, hit.corners, hit.ends) == (-1, (-1, -1, -1), (-1, -1))
    assert [each[50, 50] for each in scene.render(ABOVE, where=cut)] == [8.5, 1, -1]


def test_contacts():
    scene = Scene(square(9, -1), cube())
    other = scene.add(cube(), translation(5, 0.5, 0.5))
    assert list(scene.select_touching(1)) == [0]
    assert scene.select_touching([0], "faces").indices(1).tolist() == [0, 1, 2, 3, 4]
    assert scene.touch(other) is None
    assert scene.touch(other, offset=(-4, 0, 0)).hit.object == 1
    assert (scene.gap(other).hit.distance, scene.gap(other, 0.25)) == (0.5, None)
    gap = scene.gap(1, others=other)
    assert (gap.object, gap.position[0], gap.hit.position[0], gap.hit.distance) == (1, 1, 4, 3)
    stop = scene.slide(1, (6, 0, 0))
    assert (stop.hit.object, stop.hit.t, stop.normal) == (other, approx(0.5), approx((-1, 0, 0)))
    assert scene.slide(1, (-6, 0, 0)) is None


def test_a_ball_meets_an_edge():
    scene = Scene(cube())
    hit = scene.cast_ball((1.6, 0, 9), DOWN_Z, 1)
    assert (hit.distance, hit.position) == (approx(7.2), approx((1, 0, 1)))
    assert scene.cast_ball_many((1.6, 0, 9), DOWN_Z, [0.5, 1]).distance == approx([np.inf, 7.2])


def test_splats_are_hit_where_half_the_light_is_gone():
    splats = Splats([(0, 0, -z) for z in (1, 2, 3)], 0.1, opacities=[0.2, 0.3, 0.3])
    scene = Scene(splats)
    hit = scene.cast((0, 0, 0), DOWN_Z)  # 0.8, 0.56 and 0.39 of it are left
    assert (hit.kind, hit.ends, hit.distance) == (Kind.SPLAT, (2, 2), approx(3))
    assert scene.cast((0.2, 0, 0), DOWN_Z) is None
    splats.update([(0, 0, -5)], at=[1])
    assert scene.cast((0, 0, 0), DOWN_Z).distance == approx(5)
    assert scene.select_volume(Volume.sphere((0, 0, 0), 4), "vertices").indices().tolist() == [0, 2]


def test_a_file_of_splats_is_points_unless_they_are_asked_for():
    record = np.float32([1, 2, -3, 0.5, 0.25, 0.5]).tobytes() + bytes(
        [9, 9, 9, 255, 255, 128, 128, 128]
    )
    assert isinstance(load("one.splat", data=record).objects[0].parts[0], Mesh)
    model = load("one.splat", data=record, splats=True)
    (splats,) = model.objects[0].parts
    assert (splats.deviations.tolist(), splats.opacities.tolist()) == ([[0.5, 0.25, 0.5]], [1])
    assert Scene(model).cast((1, 2, 0), DOWN_Z).distance == approx(3)


def test_points_have_a_size_in_the_world():
    scene, beside = Scene(), Region.circle((60, 50), 1)
    scene.add(Mesh.points([(0, 0, 0)]), world_size=1)
    assert [bool(scene.snap(ABOVE, (x, 50), 0)) for x in (62, 63)] == [True, False]
    assert [len(scene.select(ABOVE, beside, as_drawn=each)) for each in (False, True)] == [0, 1]
