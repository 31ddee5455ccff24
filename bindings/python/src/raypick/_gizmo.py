"""Handles that move, turn and scale."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arrays import Doubles
from ._camera import Camera, packed_pinhole

if TYPE_CHECKING:
    from ._native import PackedGizmo

_VERTEX = np.dtype([("position", "d", 3), ("window", "d", 2), ("rgba", "B", 4), ("handle", "u4")])


class Handle(enum.IntFlag):
    """They combine with `|`. `MOVE`, `TURN` and `SCALE` are all the handles of one kind."""

    NONE = 0
    MOVE_X = 1 << 0
    MOVE_Y = 1 << 1
    MOVE_Z = 1 << 2
    MOVE_YZ = 1 << 3
    MOVE_ZX = 1 << 4
    MOVE_XY = 1 << 5
    MOVE_VIEW = 1 << 6
    TURN_X = 1 << 7
    TURN_Y = 1 << 8
    TURN_Z = 1 << 9
    TURN_VIEW = 1 << 10
    SCALE_X = 1 << 11
    SCALE_Y = 1 << 12
    SCALE_Z = 1 << 13
    SCALE_UNIFORM = 1 << 14
    MOVE = 0x007F
    TURN = 0x0780
    SCALE = 0x7800


class GizmoVertices(NamedTuple):
    """The first axis counts lines or triangles, and the second their two or three corners."""

    position: Doubles
    window: Doubles
    """The same points in window units, for a 2D overlay."""
    rgba: NDArray[np.uint8]
    handle: NDArray[np.uint32]


@dataclass(eq=False)
class Gizmo:
    """Sits at the origin of `transform`, and keeps one size on screen. Change it at any time."""

    transform: ArrayLike = field(default_factory=lambda: np.eye(4))
    handles: Handle = Handle.MOVE
    highlight: Handle = Handle.NONE
    local: bool = False
    """Whether its axes are those of `transform`, and not the world's."""
    length: float = 100
    """Of an axis, in window units."""
    tolerance: float = 6
    shear: bool = True
    """If not, the handles that scale always use the axes of `transform`."""

    def pick(self, camera: Camera, point: ArrayLike) -> Handle:
        """The handle at a window point; `Handle.NONE` is false."""
        cursor = _arrays.pair("point", point)
        return Handle(_native.pick_gizmo(self._pack(), packed_pinhole(camera), cursor))

    def lines(self, camera: Camera) -> GizmoVertices:
        """Draw these and then the triangles, blended, with no depth test and no culling."""
        return self._vertices(camera, 2)

    def triangles(self, camera: Camera) -> GizmoVertices:
        return self._vertices(camera, 3)

    def _vertices(self, camera: Camera, corners: int) -> GizmoVertices:
        packed = _native.gizmo_vertices(self._pack(), packed_pinhole(camera), corners == 3)
        vertices = np.frombuffer(packed, _VERTEX).reshape(-1, corners)
        return GizmoVertices(*(vertices[name] for name in GizmoVertices._fields))

    def _pack(self) -> PackedGizmo:
        if not self.handles:
            raise ValueError("a gizmo needs at least one handle")
        return (
            (_native.GIZMO_LOCAL if self.local else 0)
            | (0 if self.shear else _native.GIZMO_NO_SHEAR),
            self.handles,
            self.highlight,
            _arrays.pack_affine(_arrays.affine("transform", self.transform)),
            _arrays.never_zero("length", self.length),
            _arrays.never_zero("tolerance", self.tolerance),
        )


def packed_gizmo(gizmo: Gizmo | None) -> PackedGizmo | None:
    if gizmo is None:
        return None
    _arrays.check_type("gizmo", gizmo, Gizmo)
    return gizmo._pack()
