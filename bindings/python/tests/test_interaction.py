import numpy as np
import pytest
from pytest import approx
from raypick import Drag, Gizmo, Handle, Pointers, Scene, Snapping
from shapes import cube, square, translation


@pytest.fixture
def scene():
    """Object 1 spans pixels 40 to 60 of the camera."""
    scene = Scene()
    scene.add(square(2, 0), translation(0, 0, -10), parent=scene.add_group())
    return scene


def names(events):
    return [(event.kind.name, event.object) for event in events]


def test_hover_click_and_double_click(scene, camera):
    pointers = Pointers(scene)
    assert pointers.move(camera, (5, 5)) == []
    (entered,) = pointers.move(camera, (55, 50))
    assert (entered.object, entered.hit.position) == (1, approx((1, 0, -10)))
    for seconds, last in (1, "CLICK"), (5, "CLICK"), (5.2, "DOUBLE_CLICK"):
        assert names(pointers.press(camera, (55, 50), seconds=seconds)) == [("PRESS", 1)]
        assert names(pointers.release(camera, (55, 50)))[-1] == (last, 1)
    assert names(pointers.leave()) == [("LEAVE", 1)]
    assert names(Pointers(scene, level=0).move(camera, (55, 50))) == [("ENTER", 0)]
    assert names(Pointers(scene, snap=Snapping(5)).move(camera, (63, 50))) == [("ENTER", 1)]


def test_events_name_an_object_that_is_gone(scene, camera):
    pointers = Pointers(scene)
    pointers.press(camera, (50, 50))
    assert names(pointers.move(camera, (58, 50))) == [("DRAG_START", 1), ("DRAG", 1)]
    scene.remove(0)
    events = pointers.refresh(camera)
    assert sorted(names(events)) == [("CANCEL", 1), ("LEAVE", 1)]
    assert [event.hit for event in events] == [None, None]


def test_a_drag_moves_and_can_be_cancelled(scene, camera):
    drag = Drag(scene, camera, (50, 50), [1], "axis", axis=(1, 0, 0))
    assert drag.update(camera, (66, 20)).offset == approx((3.2, 0, 0))
    motion = drag.update(camera, (66, 50), step=2)
    assert motion.transform == approx(translation(4, 0, 0))
    assert scene[1].transform == approx(translation(4, 0, -10))
    assert drag.update(camera, (99, 50), limit=1).stuck
    drag.cancel()
    assert np.array_equal(scene[1].transform, translation(0, 0, -10))


def test_a_drag_snaps_to_another_object(scene, camera):
    other = scene.add(square(1, 0), translation(6, 0, -10))
    drag = Drag(scene, camera, (50, 50), [1])
    motion = drag.update(camera, (76, 46), snap=Snapping(to="vertex"))
    assert (motion.target, motion.grab) == (other, approx((5, 1, -10)))


def test_a_drag_collides(scene, camera):
    wall = scene.add(cube(), translation(6, 0, -10))
    motion = Drag(scene, camera, (50, 50), [1]).update(camera, (99, 50), collide=True)
    assert (motion.target, motion.offset) == (wall, approx((3, 0, 0), abs=1e-4))


def test_a_turn_is_in_degrees(scene, camera):
    drag = Drag(scene, camera, (60, 50), [1], "turn", axis=(0, 0, 1), grab=(2, 0, -10))
    assert drag.update(camera, (57, 42), step=15).angle == approx(45)


def test_a_gizmo_is_drawn_picked_and_dragged(scene, camera):
    gizmo = Gizmo(scene.world_transform(1), Handle.MOVE_X | Handle.MOVE_Y, length=40)
    for vertices, corners in (gizmo.lines(camera), 2), (gizmo.triangles(camera), 3):
        assert vertices.rgba.shape[1:] == (corners, 4)
        assert set(vertices.handle.flat) == {Handle.MOVE_X, Handle.MOVE_Y}
        assert camera.project(vertices.position).points == approx(vertices.window)
    assert [gizmo.pick(camera, at) for at in [(50, 20), (9, 90)]] == [Handle.MOVE_Y, Handle.NONE]
    press = Pointers(scene, gizmo=gizmo).press(camera, (80, 50))[-1]
    assert (press.object, press.handle) == (None, Handle.MOVE_X)
    drag = Drag(scene, camera, press.point, [1], gizmo=gizmo, handle=press.handle)
    assert drag.update(camera, (90, 70)).offset == approx((2, 0, 0))
