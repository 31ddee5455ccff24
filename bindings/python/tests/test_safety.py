"""Nothing that Python can do may crash the interpreter or leave a buffer dangling."""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from raypick import Filter, Gizmo, Mesh, Region, Scene, _native, load
from shapes import QUAD, brute_force, soup, soup_scene, square, square_corners, translation

NO_TABLES = (None, None, None, 0, ())
DOWN_Z = (0, 0, -1)
TRIANGLE = b"v 0 0 -3\nv 4 0 -3\nv 0 4 -3\nf 1 2 3\n"


def reuse_freed_memory():
    gc.collect()
    return [bytes([255]) * size for size in range(1, 600) for _ in range(8)]


def test_arrays_may_be_changed_or_freed():
    vertices, triangles = square_corners(4, -10).astype(np.float32), np.array(QUAD, np.uint32)
    scene = Scene(Mesh(vertices, triangles))
    vertices[:], triangles[:] = np.nan, 2**31
    triangles.resize(0, refcheck=False)
    del vertices
    assert reuse_freed_memory()
    assert scene.cast_many(np.zeros((100, 3)), DOWN_Z).distance.tolist() == [10] * 100


def test_a_mesh_gives_out_nothing_writable():
    mesh = square(4, -10)
    for array in mesh.vertices, mesh.indices, mesh.faces:
        with pytest.raises(ValueError):
            array.flags.writeable = True


def test_everything_outlives_what_it_came_from(camera):
    scene = Scene(load("m.obj", data=TRIANGLE))
    assert reuse_freed_memory()
    mesh = scene[0].mesh
    vertices, hits = mesh.vertices, scene.cast_many([(1, 1, 0)], DOWN_Z)
    selection = scene.select(camera, Region.circle((50, 50), 5), "vertices")
    mesh.update(np.zeros((3, 3)))
    scene.remove(0)
    gone = weakref.ref(mesh)
    del scene, mesh
    assert reuse_freed_memory()
    assert (selection.count, (selection | selection).indices().tolist()) == (1, [0])
    del selection
    assert reuse_freed_memory()
    assert gone() is None
    assert (vertices[1].tolist(), hits.distance[0]) == ([4, 0, -3], 3)


def test_native_owners_let_go_of_their_buffers():
    positions = square_corners(4, -10)[:3].astype(np.float32).tobytes()
    unused = sys.getrefcount(positions)
    scene, mesh = _native.create_scene(), _native.create_mesh(positions, NO_TABLES, 0, False)
    _native.update_geometry(mesh, positions)
    ids = [_native.add_object(scene, mesh, 0, bytes(128), 0, 1, 0, 0, 0) for _ in range(2)]
    del mesh
    _native.remove_object(scene, ids[0])
    assert sys.getrefcount(positions) == unused + 1
    del scene
    assert sys.getrefcount(positions) == unused


def test_threads_may_query_and_change_scenes_at_once(random, camera):
    mesh = square(40, -10)
    scene = Scene(mesh)
    loose = soup(random, 3000).reshape(-1, 3) - (0, 0, 50)
    points = camera.pixel_centres()
    done = threading.Event()

    def query():
        for _ in range(15):
            depths = scene.pick_many(camera, points).position[..., 2].round(6)
            assert set(np.unique(depths)) <= {-10, -11}
            assert 0 in scene.select(camera, Region.circle((50, 50), 3), "faces", visible=True)
            assert scene.cast_all((0, 0, 0), DOWN_Z)[0].object == 0

    def deform():
        while not done.is_set():
            for z in -10, -11:
                mesh.update(square_corners(40, z))

    def add_and_remove():
        while not done.is_set():
            number = scene.add(Mesh(loose))
            scene.move(number, translation(0, 0, -1))
            assert Scene(mesh).cast((0, 0, 0), DOWN_Z)
            scene.remove(number)

    with ThreadPoolExecutor(6) as threads:
        changes = [threads.submit(each) for each in (deform, add_and_remove, add_and_remove)]
        try:
            for future in [threads.submit(query) for _ in range(3)]:
                future.result()
        finally:
            done.set()
        for future in changes:
            future.result()


