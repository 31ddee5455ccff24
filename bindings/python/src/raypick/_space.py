"""Queries between objects. A body is one or more of them, each with all below it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _arrays, _native
from ._filter import Filter
from ._hits import Hit, unpack_one
from ._selecting import Selecting
from ._selection import Selection, What

if TYPE_CHECKING:
    from ._native import PackedBody

_ZERO = (0, 0, 0)


@dataclass(frozen=True)
class Contact:
    """A hit on another object, and the body's side of it."""

    hit: Hit
    object: int
    primitive: int
    position: tuple[float, float, float]
    """On the body, before any slide."""
    normal: tuple[float, float, float]
    """From the hit towards the body. It is zero where they touch, except after a slide."""


class Space(Selecting):
    """`others` names the only objects that the body meets. With `offset`, the answer is as if the
    body had been moved by that much."""

    def select_touching(
        self,
        body: int | Iterable[int],
        what: What = "objects",
        *,
        others: int | Iterable[int] | None = None,
        offset: ArrayLike = _ZERO,
        where: Filter | None = None,
    ) -> Selection:
        """What has a point in common with the body's surface."""
        packed = self._pack_body(body, others, offset)
        self._expect(math.inf)
        return self._select(lambda job: _native.select_touching(job, packed), what, where)

    def touch(
        self,
        body: int | Iterable[int],
        *,
        others: int | Iterable[int] | None = None,
        offset: ArrayLike = _ZERO,
        where: Filter | None = None,
    ) -> Contact | None:
        """Whichever point in common with another object is found first."""
        return self._contact(_native.QUERY_TOUCH, self._pack_body(body, others, offset), where)

    def gap(
        self,
        body: int | Iterable[int],
        max_distance: float = math.inf,
        *,
        others: int | Iterable[int] | None = None,
        offset: ArrayLike = _ZERO,
        where: Filter | None = None,
    ) -> Contact | None:
        """The nearest point of another object. The hit's `distance` is the gap."""
        if not max_distance >= 0:
            raise ValueError(f"max_distance must be at least 0, not {max_distance}")
        packed = self._pack_body(body, others, offset)
        return self._contact(_native.QUERY_GAP, packed, where, reach=max_distance)

    def slide(
        self,
        body: int | Iterable[int],
        by: ArrayLike,
        *,
        others: int | Iterable[int] | None = None,
        offset: ArrayLike = _ZERO,
        where: Filter | None = None,
    ) -> Contact | None:
        """What would stop the body on its way, or None if it is free. Nothing is moved.

        The hit's `distance` is how far the body would come, and its `t` the share of `by`.
        """
        packed = self._pack_body(body, others, offset)
        return self._contact(_native.QUERY_SLIDE, packed, where, by=by)

    def _pack_body(
        self, body: int | Iterable[int], others: int | Iterable[int] | None, offset: ArrayLike
    ) -> PackedBody:
        def ids(name: str, numbers: int | Iterable[int]) -> bytes:
            packed = self._pack_ids(numbers if isinstance(numbers, Iterable) else [numbers])
            if not packed:
                raise ValueError(f"{name} names no object")
            return packed

        rest = b"" if others is None else ids("others", others)
        return ids("body", body), rest, _arrays.triple("offset", offset)

    def _contact(
        self,
        kind: int,
        body: PackedBody,
        where: Filter | None,
        reach: float = 0,
        by: ArrayLike = _ZERO,
    ) -> Contact | None:
        self._expect(math.inf)  # each of the body's primitives is a query
        record, number, primitive, position, normal = _native.find_contact(
            self._handle, kind, body, reach, _arrays.triple("by", by), self._pack(where)
        )
        hit = unpack_one(record)
        return Contact(hit, number, primitive, position, normal) if hit else None
