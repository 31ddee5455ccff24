import pickle

import numpy as np
import pytest
from pytest import approx
from raypick import Filter, Heightfield, Kind, Mesh, Scene, Shape, _native
from shapes import QUAD, brute_force, soup, soup_scene, square, square_corners, translation

DOWN_Z = (0, 0, -1)


def test_a_hit_has_every_field(camera):
    hit = Scene(square(4, -10)).pick(camera, (60, 55))
    assert (hit.object, hit.kind, hit.face, hit.primitive) == (0, Kind.FACE, 0, 0)
    assert (hit.corners, hit.ends, hit.front, hit.pixels) == ((0, 1, 2), (-1, -1), True, 0)
    assert hit.position == approx((2, -1, -10))
    assert hit.barycentric == approx((0.25, 0.375, 0.375))
    assert hit.normal == approx((0, 0, 1))
    assert hit.distance == approx(105**0.5)


@pytest.mark.parametrize("fast", [False, True])
def test_casts_agree_with_brute_force(random, fast):
    corners = soup(random, 150)
    origins, directions = random.uniform(-1, 1, (2, 400, 3))
    triangle, t = brute_force(corners, origins, directions)
    scene = Scene(Mesh(corners.reshape(-1, 3), fast=fast))

    before_indexing = [scene.cast(*ray) for ray in zip(origins[:10], directions[:10])]
    hits = scene.cast_many(origins, directions)
    assert 50 < hits.found.sum() < 350
    assert hits.primitive.tolist() == triangle.tolist()
    assert hits.t == approx(t)
    assert hits.distance == approx(t * np.linalg.norm(directions, axis=1))
    assert list(hits[:10]) == before_indexing
    assert (scene.cast_many(origins, directions, any_hit=True).found == hits.found).all()


def test_a_picture_of_picks(camera):
    hits = Scene(square(4, -10)).pick_many(camera, camera.pixel_centres())
    expected = np.zeros((100, 100), bool)
    expected[30:70, 30:70] = True
    assert (hits.found == expected).all()
    assert hits.position[30, 69] == approx((3.9, 3.9, -10))
    assert (hits.object[0, 0], hits.face[0, 0], hits.distance[0, 0]) == (-1, -1, np.inf)
    assert np.isnan(hits.position[0, 0]).all()
    assert hits[hits.found].shape == (1600,)
    assert list(pickle.loads(pickle.dumps(hits[50]))) == list(hits[50])


def test_a_batch_longer_than_one_round_keeps_its_order():
    x = np.linspace(-5, 5, 50_001)
    origins = np.stack([x, np.zeros_like(x), np.zeros_like(x)], axis=1)
    hits = Scene(square(4, -10)).cast_many(origins, DOWN_Z)
    assert (hits.found == (abs(x) <= 4)).all()
    assert np.allclose(hits.position[hits.found, 0], x[hits.found])


def test_empty_batches_and_scenes(camera):
    assert Scene(square(4, -10)).pick_many(camera, []).position.shape == (0, 3)
    assert Scene().pick(camera, (50, 50)) is None
    assert Scene().cast_all((0, 0, 0), DOWN_Z) == []


@pytest.mark.parametrize(
    "respell",
    [
        lambda a: a.tolist(),
        lambda a: a.astype(">f8"),
        lambda a: a.astype(np.int16),
        lambda a: a.astype(np.float16),
        np.asfortranarray,
        lambda a: np.repeat(a[::-1], 2, axis=1)[::-1, ::2],
    ],
)
def test_any_layout_of_array_means_the_same(respell):
    mesh = Mesh(respell(square_corners(4, -10)), np.array(QUAD, ">i2", order="F"))
    hits = Scene(mesh).cast_many(respell(np.array([[2.0, 1, 0], [1, 2, 0], [5, 0, 0]])), DOWN_Z)
    assert hits.primitive.tolist() == [0, 1, -1]


def test_all_hits_and_limits(camera):
    scene = Scene(square(4, -10), square(4, -5))
    assert [hit.object for hit in scene.pick_all(camera, (50, 50))] == [1, 0]
    assert [hit.t for hit in scene.cast_all((0, 0, 0), (0, 0, -2))] == [2.5, 5]
    assert scene.cast((0, 0, 0), DOWN_Z, 6).object == 0
    assert scene.cast((0, 0, 0), DOWN_Z, 0, 0) is None
    assert scene.cast_many((0, 0, 0), DOWN_Z, t_max=[0, 4.9, 5]).object.tolist() == [-1, -1, 1]


def test_filters():
    scene = Scene()
    far = scene.add(square(4, -10), layers=1)
    near = scene.add(square(4, -5), layers=2)

    def first(**options):
        hit = scene.cast((1, 2, 0), DOWN_Z, where=Filter(**options))
        return hit and hit.object

    assert first() == first(cull="back") == near
    assert first(ignore=[near]) == first(layers=1) == first(priority_layers=1) == far
    assert first(clip=[(0, 0, -1, -7)]) == far
    assert first(cull="front") is first(blocking_layers=2) is None


def test_changes_show_in_the_next_query():
    mesh = square(4, 0)
    scene, other = Scene(), Scene(mesh)
    first = scene.add(mesh, translation(0, 0, -10), name="first")
    second = scene.add(mesh, translation(0, 0, -20).T.ravel())

    def distances():
        return [(hit.object, hit.distance) for hit in scene.cast_all((1, 2, 0), DOWN_Z)]

    assert distances() == [(first, 10), (second, 20)]
    scene.move(first, translation(0, 0, -30))
    assert distances() == [(second, 20), (first, 30)]
    scene.move_many(np.array([first, second]), [translation(0, 0, -1), translation(0, 0, -2)])
    mesh.update(square_corners(4, -3))
    assert distances() == [(first, 4), (second, 5)]
    assert other.cast((1, 2, 0), DOWN_Z).distance == 3
    assert (scene[first].name, scene[first].transform[2, 3]) == ("first", -1)
    assert (mesh.vertices == square_corners(4, -3)).all()
    scene.hide(second)
    assert distances() == [(first, 4)]
    scene.hide(second, False)
    scene.remove(first)
    assert distances() == [(second, 5)]
    assert (scene.add(mesh), list(scene)) == (2, [1, 2])


