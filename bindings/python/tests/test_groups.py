import numpy as np
import pytest
from pytest import approx
from raypick import Filter, Heightfield, Mesh, Region, Scene, Shape, Volume, load
from shapes import QUAD, cube, gltf, load_gltf, square, square_corners, translation

DOWN_Z = (0, 0, -1)
EVERYWHERE = Volume.sphere((0, 0, 0), 1e9)


@pytest.fixture
def car():
    """0 is the car, 1 its axle, 2 and 3 the wheels on that, and 4 its body."""
    scene = Scene()
    car = scene.add_group(translation(0, 0, -10), name="car")
    axle = scene.add_group(translation(0, -2, 0), name="axle", parent=car)
    for x in -3, 3:
        scene.add(square(1, 0), translation(x, 0, 0), name="wheel", parent=axle)
    scene.add(square(1, 0), name="body", parent=car)
    return scene


def test_a_tree_can_be_read(car):
    assert (car.children(), car.children(0), car.descendants(0)) == ([0], [1, 4], [1, 2, 3, 4])
    assert (car.parent(0), car.parent(3), car.find("wheel")) == (None, 1, [2, 3])
    assert car.path(3) == ("car", "axle", "wheel")
    assert [car.lift(3, level) for level in (0, 1, 2, 9, -1, -9)] == [0, 1, 3, 3, 1, 0]
    assert car.lift_many([[3, -1], [4, 2]], 1).tolist() == [[1, -1], [4, 1]]
    assert np.array_equal(car.world_transform(3), translation(3, -2, -10))
    assert car.bounds(1) == approx(np.array([(-4, -3, -10), (4, -1, -10)]), abs=1e-3)
    assert Scene().bounds() is None


def test_what_is_done_to_a_group_is_done_to_all_below(car):
    ray = (3, -2, 0), DOWN_Z
    car.move(0, translation(0, 0, -7))
    assert (car.cast(*ray).object, car.cast(*ray).distance) == (3, 7)
    assert car.cast(*ray, where=Filter(ignore=[1])) is None
    car.hide(1)
    assert (car.cast(*ray), car.is_hidden(3), car[3].hidden) == (None, True, False)
    car.set_parent(3, None, keep_in_world=True)
    assert car.cast(*ray).distance == 7
    car.remove(1)
    assert list(car) == [0, 3, 4]


def test_a_selection_is_lifted(car, camera):
    left = car.select(camera, Region.rect((0, 0), (42, 100)), "faces")
    both = car.select(camera, Region.rect((0, 57), (100, 100)))
    assert (list(left), list(left.lift()), list(left.lift(-1))) == ([2], [0], [1])
    assert [list(each.lift(1, whole=True)) for each in (left, both)] == [[], [1]]
    assert list(both.lift(0, whole=True)) == []
    car.hide(4)
    assert (both.lift(0, whole=True) | both).count == 3


