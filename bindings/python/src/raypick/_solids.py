"""Insides and outlines."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _batch, _native
from ._arrays import Doubles, Mask
from ._batch import Invalid
from ._filter import Filter
from ._hits import Query
from ._objects import unpack_ids
from ._picking import Picking

if TYPE_CHECKING:
    from ._native import PackedOutline


@dataclass(frozen=True, eq=False)
class Loop:
    points: Doubles
    closed: bool
    """Whether its last point is joined to its first, which is not repeated."""
    length: float
    primitives: NDArray[np.uint32]
    """The triangle that the segment from each point lies on, or 2**32 - 1 on a cap."""


@dataclass(frozen=True, eq=False)
class Outline:
    """All the loops of one object."""

    object: int
    solid: bool
    length: float
    area: float
    """Of a solid's section, less its holes; otherwise 0."""
    loops: tuple[Loop, ...]


class Solids(Picking):
    def contains(
        self, points: ArrayLike, *, invalid: Invalid = "raise", where: Filter | None = None
    ) -> Mask:
        """Whether each point is in a solid, or on its surface. An open mesh holds nothing."""
        batch = _batch.points(points, 3, invalid)
        return self._ask(Query.CONTAINS, batch, where).view(np.bool_).reshape(batch.shape)

    def signed_distance(
        self,
        points: ArrayLike,
        max_distance: ArrayLike = math.inf,
        *,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> Doubles:
        """From each point to the nearest surface, negative in a solid, and `max_distance` at most.

        With `invalid="miss"`, it is NaN for a point that is not finite.
        """
        batch = _batch.probes(points, max_distance, invalid)
        return self._ask(Query.SIGNED_DISTANCE, batch, where).view(np.float64).reshape(batch.shape)

    def containing(self, point: ArrayLike, *, where: Filter | None = None) -> list[int]:
        """The solids that hold a point, ascending."""
        self._expect(1)
        packed = _native.solids_around(
            self._handle, _arrays.triple("point", point), self._pack(where)
        )
        numbers = map(self._numbers.get, unpack_ids(packed))
        return sorted(each for each in numbers if each is not None)

    def section(self, plane: ArrayLike, *, where: Filter | None = None) -> list[Outline]:
        """Where the plane Ax + By + Cz + D = 0 cuts each object, by ascending number."""
        a, b, c, d = _arrays.planes("plane", _arrays.vector("plane", plane, 4))[0].tolist()
        self._expect(1)
        return self._outlines(_native.section(self._handle, (a, b, c), d, self._pack(where)))

    def borders(self, number: int) -> list[Outline]:
        """Where the meshes of an object, and of all below it, are open."""
        return self._outlines(_native.find_borders(self._handle, self._entry(number).id))

    def _outlines(self, packed: list[PackedOutline]) -> list[Outline]:
        outlines = [
            Outline(number, solid, length, area, tuple(_loop(*each) for each in loops))
            for part_id, solid, length, area, loops in packed
            if (number := self._numbers.get(part_id)) is not None
        ]
        return sorted(outlines, key=lambda outline: outline.object)


def _loop(points: bytes, closed: bool, length: float, primitives: bytes) -> Loop:
    corners = np.frombuffer(points, np.float64).reshape(-1, 3)
    return Loop(corners, closed, length, np.frombuffer(primitives, np.uint32))
