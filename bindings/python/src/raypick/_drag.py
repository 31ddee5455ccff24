"""From a moving cursor to moved objects."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Doubles
from ._camera import Camera, packed_pinhole
from ._filter import Filter
from ._gizmo import Gizmo, Handle, packed_gizmo
from ._scene import Scene
from ._snapping import Snapping, packed_snap

DragKind = Literal["view", "axis", "plane", "surface", "turn", "scale"]

_KINDS = {"view": 0, "axis": 1, "plane": 2, "surface": 3, "turn": 4, "scale": 5}


class Motion(NamedTuple):
    """All that a drag has done since it began."""

    transform: Doubles
    """In the world, each object is at this times where it began."""
    grab: tuple[float, float, float]
    offset: tuple[float, float, float]
    """How far the pivot moved."""
    angle: float
    """Of a turn, in degrees."""
    scale: float
    target: int | None
    """The object that it snapped to, lies on or ran into."""
    stuck: bool
    """Whether it cannot follow the cursor: at its limit, say, or the horizon."""


class Drag:
    """Takes hold of objects with the cursor at `point`. With none, it only reports its motion.

    `grab` is the world point that follows the cursor, such as a hit's position. `pivot` is by
    default the first object's origin. A `gizmo` and one `handle` of it take the place of `kind`,
    `axis`, `grab` and `pivot`.
    """

    def __init__(
        self,
        scene: Scene,
        camera: Camera,
        point: ArrayLike,
        objects: Iterable[int] = (),
        kind: DragKind = "view",
        *,
        axis: ArrayLike = (0, 0, 0),
        grab: ArrayLike | None = None,
        pivot: ArrayLike | None = None,
        gizmo: Gizmo | None = None,
        handle: Handle = Handle.NONE,
    ) -> None:
        _arrays.check_type("scene", scene, Scene)
        if handle and gizmo is None:
            raise ValueError("a drag by a handle needs its gizmo")
        self._scene = scene
        self._turns = bool(handle & Handle.TURN) if handle else kind == "turn"
        self._handle = _native.create_drag(
            scene._handle,
            packed_pinhole(camera),
            _arrays.pair("point", point),
            scene._pack_ids(objects),
            _arrays.choose("kind", kind, _KINDS),
            _arrays.triple("axis", axis),
            None if grab is None else _arrays.triple("grab", grab),
            None if pivot is None else _arrays.triple("pivot", pivot),
            packed_gizmo(gizmo),
            handle,
        )

    def update(
        self,
        camera: Camera,
        point: ArrayLike,
        *,
        step: float = 0,
        on_grid: bool = False,
        limit: float | None = None,
        align: bool = False,
        collide: bool = False,
        snap: Snapping | None = None,
        where: Filter | None = None,
    ) -> Motion:
        """Follows the cursor, and moves the objects.

        `step` is in world units, degrees or a change of scale; with `on_grid`, a move's steps count
        from the world's origin. `limit` is the furthest that a move may go. Over a surface, `align`
        tilts as its normal does. With `collide`, a move stops at other objects and slides along
        them. `where` chooses the objects for surfaces, snaps and collisions.
        """
        _arrays.check_amount("step", step)
        if limit is not None and not limit > 0:
            raise ValueError(f"limit must be above 0, not {limit}")
        scene = self._scene
        scene._expect_snaps(math.inf if collide else 1, snap)
        matrix, grab, offset, angle, scale, target, stuck = _native.update_drag(
            self._handle,
            scene._handle,
            packed_pinhole(camera),
            _arrays.pair("point", point),
            on_grid * _native.STEP_ON_GRID
            | align * _native.ALIGN_TO_NORMAL
            | collide * _native.COLLIDE,
            math.radians(step) if self._turns else step,
            limit or 0,
            packed_snap(snap),
            scene._pack(where),
        )
        transform, number = _arrays.unpack_matrix(matrix), scene._numbers.get(target)
        return Motion(transform, grab, offset, math.degrees(angle), scale, number, stuck)

    def cancel(self) -> None:
        """Gives each object back the transform that it began with. Later updates move nothing."""
        _native.cancel_drag(self._handle, self._scene._handle)
