import copy
import multiprocessing
import pickle
import pickletools
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from raypick import Camera, Filter, Heightfield, Mesh, Scene, Shape, Splats, Volume, load
from shapes import QUAD, cube, data_uri, gltf, load_gltf, square, square_corners, translation

DOWN_Z = (0, 0, -1)
FAR = np.array([500_000.123, 4_500_000.456, 0])


def half_clear_square():
    """Its texture has two texels, and the left one is clear."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 1, 8, 4, 0, 0, 0))
    png = b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes([0, 9, 0, 9, 255])))
    corners = square_corners(1, -1)[np.ravel(QUAD)]
    document = gltf(
        [corners, corners[:, :2] / 2 + 0.5],
        nodes=[{"mesh": 0}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        materials=[
            {"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
        ],
        textures=[{"source": 0}],
        images=[{"uri": data_uri(png + chunk(b"IEND", b""))}],
    )
    return load_gltf(document)


def everything():
    """One of each kind, ten apart along x. data/scene-v1.pickle is this, and must not change."""
    scene, shared = Scene(Shape.plane()), cube()
    scene.remove(0)
    group = scene.add_group(translation(0, 0, -5), name="group")
    scene.add(shared, name="cube", parent=group, layers=2)
    scene.hide(scene.add(shared, translation(10, 0, 0), parent=group))
    scene.add(Shape.capsule(1, 2), translation(20, 0, -5), cull="front")
    scene.add(Heightfield([[0, 0], [np.nan, 0], [0, 0]]), translation(30, 0, 0))
    scene.add(Splats([(40, 0, -2)], (0.5, 0.5, 0.1), opacities=0.9))
    scene.add(Mesh(square_corners(1, -3) + FAR, QUAD, fast=True))
    text = b"v 9 9 9\nv 0 0 -4\nv 9 9 9\nv 1 0 -4\nv 0 1 -4\nv 3 0 -4\nf 2 4 5\nl 4 6\np 6\n"
    scene.add_model(load("m.obj", data=text), translation(50, 0, 0), point_size=20)
    scene.add_model(half_clear_square(), translation(60, 0, 0))
    scene.add(Heightfield([[1, 1], [1, 1]]), translation(70, 0, 0))
    return scene


def check_everything(scene):
    def found(x, y=0, **options):
        hit = scene.cast((x, y, 0), DOWN_Z, **options)
        return hit and (hit.object, round(hit.distance, 6))

    assert (list(scene), scene.path(2)) == (list(range(1, 11)), ("group", "cube"))
    assert scene[2].mesh is scene[3].mesh
    assert [found(x) for x in (0, 10, 20, 40)] == [(2, 4), None, (4, 6), (6, 2)]
    assert (scene.cast((0, 0, 0), DOWN_Z).face, found(0, where=Filter(layers=1))) == (5, None)
    heights = scene.cast_many([(30.2, 9, 0.2), (70.2, 9, 0.2)], (0, -1, 0))
    assert heights.distance.tolist() == [np.inf, 8]
    assert [found(FAR[0] + x, FAR[1]) for x in (0.999, 1.001)] == [(7, 3), None]
    assert scene.cast((50.2, 0.2, 0), DOWN_Z).corners == (1, 3, 4)
    assert scene.select_volume(Volume.sphere((53, 0, -4), 1), "vertices").indices(8).tolist() == [5]
    camera = Camera.look_at((53, 0, 0), (53, 0, -1), size=(100, 100))
    assert scene.snap(camera, (50, 59), 0).ends == (5, 5)
    assert [found(x) for x in (59.5, 60.5)] == [None, (9, 1)]
    assert scene.add_group() == 11


def test_a_scene_survives_pickling_and_copying():
    scene = everything()
    once = pickle.loads(pickle.dumps(scene, 2))
    for each in pickle.loads(pickle.dumps(once)), copy.deepcopy(scene), copy.copy(scene), scene:
        check_everything(each)


def test_the_first_version_still_loads():
    check_everything(pickle.loads((Path(__file__).parent / "data/scene-v1.pickle").read_bytes()))


def test_a_pickle_names_only_public_classes():
    named = {
        name
        for op, name, _ in pickletools.genops(pickle.dumps(everything(), 3))
        if op.name == "GLOBAL"
    }
    assert named == {
        f"raypick {each}" for each in ("Scene", "Mesh", "Shape", "Heightfield", "Splats")
    }


def test_ties_and_updates_are_kept():
    mesh = square(1, -1)
    scene = Scene(mesh, mesh, mesh)
    scene.remove(0)
    scene.remove(1)
    scene.add(mesh), scene.add(mesh)
    mesh.update([(-1, -1, -3)], at=[0])
    scene.label = "ours"
    again = pickle.loads(pickle.dumps(scene))
    assert again.cast_all((0, 0, 0), DOWN_Z) == scene.cast_all((0, 0, 0), DOWN_Z)
    assert (again.cast((0, 0, 0), DOWN_Z).distance, again.label) == (2, "ours")


@pytest.mark.parametrize(
    ("change", "pattern"),
    [
        ({"version": 2}, "version 2"),
        ({"positions": bytes(12)}, "damaged"),
        ({"faces": b"1234"}, "damaged"),
    ],
)
def test_a_newer_or_damaged_state_is_refused(change, pattern):
    with pytest.raises(pickle.UnpicklingError, match=pattern):
        Mesh.__new__(Mesh).__setstate__({**cube().__getstate__(), **change})


def test_a_scene_goes_to_another_process():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(Scene(cube()).cast, ((0, 0, 5), DOWN_Z)).distance == 4
