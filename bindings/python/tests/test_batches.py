import numpy as np
import pytest
from pytest import approx
from raypick import Camera, Filter, Scene, Shape
from raypick._hits import RECORD
from shapes import brute_force, crossings, soup, soup_scene, square, translation

DOWN_Z = (0, 0, -1)
NAN = float("nan")


def test_all_hits_agree_with_brute_force(random):
    corners = soup(random, 100)
    origins, directions = random.uniform(-1, 1, (2, 30, 23, 3))
    t = crossings(corners, origins.reshape(-1, 3), directions.reshape(-1, 3))
    order = t.argsort(axis=1)
    expected_rays, places = np.nonzero(np.isfinite(np.take_along_axis(t, order, axis=1)))
    hits, rays = soup_scene(corners).cast_all_many(origins, directions)
    assert np.bincount(rays).max() > 3
    assert rays.tolist() == expected_rays.tolist()
    assert hits.primitive.tolist() == order[expected_rays, places].tolist()
    assert hits.t == approx(t[rays, hits.primitive])


def test_all_hits_of_no_rays_and_of_several_rounds():
    scene = Scene(square(4, -10), square(4, -5))
    hits, rays = scene.cast_all_many(np.empty((0, 3)), DOWN_Z)
    assert hits.shape == rays.shape == (0,)
    hits, rays = scene.cast_all_many((1, 2, 0), DOWN_Z, t_max=np.resize([1, 6, 11], 70_002))
    assert np.array_equal(np.bincount(rays), np.resize([0, 1, 2], 70_002))
    assert np.array_equal(hits.t, np.resize([5, 5, 10], 70_002))
    t_max = np.repeat(
        [6, 1, 11], [9, 70_000, 70_000]
    )  # the first round is a poor guide to the rest
    hits, _ = scene.cast_all_many((1, 2, 0), DOWN_Z, t_max=t_max)
    assert np.array_equal(hits.t, [5] * 9 + [5, 10] * 70_000)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.float16, ">f8"])
def test_rays_of_any_type_and_layout_keep_their_places(random, dtype):
    corners = soup(random, 100)
    both = random.uniform(-1, 1, (6, 19, 27)).astype(dtype).T
    origins, directions = both[..., :3], both[..., 3:]
    flat = (each.reshape(-1, 3).astype(float) for each in (origins, directions))
    expected, _ = brute_force(corners, *flat)
    found = soup_scene(corners).cast_many(origins, directions).primitive
    assert np.array_equal(found, expected.reshape(27, 19))


@pytest.mark.parametrize("fields", ["t", ("front", "corners", "normal"), (), RECORD.names[::-1]])
def test_a_batch_keeps_only_the_fields_that_are_named(random, fields):
    scene, rays = soup_scene(soup(random, 100)), random.uniform(-1, 1, (2, 500, 3))
    kept = {"kind", *([fields] if isinstance(fields, str) else fields)}
    for some, whole in [
        (scene.cast_many(*rays, fields=fields), scene.cast_many(*rays)),
        (scene.cast_all_many(*rays, fields=fields)[0], scene.cast_all_many(*rays)[0]),
    ]:
        assert {name for name in RECORD.names if hasattr(some[::2], name)} == kept
        for name in kept:
            np.testing.assert_array_equal(getattr(some, name), getattr(whole, name))


def test_what_is_invalid_can_be_a_miss(camera):
    scene = Scene(square(4, -10))
    origins = [(0, 0, 0), (NAN, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0), (1, 0, 0)]
    directions = [DOWN_Z, DOWN_Z, (0, 0, 0), (0, 0, -np.inf), DOWN_Z, DOWN_Z]
    rays = origins, directions, 0, [99, 99, 99, 99, NAN, 99]
    for any_hit in False, True:
        hits = scene.cast_many(*rays, any_hit=any_hit, invalid="miss")
        assert hits.object.tolist() == [0, -1, -1, -1, -1, 0]
    assert scene.cast_all_many(*rays, invalid="miss")[1].tolist() == [0, 5]
    cursors = [(NAN, 50), (50, 50)]
    for ask in scene.pick_many, scene.snap_many:
        assert ask(camera, cursors, invalid="miss").found.tolist() == [False, True]
    assert scene.nearest_many(origins[:2], invalid="miss").distance.tolist() == [10, np.inf]


def test_an_image_has_depth_along_the_axis(camera):
    scene = Scene(square(9, -1))
    scene.remove(0)
    wall, tile = scene.add(square(4, -10)), scene.add(Shape.box((1, 1, 1)), translation(0, 0, -6))
    depth, objects, faces = np.full((3, 100, 100), [[[np.inf]], [[-1]], [[-1]]])
    for pixels, values in (slice(30, 70), (10, wall, 0)), (slice(40, 60), (5, tile, 5)):
        depth[pixels, pixels], objects[pixels, pixels], faces[pixels, pixels] = values
    image = scene.render(camera)
    assert image.depth == approx(depth)
    assert np.array_equal(image.object, objects) and np.array_equal(image.face, faces)
    assert set(scene.render(camera, where=Filter(ignore=[tile])).object.flat) == {-1, wall}


def test_an_image_is_what_picks_find_in_any_viewport(random):
    scene = soup_scene(soup(random, 100))
    view = Camera.look_at((1, 2, 3), size=(70, 50), viewport=(9, 5, 50, 40))
    matrices = view.view, view.projection
    camera = Camera(*matrices, (70, 50), depth="gl", viewport=(9, 5, 50, 40), pixel_ratio=2)
    hits, image = scene.pick_many(camera, camera.pixel_centres()), scene.render(camera)
    assert np.array_equal(image.face, hits.face) and hits.found.any()
    along_axis = (hits.position[hits.found] - (1, 2, 3)) @ (-1, -2, -3) / 14**0.5
    assert image.depth[hits.found] == approx(along_axis)
