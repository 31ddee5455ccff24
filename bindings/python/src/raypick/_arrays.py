"""Checks of arguments, with errors that name the argument and the bad value."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])
_Choice = TypeVar("_Choice")


def numbers(name: str, value: ArrayLike) -> NDArray[Any]:
    """Real numbers of any type. NumPy alone would also take strings, and drop imaginary parts."""
    if np.ma.isMaskedArray(value):  # type: ignore[no-untyped-call]
        raise TypeError(f"{name} is a masked array; say what its gaps mean with .filled()")
    array = np.asarray(value)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def refuse_where(name: str, bad: ArrayLike, array: NDArray[Any], cause: str) -> None:
    mask = np.asarray(bad)
    if mask.any():
        where = [int(i) for i in np.unravel_index(mask.argmax(), mask.shape)]
        raise ValueError(f"{name}{where or ''} is {array[tuple(where)].tolist()}: {cause}")


def check_shape(name: str, array: NDArray[Any], *shape: int | str) -> None:
    """A string stands for any length."""
    fits = array.ndim == len(shape) and all(
        isinstance(wanted, str) or wanted == length for wanted, length in zip(shape, array.shape)
    )
    if not fits:
        wanted_shape = str(shape).replace("'", "")
        raise ValueError(f"{name} must have shape {wanted_shape}, not {array.shape}")


def any_rows(name: str, value: ArrayLike, width: int) -> NDArray[Any]:
    """Numbers of shape (..., width)."""
    array = numbers(name, value)
    if array.shape == (0,):
        array = array.reshape(0, width)
    if array.shape[-1:] != (width,):
        raise ValueError(f"{name} must have shape (..., {width}), not {array.shape}")
    return array


def rows(name: str, value: ArrayLike, width: int) -> Doubles:
    """Finite doubles of shape (..., width)."""
    array = any_rows(name, value, width).astype(np.float64, copy=False)
    if not np.isfinite(array).all():
        refuse_where(name, ~np.isfinite(array).all(axis=-1), array, "it must be finite")
    return array


def vector(name: str, value: ArrayLike, length: int) -> Doubles:
    array = numbers(name, value)
    check_shape(name, array, length)
    return rows(name, array, length)


def pair(name: str, value: ArrayLike) -> tuple[float, float]:
    x, y = vector(name, value, 2).tolist()
    return x, y


def triple(name: str, value: ArrayLike) -> tuple[float, float, float]:
    x, y, z = vector(name, value, 3).tolist()
    return x, y, z


def planes(name: str, value: ArrayLike) -> Doubles:
    array = rows(name, value, 4).reshape(-1, 4)
    refuse_where(name, ~array[:, :3].any(axis=1), array, "it has no normal")
    return array


def check_amount(name: str, value: float) -> None:
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and at least 0, not {value}")


def never_zero(name: str, value: float) -> float:
    """For an amount where the C library would take 0 to mean its default."""
    check_amount(name, value)
    return value or sys.float_info.min


def indices(name: str, value: ArrayLike, limit: int, *shape: int | str) -> bytes:
    array = np.asarray(value)
    check_shape(name, array, *shape)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.size and not 0 <= int(array.min()) <= int(array.max()) < limit:
        bad = (array < 0) | (array >= limit)
        refuse_where(name, bad, array, f"it must be at least 0 and below {limit}")
    return array.astype(np.uint32, copy=False).tobytes()


def matrix(name: str, value: ArrayLike) -> Doubles:
    """A 4x4 that multiplies column vectors, from that or from a renderer's 16 numbers."""
    array = numbers(name, value).astype(np.float64)
    if array.shape == (16,):
        array = array.reshape(4, 4).T
    check_shape(name, array, 4, 4)
    return frozen(rows(name, array, 4))


def check_affine(name: str, matrices: Doubles) -> None:
    """An inverse leaves rounding errors in the last row, which `pack_affine` sweeps away."""
    last = matrices[..., 3, :]
    refuse_where(
        f"the last row of {name}",
        np.abs(last - (0, 0, 0, 1)).sum(axis=-1) > 1e-6,
        last,
        "it must be 0, 0, 0, 1, with the translation in the last column",
    )


def affine(name: str, value: ArrayLike | None) -> Doubles:
    result = frozen(np.eye(4)) if value is None else matrix(name, value)
    check_affine(name, result)
    return result


def pack_matrices(matrices: Doubles) -> bytes:
    return matrices.swapaxes(-1, -2).tobytes()


def pack_affine(matrices: Doubles) -> bytes:
    clean = matrices / matrices[..., 3:, 3:]
    clean[..., 3, :] = 0, 0, 0, 1
    return pack_matrices(clean)


def unpack_matrix(packed: bytes) -> Doubles:
    return np.frombuffer(packed, np.float64).reshape(4, 4).T


def frozen(array: _Array) -> _Array:
    array.flags.writeable = False
    return array


def choose(name: str, value: object, choices: Mapping[Any, _Choice]) -> _Choice:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices[value]


def layer_bits(name: str, value: int) -> int:
    if not 0 <= operator.index(value) < 2**32:
        raise ValueError(f"{name} is a mask of 32 bits, not {value}")
    return operator.index(value)


def check_type(name: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted):
        raise TypeError(f"{name} must be a {wanted.__name__}, not {type(value).__name__}")
