"""Between a photograph and the image that a pinhole would have taken, by OpenCV's lens model.

The library knows only pinholes. So a distorted camera gives it one whose window holds the whole
undistorted photograph, and window points and regions are carried over to that.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Doubles, Mask

COEFFICIENT_COUNTS = 4, 5, 8, 12, 14

_WIDEST_REACH = 10  # focal lengths, or 84 degrees off the axis
_REACH_SAMPLES = 20_000
_OUTLINE_STEP = 4  # pixels; a real lens bends so short a side by thousandths of a pixel
_MARGIN = 2  # pixels round the undistorted photograph


class Distortion:
    def __init__(self, coefficients: Doubles, to_window: Doubles, size: tuple[int, int]) -> None:
        """`to_window` is the camera matrix, for window points."""
        padded = np.pad(coefficients, (0, max(COEFFICIENT_COUNTS) - len(coefficients)))
        self._model = np.append(padded[:12], _reach(padded))
        self._to_photograph = to_window @ _tilt(padded[12], padded[13])
        self._size = width, height = size

        self.to_pinhole = to_window
        border = self.outline(np.array([(0, 0), (width, 0), size, (0, height)], np.float64))
        corner = np.floor(border.min(axis=0)) - _MARGIN
        self.to_pinhole = to_window - np.outer([*corner, 0], (0, 0, 1))
        across, down = np.ceil(border.max(axis=0)) + _MARGIN - corner
        self.pinhole_size = int(across), int(down)

    def _map(self, points: NDArray[Any], inverse: bool, stop_at_fold: bool = False) -> Doubles:
        frames = self.to_pinhole, self._to_photograph
        source, goal = reversed(frames) if inverse else frames
        model = self._model.tobytes() + np.linalg.inv(source).tobytes() + goal.tobytes()
        packed = points.astype(np.float64, copy=False).tobytes()
        mapped = _native.distort(model, packed, inverse, stop_at_fold)
        return mapped.view(np.float64).reshape(points.shape)

    def distort(self, points: Doubles) -> Doubles:
        """NaN beyond the radius at which the model folds back."""
        return self._map(points, inverse=False)

    def undistort(self, points: NDArray[Any]) -> Doubles:
        """NaN where no ray arrives."""
        return self._map(points, inverse=True)

    def in_window(self, points: NDArray[Any]) -> Mask:
        (width, height), x, y = self._size, points[..., 0], points[..., 1]
        return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))

    def cursors(self, points: NDArray[Any]) -> Doubles:
        """Undistorted, and NaN outside the photograph too."""
        mapped = self.undistort(points)
        mapped[~self.in_window(points)] = np.nan
        return mapped

    def outline(self, polygon: Doubles) -> Doubles:
        """What is in the photograph of a polygon, undistorted."""
        for axis, length in enumerate(self._size):
            polygon = _clip(polygon, polygon[:, axis])
            polygon = _clip(polygon, length - polygon[:, axis])
        return self._map(_subdivide(polygon), inverse=True, stop_at_fold=True)


def _reach(coefficients: Doubles) -> float:
    """How far the distorted radius keeps growing. Past that, what is far outside the photograph
    would be drawn in it."""
    k1, k2, _, _, k3, k4, k5, k6 = coefficients[:8]
    radii = np.linspace(0, _WIDEST_REACH, _REACH_SAMPLES)
    with np.errstate(all="ignore"):
        scales = np.polyval([k3, k2, k1, 1], radii**2) / np.polyval([k6, k5, k4, 1], radii**2)
        growing = np.diff(radii * scales) > 0
    return _WIDEST_REACH if growing.all() else float(radii[growing.argmin()])


def _tilt(about_x: float, about_y: float) -> Doubles:
    """The homography onto a tilted sensor."""
    cx, sx, cy, sy = math.cos(about_x), math.sin(about_x), math.cos(about_y), math.sin(about_y)
    turn = np.array([[cy, sy * sx, -sy * cx], [0, cx, sx], [sy, -cy * sx, cy * cx]])
    x, y, z = turn[:, 2]
    result: Doubles = np.array([[z, 0, -x], [0, z, -y], [0, 0, 1]]) @ turn
    return result


def _clip(polygon: Doubles, heights: Doubles) -> Doubles:
    """Keeps the part where `heights` is not negative (Sutherland and Hodgman, 1974)."""
    kept, next_heights = heights >= 0, np.roll(heights, -1)
    crosses = kept != np.roll(kept, -1)
    shares = heights / np.where(crosses, heights - next_heights, np.inf)
    cuts = polygon + shares[:, np.newaxis] * (np.roll(polygon, -1, axis=0) - polygon)
    clipped: Doubles = np.stack([polygon, cuts], axis=1)[np.stack([kept, crosses], axis=1)]
    return clipped


def _subdivide(polygon: Doubles) -> Doubles:
    sides = np.roll(polygon, -1, axis=0) - polygon
    counts = 1 + (np.hypot(*sides.T) / _OUTLINE_STEP).astype(np.intp)
    side = np.arange(len(polygon)).repeat(counts)
    shares = (np.arange(len(side)) - (counts.cumsum() - counts)[side]) / counts[side]
    points: Doubles = polygon[side] + shares[:, np.newaxis] * sides[side]
    return points
