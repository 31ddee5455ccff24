"""The arguments of queries, as the native module reads them.

It checks each row as it goes. Only if it finds a bad one do we look for its name.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays

if TYPE_CHECKING:
    from ._native import PackedRows

Invalid = Literal["raise", "miss"]

_MISSES = {"raise": False, "miss": True}


class Batch(NamedTuple):
    shape: tuple[int, ...]
    rows: PackedRows
    explain: Callable[[], object] = tuple
    """Raises an error that names the first bad row, if there is one."""


def single(*values: float, misses: bool = False) -> Batch:
    row = struct.pack(f"{len(values)}d", *values)
    return Batch((), (1, 0, misses, ((row, 8, len(values)),)))


def single_ray(origin: ArrayLike, direction: ArrayLike, *scalars: float) -> Batch:
    start, way = _arrays.vector("origin", origin, 3), _arrays.vector("direction", direction, 3)
    return single(*start.tolist(), *way.tolist(), *map(float, scalars))


def points(values: ArrayLike, width: int, invalid: Invalid) -> Batch:
    array = _arrays.any_rows("points", values, width)
    return _broadcast([array], [], invalid, lambda: _arrays.rows("points", array, width))


def probes(values: ArrayLike, max_distance: ArrayLike, invalid: Invalid) -> Batch:
    array = _arrays.any_rows("points", values, 3)
    reach = _arrays.numbers("max_distance", max_distance)

    def explain() -> None:
        _arrays.rows("points", array, 3)
        _arrays.refuse_where("max_distance", ~(reach >= 0), reach, "it must be at least 0")

    return _broadcast([array], [reach], invalid, explain)


def rays(
    origins: ArrayLike,
    directions: ArrayLike,
    t_min: ArrayLike,
    t_max: ArrayLike,
    invalid: Invalid,
    *radius: ArrayLike,
) -> Batch:
    """A ball has a radius too."""
    starts = _arrays.any_rows("origins", origins, 3)
    ways = _arrays.any_rows("directions", directions, 3)
    low, high = _arrays.numbers("t_min", t_min), _arrays.numbers("t_max", t_max)
    radii = [_arrays.numbers("radius", each) for each in radius]

    def explain() -> None:
        _arrays.rows("origins", starts, 3)
        _arrays.rows("directions", ways, 3)
        _arrays.refuse_where("directions", ~ways.any(axis=-1), ways, "it has no length")
        limits = np.stack(np.broadcast_arrays(low, high), axis=-1).astype(np.float64)
        _arrays.refuse_where("(t_min, t_max)", ~(low <= high), limits, "they are not in order")
        for each in radii:
            bad = ~((each >= 0) & (each < math.inf))
            _arrays.refuse_where("radius", bad, each, "it must be finite and at least 0")

    return _broadcast([starts, ways], [low, high, *radii], invalid, explain)


def _broadcast(
    vectors: list[NDArray[Any]],
    scalars: list[NDArray[Any]],
    invalid: Invalid,
    explain: Callable[[], object],
) -> Batch:
    misses = _arrays.choose("invalid", invalid, _MISSES)
    columns = [*vectors, *(scalar[..., np.newaxis] for scalar in scalars)]
    shape = np.broadcast_shapes(*(column.shape[:-1] for column in columns))
    packed = tuple(_column(column, shape) for column in columns)
    rows = math.prod(shape), shape[-1] if len(shape) > 1 else 0, misses, packed
    return Batch(shape, rows) if misses else Batch(shape, rows, explain)


def _column(array: NDArray[Any], shape: tuple[int, ...]) -> tuple[NDArray[Any], int, int]:
    """Copies only what is not packed floats or doubles already."""
    width = array.shape[-1]
    if array.size != width and array.shape[:-1] != shape:
        array = np.broadcast_to(array, (*shape, width))
    packed = np.ascontiguousarray(array, np.float32 if array.dtype == np.float32 else np.float64)
    return packed, packed.itemsize, width
