import pytest
from pytest import approx
from raypick import LoadError, LoadWarning, Region, Scene, load
from shapes import gltf, load_gltf

TWO_OBJECTS = """\
o roof
v 9 9 9
v 0 0 -5
v 1 0 -5
v 0 1 -5
f 2 3 4
o Würfel
v -4 -4 -10
v 4 -4 -10
v 4 4 -10
v -4 4 -10
v 0 8 -10
f 8 7 9
f 5 6 7 8
"""


def test_a_file_keeps_its_names_and_numbers(tmp_path, camera):
    path = tmp_path / "tür.obj"
    path.write_text(TWO_OBJECTS, encoding="utf-8")
    model = load(path)
    assert (model.format, [each.name for each in model.objects]) == ("OBJ", ["roof", "Würfel"])
    assert model.bounds.tolist() == [[-4, -4, -10], [4, 8, -5]]
    mesh = model.objects[1].mesh
    assert mesh.vertex_numbers[mesh.indices].tolist() == [[7, 6, 8], [4, 5, 6], [4, 6, 7]]
    assert (mesh.faces.tolist(), mesh.face_count) == ([0, 1, 1], 2)

    scene = Scene(model, model)
    hits = scene.cast_all((-3, 1, 0), (0, 0, -1))
    assert [(hit.object, hit.face, hit.primitive, hit.corners) for hit in hits] == [
        (1, 1, 2, (4, 6, 7)),
        (3, 1, 2, (4, 6, 7)),
    ]
    top = scene.select(camera, Region.rect((0, 0), (100, 20)), "vertices")
    assert top.indices(1).tolist() == [8]
    assert mesh.vertices[top.mask(1)].tolist() == [[0, 8, -10]]


def test_a_loaded_mesh_can_be_deformed():
    model = load("m.obj", data=bytearray(TWO_OBJECTS.encode()))
    scene, mesh = Scene(model), model.objects[0].mesh
    mesh.update(mesh.vertices * 0.5)
    assert scene.cast((0.1, 0.1, 0), (0, 0, -1)).distance == 2.5


def test_errors_name_the_file_and_the_line(tmp_path):
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "gone.obj")
    with pytest.raises(LoadError, match=r"bad\.obj:4: .*70"):
        load("bad.obj", data=b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 70\n")
    with pytest.raises(LoadError, match=r"empty\.stl"):
        load("empty.stl", data=b"")
    with pytest.raises(ValueError, match="no animation 'Walk'"):
        load("m.obj", data=TWO_OBJECTS.encode(), animation="Walk")


def test_what_is_skipped_is_a_warning():
    with pytest.warns(LoadWarning, match=r"nan\.obj"):
        load("nan.obj", data=b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv nan 0 0\nf 1 2 3\nf 1 2 4\n")


def sliding_triangle():
    """glTF in which the animation "slide" goes from z = -5 to z = -9 in two seconds."""
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    return gltf(
        [[(0, 0, 0), (1, 0, 0), (0, 1, 0)], [0, 2], [(0, 0, -5), (0, 0, -9)]],
        nodes=[{"name": "sail", "mesh": 0, "translation": [0, 0, -1]}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}}]}],
        animations=[
            {"name": "slide", "channels": [channel], "samplers": [{"input": 1, "output": 2}]}
        ],
    )


@pytest.mark.parametrize(
    ("pose", "distance"),
    [({}, 1), ({"time": 1}, 7), ({"animation": "slide"}, 5), ({"animation": 0, "time": 0.5}, 6)],
)
def test_poses(pose, distance):
    model = load_gltf(sliding_triangle(), **pose)
    assert model.animations == (("slide", 2),)
    assert Scene(model).cast((0.2, 0.2, 0), (0, 0, -1)).distance == approx(distance)


def test_what_a_file_hides_starts_hidden():
    layers = "0\nSECTION\n2\nTABLES\n0\nLAYER\n2\nroof\n62\n-7\n0\nENDSEC\n"
    faces = "".join(
        f"0\n3DFACE\n8\n{layer}\n30\n{z}\n11\n1\n31\n{z}\n22\n1\n32\n{z}\n"
        for layer, z in [("roof", -1), ("floor", -3)]
    )
    text = f"{layers}0\nSECTION\n2\nENTITIES\n{faces}0\nENDSEC\n0\nEOF\n"
    model = load("house.dxf", data=text.encode())
    assert [each.hidden for each in model.objects] == [True, False]
    scene = Scene(model)
    assert scene.cast((0.2, 0.2, 0), (0, 0, -1)).distance == 3
    scene.hide(0, False)
    assert scene.cast((0.2, 0.2, 0), (0, 0, -1)).distance == 1


def test_a_scan_keeps_its_map_coordinates():
    model = load("scan.csv", data=b"id;Z;X;Y\n0;1,5;4500000,125;7\n1;2,5;4500002,375;9\n")
    assert model.bounds.tolist() == [[4500000.125, 7, 1.5], [4500002.375, 9, 2.5]]
