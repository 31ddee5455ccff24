"""Regions of the window, and volumes of space."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import Doubles

if TYPE_CHECKING:
    from ._distortion import Distortion
    from ._native import PackedRegion, PackedVolume

_RECT, _LASSO, _CIRCLE, _BRUSH = range(4)
_BOX, _SPHERE, _CAPSULE, _PLANES = range(4)

_SAGITTA = 0.01  # pixels: how far a polygon may fall short of the circle that it stands for
_MOST_ARC_POINTS = 2048
_NO_MATRIX = bytes(128)


@dataclass(frozen=True)
class Region:
    """A part of the window, outline included: a `rect`, `lasso`, `circle` or `brush`."""

    _kind: int
    _points: bytes = field(repr=False)
    _radius: float = 0

    def __post_init__(self) -> None:
        _arrays.check_amount("radius", self._radius)

    @classmethod
    def rect(cls, corner: ArrayLike, opposite: ArrayLike) -> Region:
        first, second = _arrays.vector("corner", corner, 2), _arrays.vector("opposite", opposite, 2)
        return cls(_RECT, first.tobytes() + second.tobytes())

    @classmethod
    def lasso(cls, points: ArrayLike) -> Region:
        """It closes itself, and fills even-odd."""
        return cls(_LASSO, _path("lasso", points, 3).tobytes())

    @classmethod
    def circle(cls, centre: ArrayLike, radius: float) -> Region:
        return cls(_CIRCLE, _arrays.vector("centre", centre, 2).tobytes(), radius)

    @classmethod
    def brush(cls, points: ArrayLike, radius: float) -> Region:
        """A circle swept along a stroke."""
        return cls(_BRUSH, _path("brush", points, 1).tobytes(), radius)

    def _pack(self, distortion: Distortion | None) -> tuple[PackedRegion, ...]:
        """The regions of the undistorted window that together make it up."""
        if distortion is None:
            return ((self._kind, self._points, self._radius),)
        outlines = map(distortion.outline, self._polygons())
        return tuple((_LASSO, each.tobytes(), 0) for each in outlines if len(each) >= 3)

    def _polygons(self) -> list[Doubles]:
        points = np.frombuffer(self._points, np.float64).reshape(-1, 2)
        if self._kind == _LASSO:
            return [points]
        if self._kind == _RECT:
            (left, top), (right, bottom) = points
            return [np.array([(left, top), (right, top), (right, bottom), (left, bottom)])]
        ends = points[1:] if len(points) > 1 else points
        return [_stadium(start, end, self._radius) for start, end in zip(points, ends)]


@dataclass(frozen=True)
class Volume:
    """A part of the world, surface included: a `box`, `sphere`, `capsule` or `planes`."""

    _packed: PackedVolume = field(repr=False)

    @classmethod
    def box(
        cls, corner: ArrayLike, opposite: ArrayLike, transform: ArrayLike | None = None
    ) -> Volume:
        """`transform` turns and places it."""
        matrix = _arrays.pack_affine(_arrays.affine("transform", transform))
        corners = _arrays.triple("corner", corner), _arrays.triple("opposite", opposite)
        return cls((_BOX, *corners, 0, matrix, b""))

    @classmethod
    def sphere(cls, centre: ArrayLike, radius: float) -> Volume:
        _arrays.check_amount("radius", radius)
        middle = _arrays.triple("centre", centre)
        return cls((_SPHERE, middle, middle, radius, _NO_MATRIX, b""))

    @classmethod
    def capsule(cls, start: ArrayLike, end: ArrayLike, radius: float) -> Volume:
        _arrays.check_amount("radius", radius)
        ends = _arrays.triple("start", start), _arrays.triple("end", end)
        return cls((_CAPSULE, *ends, radius, _NO_MATRIX, b""))

    @classmethod
    def planes(cls, planes: ArrayLike) -> Volume:
        """Each row A, B, C, D keeps the side where Ax + By + Cz + D >= 0. They need not close."""
        packed = _arrays.planes("planes", planes).tobytes()
        return cls((_PLANES, (0, 0, 0), (0, 0, 0), 0, _NO_MATRIX, packed))


def _path(noun: str, points: ArrayLike, least: int) -> Doubles:
    array = _arrays.rows("points", points, 2)
    _arrays.check_shape("points", array, "N", 2)
    if len(array) < least:
        raise ValueError(f"a {noun} needs at least {least} points, not {len(array)}")
    return array


def _stadium(start: Doubles, end: Doubles, radius: float) -> Doubles:
    """The outline of a circle that is swept along a segment."""
    count = min(3 + int(math.pi * math.sqrt(radius / (8 * _SAGITTA))), _MOST_ARC_POINTS)
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    angles = heading + np.linspace(-math.pi / 2, math.pi / 2, count)
    arc = radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.concatenate([end + arc, start - arc])
