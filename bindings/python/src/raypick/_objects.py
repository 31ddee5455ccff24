"""The half of a scene that holds and changes its objects."""

from __future__ import annotations

import itertools
import math
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Doubles
from ._filter import CULL_FLAGS, Cull
from ._geometry import POINTS, Geometry, Mesh, Updates
from ._model import Model, Object

# An index takes about as long to build as this many queries take without one.
_SCANS_PER_BUILD = 16


@dataclass
class _Entry:
    name: str
    transform: Doubles
    parts: tuple[Geometry, ...]
    ids: list[int]


class Objects:
    def __init__(self, *contents: Model | Geometry) -> None:
        self._handle = _native.create_scene()
        self._editing = threading.RLock()
        self._entries: dict[int, _Entry] = {}
        self._owners: dict[int, tuple[int, int]] = {}  # id to object and part
        self._numbers = itertools.count()
        self._updates_seen = Updates.latest
        self._scans: float | None = None  # queries since the index went stale; None if it is whole
        for each in contents:
            if isinstance(each, Model):
                self.add_model(each)
            else:
                self.add(each)

    def add(
        self,
        geometry: Geometry,
        transform: ArrayLike | None = None,
        *,
        name: str = "",
        layers: int = 1,
        cull: Cull | None = None,
        pixel_size: float = 0,
    ) -> int:
        """Returns the new object's number. Numbers count from 0, and none is used twice.

        `pixel_size` is the diameter of its points, or the width of its lines.
        """
        _arrays.check_type("geometry", geometry, Geometry)
        placed = Object(name, _arrays.affine("transform", transform), (geometry,))
        return self._add(placed, layers, cull, [pixel_size])

    def add_model(
        self,
        model: Model,
        transform: ArrayLike | None = None,
        *,
        layers: int = 1,
        cull: Cull | None = None,
        point_size: float = 0,
    ) -> list[int]:
        """Adds all its objects, with `transform` applied after their own."""
        _arrays.check_type("model", model, Model)
        outer = _arrays.affine("transform", transform)
        numbers: list[int] = []
        with self._editing:
            try:
                for each in model.objects:
                    placed = Object(each.name, outer @ each.transform, each.parts)
                    sizes = [point_size if _is_cloud(part) else 0 for part in each.parts]
                    numbers.append(self._add(placed, layers, cull, sizes))
                    if each.hidden:
                        self.hide(numbers[-1])
            except BaseException:
                for number in numbers:
                    self.remove(number)
                raise
        return numbers

    def _add(self, placed: Object, layers: int, cull: Cull | None, sizes: list[float]) -> int:
        flags = _arrays.choose("cull", cull, CULL_FLAGS)
        if _arrays.layer_bits("layers", layers) == 0:
            raise ValueError("layers is 0, but an object must be in at least one")
        if not all(0 <= size < math.inf for size in sizes):
            raise ValueError(f"a size in pixels must be finite and at least 0, not {sizes}")
        entry = _Entry(placed.name, placed.transform, placed.parts, [])
        with self._editing:
            number = next(self._numbers)
            self._entries[number] = entry
            try:
                for index, (part, size) in enumerate(zip(entry.parts, sizes)):
                    matrix = _arrays.pack_affine(_from_origin(entry.transform, part))
                    entry.ids.append(
                        _native.add_object(
                            self._handle, part._handle, number, matrix, flags, layers, size
                        )
                    )
                    self._owners[entry.ids[-1]] = number, index
            except BaseException:
                self.remove(number)
                raise
            self._scans = self._scans or 0
        return number

    def _entry(self, number: int) -> _Entry:
        entry = self._entries.get(number)
        if entry is None:
            raise KeyError(f"the scene has no object {number!r}")
        return entry

    def remove(self, number: int) -> None:
        with self._editing:
            for part_id in self._entry(number).ids:
                _native.remove_object(self._handle, part_id)
                self._owners.pop(part_id, None)
            del self._entries[number]

    def hide(self, number: int, hidden: bool = True) -> None:
        with self._editing:
            for part_id in self._entry(number).ids:
                _native.hide_object(self._handle, part_id, hidden)
            self._scans = self._scans or 0

    def move(self, number: int, transform: ArrayLike) -> None:
        """Replaces an object's transform."""
        self._move([number], _arrays.affine("transform", transform)[np.newaxis])

    def move_many(self, numbers: Iterable[int], transforms: ArrayLike) -> None:
        """Takes transforms of shape (N, 4, 4), and moves all of the objects or none."""
        moved = numbers.tolist() if isinstance(numbers, np.ndarray) else list(numbers)
        matrices = _arrays.rows("transforms", transforms, 4).copy()
        _arrays.check_shape("transforms", matrices, len(moved), 4, 4)
        _arrays.check_affine("transforms", matrices)
        self._move(moved, matrices)

    def _move(self, numbers: list[int], matrices: Doubles) -> None:
        with self._editing:
            entries = [self._entry(number) for number in numbers]
            ids = np.array([part_id for entry in entries for part_id in entry.ids], np.uint64)
            by_part = matrices.repeat([len(entry.ids) for entry in entries], axis=0)
            for index, part in enumerate(part for entry in entries for part in entry.parts):
                if part._origin is not None:
                    by_part[index] = _from_origin(by_part[index], part)
            _native.move_objects(self._handle, ids.tobytes(), _arrays.pack_affine(by_part))
            for entry, matrix in zip(entries, matrices):
                entry.transform = matrix

    def build_index(self) -> None:
        """Does now what queries would do by themselves once it pays."""
        self._updates_seen, self._scans = Updates.latest, None
        try:
            _native.build_index(self._handle)
        except BaseException:
            self._scans = 0
            raise

    def _expect(self, queries: float) -> None:
        """Changes do not restart the count, or small ones would keep a large mesh unindexed.

        A race between threads here can cost time, but never an answer.
        """
        scans = self._scans
        if self._updates_seen != Updates.latest:
            self._updates_seen, scans = Updates.latest, scans or 0
        if scans is not None:
            self._scans = scans + queries
            if scans + queries > _SCANS_PER_BUILD:
                self.build_index()

    def __getitem__(self, number: int) -> Object:
        entry = self._entry(number)
        return Object(entry.name, _arrays.frozen(entry.transform.copy()), entry.parts)

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._entries))

    def __contains__(self, number: object) -> bool:
        return number in self._entries

    def __len__(self) -> int:
        return len(self._entries)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Scene cannot be pickled or copied; make another from the same geometry")

    def __repr__(self) -> str:
        return f"<Scene: {len(self)} objects>"


def _is_cloud(part: Geometry) -> bool:
    return isinstance(part, Mesh) and part._topology == POINTS


def _from_origin(transform: Doubles, part: Geometry) -> Doubles:
    if part._origin is None:
        return transform
    shifted = transform.copy()
    shifted[:3, 3] += transform[:3, :3] @ part._origin
    return shifted
