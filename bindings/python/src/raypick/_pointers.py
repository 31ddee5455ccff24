"""From raw pointer input to events."""

from __future__ import annotations

import enum
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _arrays, _native
from ._camera import Camera, packed_pinhole
from ._filter import Filter
from ._gizmo import Gizmo, Handle, packed_gizmo
from ._hits import Hit, unpack_one
from ._scene import Scene
from ._snapping import Snapping, packed_snap

if TYPE_CHECKING:
    from ._native import PackedCamera, PackedInput

_MOVE, _DOWN, _UP, _GONE, _CANCEL = range(5)


class EventKind(enum.IntEnum):
    ENTER = 1
    LEAVE = 2
    PRESS = 3
    RELEASE = 4
    CLICK = 5
    DOUBLE_CLICK = 6
    DRAG_START = 7
    DRAG = 8
    DROP = 9
    CANCEL = 10


@dataclass(frozen=True)
class Event:
    """It names what was entered, left or pressed: an object, a gizmo's handle, or neither."""

    kind: EventKind
    object: int | None
    handle: Handle
    point: tuple[float, float]
    press_point: tuple[float, float]
    pointer: int
    button: int
    hit: Hit | None
    """Where the object was entered or pressed; for DRAG and DROP, what else is under the cursor."""


class Pointers:
    """Follows every mouse, pen and finger over one view of a scene.

    Each method takes one report of the window system, and returns the events that follow. The
    keywords are attributes too, and may change at any time. A `gizmo` is picked ahead of the scene.
    With `level`, events name the group at that level from the top, as `Scene.lift` gives it.
    """

    def __init__(
        self,
        scene: Scene,
        *,
        gizmo: Gizmo | None = None,
        snap: Snapping | None = None,
        where: Filter | None = None,
        drag_distance: float = 4,
        double_click_seconds: float = 0.5,
        cycle_clicks: bool = False,
        level: int | None = None,
    ) -> None:
        _arrays.check_type("scene", scene, Scene)
        self.gizmo = gizmo
        self.snap = snap
        self.where = where
        self.drag_distance = drag_distance
        self.double_click_seconds = double_click_seconds
        self.cycle_clicks = cycle_clicks
        self.level = level
        self._scene = scene
        self._handle = _native.create_pointers(scene._handle)
        self._numbers: dict[int, int] = {}  # by id: an event may name an object that is gone

    def move(self, camera: Camera, point: ArrayLike, *, pointer: int = 0) -> list[Event]:
        return self._feed(packed_pinhole(camera), _input(_MOVE, pointer, point))

    def press(
        self,
        camera: Camera,
        point: ArrayLike,
        button: int = 0,
        *,
        pointer: int = 0,
        seconds: float | None = None,
    ) -> list[Event]:
        """`seconds` is the time of the press, for double clicks. By default it is now."""
        when = time.monotonic() if seconds is None else seconds
        return self._feed(packed_pinhole(camera), _input(_DOWN, pointer, point, button, when))

    def release(
        self, camera: Camera, point: ArrayLike, button: int = 0, *, pointer: int = 0
    ) -> list[Event]:
        return self._feed(packed_pinhole(camera), _input(_UP, pointer, point, button))

    def leave(self, *, pointer: int = 0) -> list[Event]:
        """The mouse left the window, or a finger lifted after its release."""
        return self._feed(None, _input(_GONE, pointer))

    def cancel(self, *, pointer: int = 0) -> list[Event]:
        """Gives up the pointer's presses, as for Escape or a loss of focus."""
        return self._feed(None, _input(_CANCEL, pointer))

    def refresh(self, camera: Camera) -> list[Event]:
        """What changed under still pointers. Call it once a frame."""
        return self._feed(packed_pinhole(camera), None)

    def _feed(self, camera: PackedCamera | None, report: PackedInput | None) -> list[Event]:
        if self.level is not None and self.level < 0:
            raise ValueError(f"level must be at least 0, not {self.level}")
        options = (
            (_native.CYCLE_CLICKS if self.cycle_clicks else 0)
            | (0 if self.level is None else _native.LIFT_EVENTS),
            self.level or 0,
            _arrays.never_zero("drag_distance", self.drag_distance),
            _arrays.never_zero("double_click_seconds", self.double_click_seconds),
            self._scene._pack(self.where),
            packed_snap(self.snap),
            packed_gizmo(self.gizmo),
        )
        self._scene._expect_snaps(1, self.snap)
        events = []
        with self._scene._editing:
            _native.feed_pointers(self._handle, camera, report, *options)
            while packed := _native.next_event(self._handle):
                kind, named, handle, point, press_point, pointer, button, record = packed
                if named in self._scene._numbers:
                    self._numbers[named] = self._scene._numbers[named]
                target = self._numbers.get(named), Handle(handle)
                hit = unpack_one(record)
                events.append(
                    Event(EventKind(kind), *target, point, press_point, pointer, button, hit)
                )
        return events


def _input(
    kind: int, pointer: int, point: ArrayLike = (0, 0), button: int = 0, seconds: float = 0
) -> PackedInput:
    if not 0 <= pointer < 2**64 or not 0 <= button < 2**32:
        raise ValueError(f"pointer {pointer} or button {button} is negative or too large")
    return kind, pointer, _arrays.pair("point", point), seconds, button