def test_arrays_may_be_scribbled_on_during_a_call(random):
    vertices = soup(random, 10_000).reshape(-1, 3)
    triangles = np.zeros((30_000, 3), np.uint32)
    good = np.resize(np.arange(len(vertices), dtype=np.uint32), triangles.shape)
    done = threading.Event()

    def scribble():
        while not done.is_set():
            triangles[-5000:] = 2**31
            triangles[:] = good

    with ThreadPoolExecutor(1) as threads:
        threads.submit(scribble)
        try:
            for _ in range(60):
                with contextlib.suppress(ValueError):
                    hits = Scene(Mesh(vertices, triangles)).cast_many(np.zeros((20, 3)), DOWN_Z)
                    assert hits.corners.max() < len(vertices)
        finally:
            done.set()


def test_a_batch_lets_other_threads_run():
    """With switches all but off, the main thread runs only when the GIL is given up."""
    scene, rays = Scene(square(4, -10)), np.array((0, 0, 0, 0, 0, -1, 0, 99.0))
    rows = 200_000, 0, False, ((rays, 8, 8),)
    seen, state = threading.Event(), ["starting"]

    def cast():
        for _ in range(200):
            state[0] = "casting"
            _native.query(scene._handle, 2, rows, bytes([0]), (0, 0, 0, 0, b"", b""), None, None)
            state[0] = "between"
            if seen.is_set():
                return

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=cast)
        thread.start()
        found = state[0]
        seen.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert found == "casting"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_can_go_on(random):
    corners = soup(random, 50)
    origins, directions = random.uniform(-1, 1, (2, 1000, 3))
    expected, _ = brute_force(corners, origins, directions)
    scene = soup_scene(corners)
    scene.cast_many(origins, directions)
    child = os.fork()
    if child == 0:
        right = False
        try:
            signal.alarm(120)
            scene.move(0, np.eye(4))
            right = (scene.cast_many(origins, directions).primitive == expected).all()
        finally:
            os._exit(0 if right else 1)
    assert os.waitpid(child, 0)[1] == 0


def test_the_interpreter_may_exit_in_the_middle_of_a_batch():
    program = """if True:
        import threading, numpy, raypick
        scene, begun = raypick.Scene(raypick.Shape.sphere(1)), threading.Semaphore(0)
        def cast():
            while True:
                begun.release()
                scene.cast_many(numpy.zeros((100_000, 3)), (0, 0, 1))
        threading.Thread(target=cast, daemon=True).start()
        begun.acquire(), begun.acquire()
    """
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 0


