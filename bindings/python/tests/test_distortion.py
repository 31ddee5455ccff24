import pickle

import numpy as np
import pytest
from pytest import approx
from raypick import Camera, Gizmo, Mesh, Region, Scene, Shape
from shapes import soup, soup_scene, translation

INTRINSICS = [[500, 0, 310.5], [0, 520, 250], [0, 0, 1]]
LENS = [
    -0.28,
    0.09,
    0.002,
    -0.003,
    -0.01,
    0.05,
    0.02,
    0.004,
    0.003,
    -0.001,
    0.002,
    5e-4,
    0.02,
    -0.03,
]


def photograph(distortion=LENS):
    return Camera.from_opencv(
        INTRINSICS, (640, 480), (0.1, -0.2, 0.3), (0.2, 0.1, 3), distortion=distortion
    )


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (4, [[175.2417662, 120.681375], [509.7145847, 386.5179006]]),
        (5, [[175.2461263, 120.6855553], [509.6755889, 386.4912838]]),
        (8, [[176.2815954, 121.6783215], [506.7981738, 384.5272868]]),
        (12, [[176.4897901, 121.8355823], [507.1580855, 384.8187871]]),
        (14, [[178.1467062, 123.3692811], [510.6474028, 387.3014697]]),
    ],
)
def test_points_are_where_opencv_projects_them(count, expected):
    """The expected values are from projectPoints in OpenCV 4.13."""
    drawn = photograph(LENS[:count]).project([(-1.2, -0.5, 0.1), (1.3, 0.4, -0.2)])
    assert drawn.points - 0.5 == approx(np.array(expected), abs=1e-6)


@pytest.mark.parametrize("lens", [LENS, [0.3, 0.1, 0, 0]], ids=["barrel", "pincushion"])
def test_picks_rays_and_projection_agree_up_to_the_corners(lens):
    camera, scene = pickle.loads(pickle.dumps(photograph(lens))), Scene(Shape.sphere(20))
    points = camera.pixel_centres()[::479, ::71].reshape(-1, 2)
    hits = scene.pick_many(camera, points)
    drawn = camera.project(hits.position)
    assert drawn.in_view.all() and drawn.points == approx(points, abs=1e-6)
    assert scene.cast_many(*camera.rays(points)).position == approx(hits.position)
    assert scene.pick_all(camera, points[0]) == [scene.pick(camera, points[0])] == list(hits[:1])

    outside = [(320, -0.5), (640, 240)]
    assert [scene.pick(camera, each) for each in outside] == [None, None]
    assert not camera.project(scene.cast_many(*camera.rays([(320, -0.5)])).position).in_view


def test_a_pixel_spans_more_where_the_lens_squeezes():
    camera = Camera.from_opencv(INTRINSICS, (640, 480), distortion=(-0.2, 0, 0, 0))
    # The derivative of y - 0.2 y^3 at 0.4, for a point at a depth of 5.
    assert camera.project((0, 2, 5)).world_per_pixel == approx(5 / 520 / (1 - 0.6 * 0.16), rel=1e-5)


def test_what_the_model_folds_back_is_out_of_view():
    """The radius r - r^3 is greatest at 0.385, and 0 again at 1."""
    camera = Camera.from_opencv(INTRINSICS, (640, 480), distortion=(-1, 0, 0, 0))
    assert camera.project([(0.5, 0, 1), (1, 0, 1)]).in_view.tolist() == [True, False]
    rays = camera.rays([(311 + 500 * radius, 250.5) for radius in (0.38, 0.39)])
    assert Scene(Shape.sphere(9)).cast_many(*rays, invalid="miss").found.tolist() == [True, False]
    cloud = Scene(Mesh.points([(0.5, 0, 1), (1, 0, 1)]))
    assert cloud.select(camera, Region.rect((0, 0), (640, 480)), "vertices").mask().tolist() == [
        True,
        False,
    ]


def test_an_image_shows_what_its_rays_hit(random):
    camera, scene = photograph(), soup_scene(soup(random, 100))
    scene.add(Shape.sphere(20), translation(0, 0, 1))
    image, hits = scene.render(camera), scene.cast_many(*camera.rays(camera.pixel_centres()))
    assert np.array_equal(image.object, hits.object) and np.array_equal(image.face, hits.face)
    assert np.allclose(image.depth, hits.position @ camera.view[2, :3] + camera.view[2, 3])


def test_regions_are_in_the_photograph(random):
    camera, points = photograph(), random.uniform(-2.5, 2.5, (20_000, 3)).astype(np.float32)
    scene, drawn = Scene(Mesh.points(points)), camera.project(points)
    x, y = drawn.points.T
    along_top, down_side = (
        np.hypot(x - x.clip(50, 600), y - 20),
        np.hypot(x - 600, y - y.clip(20, 400)),
    )
    for region, margin in [
        (Region.rect((-50, 600), (200, 30)), np.minimum(200 - x, y - 30)),
        (Region.lasso([(-100, 0), (700, 0), (-100, 400)]), 700 - x - 2 * y),
        (Region.circle((600, 440), 150), 150 - np.hypot(x - 600, y - 440)),
        (
            Region.brush([(50, 20), (600, 20), (600, 400)], 30),
            30 - np.minimum(along_top, down_side),
        ),
    ]:
        clear = ~(np.abs([margin, x, y, x - 640, y - 480]).min(axis=0) < 0.03)
        found = scene.select(camera, region, "vertices").mask()
        assert found.sum() > 100
        assert np.array_equal(found[clear], (drawn.in_view & (margin > 0))[clear])
    assert not scene.select(camera, Region.circle((-50, 0), 9))


def test_what_a_distorted_camera_cannot_do_is_refused():
    with pytest.raises(ValueError, match="no distortion"):
        Gizmo().pick(photograph(), (0, 0))
    with pytest.raises(ValueError, match="brush"):
        Scene().select(photograph(), Region.brush([(0, 0), (9, 0), (9, 9)], 3), enclosed=True)
