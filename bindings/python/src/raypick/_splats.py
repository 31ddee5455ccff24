"""Gaussian splats."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _geometry, _native
from ._arrays import Doubles
from ._geometry import NO_TABLES, Geometry, Layout, Tables
from ._stored import State, little_endian

if TYPE_CHECKING:
    from ._native import GeometryHandle

_Attributes = tuple[bytes, bytes, bytes]
_ATTRIBUTES = "deviations", "rotations", "opacities"


class Splats(Geometry):
    """Gaussian splats. A ray hits the one at which it has lost half its light.

    Each has a centre, three standard deviations (not logarithms), a quaternion w, x, y, z and an
    opacity from 0 to 1 (not a logit). The last three broadcast. To snaps and selections, splats
    are points at their centres.
    """

    __module__ = "raypick"

    _read_attributes: Callable[[], _Attributes]

    def __init__(
        self,
        centres: ArrayLike,
        deviations: ArrayLike,
        rotations: ArrayLike = (1, 0, 0, 0),
        opacities: ArrayLike = 1,
    ) -> None:
        array = _arrays.numbers("centres", centres)
        _arrays.check_shape("centres", array, "N", 3)
        if len(array) == 0:
            raise ValueError("there are no splats")
        sizes = _spread("deviations", deviations, len(array), 3)
        turns = _spread("rotations", rotations, len(array), 4)
        alphas = _spread("opacities", opacities, len(array))
        _arrays.refuse_where("deviations", sizes < 0, sizes, "it must be at least 0")
        _arrays.refuse_where("rotations", ~turns.any(axis=1), turns, "it has no length")
        _arrays.refuse_where(
            "opacities", (alphas < 0) | (alphas > 1), alphas, "it must be from 0 to 1"
        )
        attributes = (
            _geometry.floats("deviations", sizes),
            _geometry.floats("rotations", turns),
            _geometry.floats("opacities", alphas),
        )
        origin = _geometry.origin_for(array)
        self._create(_geometry.floats("centres", array, origin), attributes, NO_TABLES, origin)

    def _create(
        self, centres: bytes, attributes: _Attributes, tables: Tables, origin: Doubles | None
    ) -> None:
        count = len(centres) // 12
        packed = *attributes, tables.vertex_numbers, tables.first_vertex
        self._adopt(
            _native.create_splats(centres, packed), Layout(count, count, count, 1, tables), origin
        )
        self._read_attributes = lambda: attributes

    @classmethod
    def _loaded(
        cls, handle: GeometryHandle, layout: Layout, read_attributes: Callable[[], _Attributes]
    ) -> Splats:
        splats = cls.__new__(cls)
        splats._adopt(handle, layout)
        splats._read_attributes = functools.cache(read_attributes)
        return splats

    @property
    def centres(self) -> NDArray[np.floating[Any]]:
        """Read-only, as are the other arrays."""
        return self._positions()

    @property
    def deviations(self) -> NDArray[np.float32]:
        return np.frombuffer(self._read_attributes()[0], np.float32).reshape(-1, 3)

    @property
    def rotations(self) -> NDArray[np.float32]:
        return np.frombuffer(self._read_attributes()[1], np.float32).reshape(-1, 4)

    @property
    def opacities(self) -> NDArray[np.float32]:
        return np.frombuffer(self._read_attributes()[2], np.float32)

    def update(self, centres: ArrayLike, *, at: ArrayLike | None = None) -> None:
        """Moves them all, or only the rows `at`."""
        self._update("centres", centres, at, (self.vertex_count, 3), 3)

    def _save(self) -> State:
        tables = self._layout.tables
        return {
            "centres": self._save_values(),
            "origin": _geometry.save_origin(self._origin),
            "vertex_numbers": little_endian(tables.vertex_numbers),
            "first_vertex": tables.first_vertex,
            **{
                name: little_endian(each)
                for name, each in zip(_ATTRIBUTES, self._read_attributes())
            },
        }

    def _restore(self, state: State) -> None:
        deviations, rotations, opacities = (little_endian(state[name]) for name in _ATTRIBUTES)
        self._create(
            little_endian(state["centres"]),
            (deviations, rotations, opacities),
            Tables(None, None, little_endian(state["vertex_numbers"]), state["first_vertex"]),
            _geometry.restore_origin(state["origin"]),
        )


def _spread(name: str, value: ArrayLike, *shape: int) -> NDArray[Any]:
    array = _arrays.numbers(name, value)
    _arrays.refuse_where(name, ~np.isfinite(array), array, "it must be finite")
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise ValueError(f"{name} must broadcast to shape {shape}, not {array.shape}") from None