def test_the_native_module_survives_wrong_arguments(random, camera):
    """Each argument of a good call is replaced in turn. Returning at all is the point."""
    scene, mesh = Scene(), square(4, -10)
    scene.add(mesh)
    handle, view, keep = scene._handle, camera._packed, Filter(clip=(0, 0, 1, 99))._pack(bytes(8))
    model = _native.load_model(b"m.obj", TRIANGLE, None, -1, 0, False)
    positions, point = mesh.vertices.tobytes(), np.full(2, 50.0).tobytes()
    cutout = 0, 0, 1, 1, 0, 0, 0.5, bytes(32), bytes([255])
    tables = mesh.indices.tobytes(), mesh.faces.tobytes(), bytes(16), 0, (cutout,)
    rows, first = (1, 0, False, ((point, 8, 2),)), np.uint64(1).tobytes()
    job, snap, zero = (handle, 1, 0, 0.5, keep), (_native.SNAP_VERTICES, 5, 0, (0, 0, 0)), (0, 0, 0)
    body, gizmo = (first, b"", zero), Gizmo(translation(0, 0, -9))._pack()
    pointers = _native.create_pointers(handle)
    grip = handle, view, (50, 50), first, 0, zero, (0, 0, -9), None, gizmo, 0
    calls = {
        "create_mesh": (positions, tables, 0, False),
        "create_heightfield": (bytes(24), 2, 3),
        "create_shape": (1, 0, 0, 0, 1),
        "create_splats": (bytes(12), (bytes(12), np.ones(4, "f").tobytes(), bytes(4), None, 0)),
        "update_geometry": (mesh._handle, positions),
        "update_vertices": (mesh._handle, positions[:12], bytes(4)),
        "copy_values": (mesh._handle,),
        "load_model": (b"m.obj", TRIANGLE, None, 0, 0, False),
        "describe_model": (model,),
        "create_part": (model, 0, False),
        "copy_part": (model, 0, {}),
        "copy_splats": (model, 0),
        "add_object": (handle, mesh._handle, 0, bytes(128), 0, 1, 0, 0, 0),
        "hide_object": (handle, 1, False),
        "move_objects": (handle, first, bytes(128)),
        "set_parent": (handle, 2, 1, True),
        "read_object": (handle, 1),
        "object_bounds": (handle, 1),
        "lift_object": (handle, 1, 0),
        "objects_below": (handle, 1, False),
        "rays": (view, point),
        "project": (view, bytes(24)),
        "distort": (np.ones(31).tobytes(), point, True, False),
        "query": (handle, _native.QUERY_SNAP, rows, bytes([0, 5]), keep, view, snap),
        "query_all": (handle, _native.QUERY_PICK, rows, bytes([0, 5]), keep, view, None),
        "snap_feature": (handle, view, (50, 50), snap, keep),
        "render": (handle, view, (4, 4), keep),
        "select_regions": (job, view, ((2, point, 5),)),
        "select_volume": (job, (1, zero, zero, 20, bytes(128), b"")),
        "select_touching": (job, body),
        "select_at": (job, view, (50, 50), snap),
        "grow_selection": (job, ((1, bytes([1])),), 0),
        "solids_around": (handle, zero, keep),
        "section": (handle, (1, 0, 0), 0, keep),
        "find_borders": (handle, 1),
        "find_contact": (handle, _native.QUERY_GAP, body, 9, zero, keep),
        "gizmo_vertices": (gizmo, view, True),
        "pick_gizmo": (gizmo, view, (50, 50)),
        "feed_pointers": (pointers, view, (1, 0, (50, 50), 0, 0), 0, 0, 4, 1, keep, snap, gizmo),
        "next_event": (pointers,),
        "create_drag": grip,
        "update_drag": (_native.create_drag(*grip), handle, view, (55, 50), 0, 0, 0, snap, keep),
        "replace_mesh": (mesh._handle, (positions, (*tables[:4], ()), 0, False)),
        "remove_object": (handle, 1),
    }
    wrong = [
        None,
        "",
        (),
        handle,
        mesh._handle,
        model,
        bytearray(128),
        -1,
        0,
        1,
        2,
        3,
        2**31,
        2**70,
    ]
    wrong += [np.nan, np.inf, *(random.bytes(size) for size in (0, 1, 8, 16, 24, 48, 64, 128))]

    def spoiled(good):
        for index, item in enumerate(good):
            for value in [*wrong, *(spoiled(item) if isinstance(item, tuple) else ())]:
                yield (*good[:index], value, *good[index + 1 :])

    for name, good in calls.items():
        getattr(_native, name)(*good)
        refused = 0
        for arguments in spoiled(good):
            if name == "query" and arguments[2] == (2**31, *rows[1:]):
                continue  # a good call, but a long one
            try:
                getattr(_native, name)(*arguments)
            except (TypeError, ValueError, KeyError, OverflowError, MemoryError):
                refused += 1
        assert refused > 0