def test_an_object_of_several_parts_or_far_away_is_one_parent():
    place = np.array([500_000.123, 4_500_000.456, 80])
    scene = Scene(load("m.obj", data=b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n"))
    far = scene.add(Mesh(square_corners(1, 0) + place, QUAD), parent=0)
    ball = scene.add(Shape.sphere(1), translation(9, 0, 0), parent=far)
    scene.move(0, translation(0, 0, -5))
    assert (scene.children(0), scene.descendants(0), scene.lift(ball, -1)) == ([far], [1, 2], far)
    assert scene.cast((9, 0, 0), DOWN_Z).distance == approx(4)
    assert scene.cast(place, DOWN_Z).position == approx(place - (0, 0, 5), abs=1e-6)


def test_a_file_keeps_its_tree():
    nodes = [
        {"name": "ship", "translation": [0, 0, -5], "children": [1, 3]},
        {"name": "mast", "mesh": 0, "translation": [2, 0, 0], "children": [2]},
        {"name": "flag", "mesh": 0, "translation": [0, 3, 0]},
        {"name": "hull", "mesh": 0},
    ]
    meshes = [{"primitives": [{"attributes": {"POSITION": 0}}]}]
    model = load_gltf(gltf([[(0, 0, 0), (1, 0, 0), (0, 1, 0)]], nodes=nodes, meshes=meshes))
    assert [(node.parent, list(node.objects)) for node in model.nodes] == [
        (None, []),
        (0, [0]),
        (1, [1]),
        (0, [2]),
    ]
    scene = Scene()
    root = scene.add_tree(model, translation(0, 0, -1), name="file")
    assert scene.path(scene.cast((2.2, 3.2, 0), DOWN_Z).object) == ("file", "ship", "mast", "flag")
    for number, each in enumerate(model.objects):
        assert np.array_equal(scene.world_transform(number), translation(0, 0, -1) @ each.transform)
    scene.hide(*scene.find("mast"))
    assert list(scene.select_volume(EVERYWHERE)) == [2]
    scene.remove(root)
    assert len(scene) == 0


def test_a_tree_that_cannot_be_added_leaves_nothing():
    scene = Scene()
    with pytest.raises(KeyError):
        scene.add_tree(load("m.xyz", data=b"1 2 3\n4 5 6\n"), parent=7)
    assert (len(scene), scene.bounds()) == (0, None)


def test_volumes_agree_with_arithmetic(random):
    points = random.uniform(-2, 2, (3000, 3)).astype(np.float32)
    scene, (x, y, z) = Scene(Mesh.points(points)), points.astype(float).T
    squeeze = np.diag([0.5, 1, 1, 1]) @ translation(0, 1, 0)
    for volume, expected in [
        (Volume.sphere((1, 0, 0), 1.5), (x - 1) ** 2 + y**2 + z**2 <= 2.25),
        (
            Volume.box((1, 0, 1), (-1, -2, 0), squeeze),
            (abs(x) <= 0.5) & (abs(y) <= 1) & (abs(z - 0.5) <= 0.5),
        ),
        (
            Volume.capsule((0, 0, -1), (0, 0, 1), 0.8),
            x**2 + y**2 + (z - z.clip(-1, 1)) ** 2 <= 0.64,
        ),
        (Volume.planes([(1, 1, 0, 0), (0, 0, -1, 1)]), (x + y >= 0) & (z <= 1)),
    ]:
        assert np.array_equal(scene.select_volume(volume, "vertices").mask(), expected)


def test_a_volume_touches_or_encloses():
    scene, top = Scene(cube()), Volume.box((-2, -2, 0.5), (2, 2, 2))
    assert scene.select_volume(top, "faces").indices().tolist() == [0, 1, 2, 3, 5]
    assert scene.select_volume(top, "faces", enclosed=True).indices().tolist() == [5]


def test_some_vertices_move(random):
    heights = random.uniform(0, 1, (60, 60)).astype(np.float32)
    row, column = np.mgrid[0:60, 0:60]
    grid = np.arange(3600).reshape(60, 60)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[:-1, 1:], grid[1:, 1:]
    triangles = np.stack([a, b, c, c, b, d], axis=-1).reshape(-1, 3)
    field, mesh = (
        Heightfield(heights),
        Mesh(np.stack([column, heights, row], -1).reshape(-1, 3), triangles),
    )
    scenes, before = [Scene(field), Scene(mesh)], mesh.vertices
    above = np.stack([column, 0 * row + 9, row], axis=-1)
    for _ in range(3):
        for scene in scenes:
            assert scene.cast_many(above, (0, -1, 0)).distance == approx(9 - heights.astype(float))
        at, raised = random.choice(3600, 20, replace=False), random.uniform(2, 3, 20)
        heights.flat[at] = raised
        field.update(raised, at=at)
        mesh.update(np.stack([at % 60, raised, at // 60], axis=-1), at=at)
    assert np.array_equal(mesh.vertices[:, 1], heights.flat) and before[:, 1].max() <= 1


def test_a_mesh_is_replaced_under_its_objects_and_selections():
    model = load("m.obj", data=b"v 9 9 9\nv 0 0 -1\nv 1 0 -1\nv 0 1 -1\nf 2 3 4\n")
    scene, mesh = Scene(model), model.objects[0].mesh
    old = scene.select_volume(EVERYWHERE, "vertices")
    mesh.replace(square_corners(4, -3), QUAD, faces=[5, 5])
    hit = scene.cast((-2, 1, 0), DOWN_Z)
    assert (hit.object, hit.face, hit.corners, hit.distance) == (0, 5, (0, 2, 3), 3)
    assert (mesh.vertex_count, mesh.face_count, old.indices().tolist()) == (4, 6, [1, 2, 3])
    with pytest.raises(ValueError, match="replaced"):
        old | scene.select_volume(EVERYWHERE, "vertices")
