from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from numpy.typing import ArrayLike

from . import _arrays, _native

if TYPE_CHECKING:
    from ._native import PackedSnap

Snap = Literal["vertex", "midpoint", "edge", "center", "intersection", "perpendicular"]

_FLAGS = {
    "vertex": _native.SNAP_VERTICES,
    "midpoint": _native.SNAP_MIDPOINTS,
    "edge": _native.SNAP_EDGES,
    "center": _native.SNAP_CENTERS | _native.SNAP_FEATURES,
    "intersection": _native.SNAP_INTERSECTIONS | _native.SNAP_FEATURES,
    "perpendicular": _native.SNAP_PERPENDICULARS | _native.SNAP_FEATURES,
}


class Snapping:
    """The arguments of `Scene.snap`, for pointers and drags."""

    def __init__(
        self,
        radius: float = 8,
        *,
        to: Snap | Iterable[Snap] = (),
        crease: float | None = None,
        features: bool = False,
        start: ArrayLike | None = None,
    ) -> None:
        _arrays.check_amount("radius", radius)
        flags = _native.SNAP_FEATURES if features else 0
        for each in [to] if isinstance(to, str) else to:
            flags |= _arrays.choose("to", each, _FLAGS)
        if flags & _native.SNAP_PERPENDICULARS and start is None:
            raise ValueError("a perpendicular needs a start")
        self._features = bool(flags & _native.SNAP_FEATURES)
        self._needs_edges = self._features or crease is not None
        self._packed: PackedSnap = (
            flags | (0 if crease is None else _native.SNAP_CREASES_ONLY),
            radius,
            crease_radians(crease or 0),
            (0, 0, 0) if start is None else _arrays.triple("start", start),
        )


def packed_snap(snap: Snapping | None) -> PackedSnap | None:
    if snap is None:
        return None
    _arrays.check_type("snap", snap, Snapping)
    return snap._packed


def crease_radians(degrees: float) -> float:
    if not 0 <= degrees <= 180:
        raise ValueError(f"crease must be from 0 to 180 degrees, not {degrees}")
    return degrees / 180 * math.pi