@pytest.mark.parametrize(
    "change", [lambda s, m: s.add(m), lambda s, m: m.update(m.vertices)], ids=["add", "update"]
)
def test_one_query_builds_no_index_but_many_do_despite_changes(monkeypatch, random, change):
    builds, build = [], _native.build_index
    monkeypatch.setattr(_native, "build_index", lambda scene: builds.append(build(scene)))
    marker = square(1, -5)
    scene = Scene(Mesh(soup(random, 20_000).reshape(-1, 3)), marker)
    scene.cast((0, 0, 0), DOWN_Z)
    assert not builds
    for _ in range(200):
        change(scene, marker)
        scene.cast((0, 0, 0), DOWN_Z)
    assert len(builds) == 1


def test_edge_tables_are_asked_for_once_creases_are_wanted(monkeypatch, camera):
    requests = []
    monkeypatch.setattr(_native, "add_edge_tables", requests.append)
    scene = Scene(square(4, -10))
    scene.snap(camera, (70, 50), to="edge")
    assert not requests
    for _ in range(3):
        assert scene.snap(camera, (70, 50), to="edge", crease=30).kind == Kind.EDGE
    assert len(requests) == 1


def test_map_coordinates_keep_their_millimetres():
    place = np.array([500_000.123, 4_500_000.456, 80])
    mesh = Mesh(square_corners(1, 0) + place, QUAD)
    scene = Scene(mesh)
    starts = place + np.array([[0, 0.999, 1], [0, 1.001, 1]])
    assert scene.cast_many(starts, DOWN_Z).found.tolist() == [True, False]
    scene.move(0, translation(0, -2.002, 0))
    assert scene.cast_many(starts - (0, 2.002, 0), DOWN_Z).found.tolist() == [True, False]
    assert np.abs(mesh.vertices - place - square_corners(1, 0)).max() < 1e-6


@pytest.mark.parametrize(
    ("geometry", "distance", "face"),
    [
        (lambda: Shape.box((1, 2, 3)), 8, 3),
        (lambda: Shape.sphere(3), 7, 0),
        (lambda: Shape.capsule(1, 3), 6, 2),
        (lambda: Shape.cylinder(1, 3), 7, 2),
        (Shape.plane, 10, 0),
        (lambda: Heightfield([[4, 0, 0], [0, 0, 0]]), 6, 0),
    ],
)
def test_shapes(geometry, distance, face):
    hit = Scene(geometry()).cast((0, 10, 0), (0, -1, 0))
    assert (hit.distance, hit.face) == (approx(distance), face)


def test_a_heightfield_follows_its_update():
    field = Heightfield(np.zeros((3, 4)))
    scene = Scene(field)
    field.update(np.arange(12).reshape(3, 4))
    hit = scene.cast((2.25, 20, 1.5), (0, -1, 0))
    assert (hit.face, hit.position[1]) == (5, approx(4 * 1.5 + 2.25))


def test_snaps(camera):
    scene = Scene(square(2, -10))
    points = [(59, 41), (59, 51), (59, 45), (51, 49), (90, 90)]
    hits = scene.snap_many(camera, points, 3, to=("vertex", "midpoint", "edge"))
    assert hits.kind.tolist() == [Kind.VERTEX, Kind.MIDPOINT, Kind.EDGE, Kind.FACE, Kind.NONE]
    assert np.allclose(hits.position[:3], [(2, 2, -10), (2, 0, -10), (2, 1, -10)])
    assert np.allclose(hits.pixels[:4], [2**0.5, 2**0.5, 1, 0])
    assert np.sort(hits.ends[:3]).tolist() == [[2, 2], [1, 2], [1, 2]]


def test_a_flat_seam_is_no_crease(camera):
    scene = Scene(Mesh(square_corners(4, -10), QUAD))
    assert scene.snap(camera, (51, 50), to="edge").kind == Kind.EDGE
    assert scene.snap(camera, (51, 50), to="edge", crease=20).kind == Kind.FACE


def test_points_and_lines_need_a_radius(camera):
    scene = Scene(Mesh.points([(4, 4, -10), (0, 4, -10)]), Mesh.lines([(-4, 0, -10), (4, 0, -10)]))
    assert scene.pick(camera, (50, 30)) is None
    point, line = scene.snap(camera, (52, 30)), scene.snap(camera, (55, 53))
    assert (point.kind, point.ends, point.pixels) == (Kind.POINT, (1, 1), approx(2))
    assert (line.kind, line.object, line.position) == (Kind.LINE, 1, approx((1, 0, -10)))


def test_nearest_points(random):
    points = random.uniform(-8, 8, (300, 3))
    expected = np.clip(points, (-4, -4, 0), (4, 4, 0))
    scene = Scene(square(4, 0))
    assert np.allclose(scene.nearest_many(points).position, expected)
    within = np.linalg.norm(points - expected, axis=1) <= 3
    assert (scene.nearest_many(points, 3).found == within).all()
    assert scene.nearest((7, 0, 4)).distance == approx(5)


def test_a_triangle_with_a_nan_harms_no_other(random):
    corners = soup(random, 2)
    corners[0, 1, 2] = np.nan
    assert soup_scene(corners).cast((0, 0, 9), corners[1].mean(axis=0) - (0, 0, 9)).primitive == 1
