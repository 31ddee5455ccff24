"""The part of a scene that holds and changes its objects.

Each of Python's objects has one id that carries its transform, its children and its hiding. That
is its part's, if it has just one that lies at its origin; otherwise its parts hang from a group.
"""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Doubles
from ._filter import CULL_FLAGS, Cull, Filter
from ._geometry import Geometry
from ._mesh import Mesh
from ._model import Model, Object
from ._snapping import Snapping
from ._stored import State, Stored

if TYPE_CHECKING:
    from ._native import PackedFilter

_NO_FILTER: PackedFilter = (0, 0, 0, 0, b"", b"")
_IDENTITY = _arrays.pack_matrices(np.eye(4))


class Style(NamedTuple):
    layers: int = 1
    cull: Cull | None = None
    point_size: float = 0
    line_width: float = 0
    world_point_size: float = 0
    world_line_width: float = 0


class Entry(NamedTuple):
    name: str
    parts: tuple[Geometry, ...]
    style: Style
    id: int
    part_ids: tuple[int, ...]


class Placement(NamedTuple):
    local: Doubles
    world: Doubles
    parent: int | None
    hidden: bool
    within_hidden: bool


class Objects(Stored):
    def __init__(self, *contents: Model | Geometry) -> None:
        self._handle = _native.create_scene()
        self._editing = threading.RLock()
        self._entries: dict[int, Entry] = {}
        self._numbers: dict[int, int] = {}  # by id
        self._next_number = 0
        self._has_edge_tables = False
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
        world_size: float = 0,
        parent: int | None = None,
    ) -> int:
        """Returns the new object's number. Numbers count from 0, and none is used twice.

        `pixel_size` is the diameter of its points, or the width of its lines. `world_size` is the
        same in world units, and at each depth the larger counts.
        """
        _arrays.check_type("geometry", geometry, Geometry)
        style = checked_style(layers, cull, pixel_size, pixel_size, world_size, world_size)
        return self._add(name, (geometry,), _arrays.affine("transform", transform), style, parent)

    def add_model(
        self,
        model: Model,
        transform: ArrayLike | None = None,
        *,
        layers: int = 1,
        cull: Cull | None = None,
        point_size: float = 0,
        world_size: float = 0,
        parent: int | None = None,
    ) -> list[int]:
        """Adds all its objects, with `transform` applied after their own."""
        _arrays.check_type("model", model, Model)
        outer = _arrays.affine("transform", transform)
        style = checked_style(layers, cull, point_size, 0, world_size, 0)
        with self._all_or_none():
            return [
                self._add(each.name, each.parts, outer @ each.transform, style, parent, each.hidden)
                for each in model.objects
            ]

    @contextlib.contextmanager
    def _all_or_none(self) -> Iterator[None]:
        """After an error, removes the objects that were added."""
        with self._editing:
            first = self._next_number
            try:
                yield
            except BaseException:
                for number in range(first, self._next_number):
                    if number in self._entries:
                        self.remove(number)
                raise

    def _add(
        self,
        name: str,
        parts: tuple[Geometry, ...],
        transform: Doubles,
        style: Style,
        parent: int | None = None,
        hidden: bool = False,
    ) -> int:
        def add_native(part: Geometry | None, matrix: bytes, above: int) -> int:
            is_cloud = not isinstance(part, Mesh) or part._primitives == "points"
            sizes = (
                (style.point_size, style.world_point_size)
                if is_cloud
                else (style.line_width, style.world_line_width)
            )
            handle, flags = part._handle if part else None, CULL_FLAGS[style.cull]
            return _native.add_object(
                self._handle, handle, number, matrix, flags, style.layers, *sizes, above
            )

        alone = len(parts) == 1 and parts[0]._origin is None
        with self._editing:
            number, above = self._next_number, self._id_or_zero(parent)
            top = add_native(parts[0] if alone else None, _arrays.pack_affine(transform), above)
            try:
                ids = [top] if alone else [add_native(part, _shift(part), top) for part in parts]
                if hidden:
                    _native.hide_object(self._handle, top, True)
            except BaseException:
                _native.remove_object(self._handle, top)
                raise
            self._next_number += 1
            self._entries[number] = Entry(name, parts, style, top, tuple(ids))
            self._numbers.update(dict.fromkeys((top, *ids), number))
            self._has_edge_tables = False
        return number

    def _entry(self, number: int) -> Entry:
        entry = self._entries.get(number)
        if entry is None:
            raise KeyError(f"the scene has no object {number!r}")
        return entry

    def _id_or_zero(self, number: int | None) -> int:
        return 0 if number is None else self._entry(number).id

    def _pack_ids(self, numbers: Iterable[int]) -> bytes:
        return np.array([self._entry(number).id for number in numbers], np.uint64).tobytes()

    def _ids_below(self, top: int, children: bool = False) -> list[int]:
        return unpack_ids(_native.objects_below(self._handle, top, children))

    def _placement(self, number: int) -> Placement:
        with self._editing:
            local, world, above, *hidden = _native.read_object(self._handle, self._entry(number).id)
            parent = self._numbers.get(above)
        return Placement(
            _arrays.unpack_matrix(local), _arrays.unpack_matrix(world), parent, *hidden
        )

    def remove(self, number: int) -> None:
        """Removes all below it too."""
        with self._editing:
            top = self._entry(number).id
            ids = [top, *self._ids_below(top)]
            _native.remove_object(self._handle, top)
            for each in ids:
                self._entries.pop(self._numbers.pop(each), None)

    def hide(self, number: int, hidden: bool = True) -> None:
        _native.hide_object(self._handle, self._entry(number).id, hidden)

    def move(self, number: int, transform: ArrayLike) -> None:
        """Replaces an object's transform, which leads to its parent, or with none to the world."""
        matrix = _arrays.pack_affine(_arrays.affine("transform", transform))
        _native.move_objects(self._handle, self._pack_ids([number]), matrix)

    def move_many(self, numbers: Iterable[int], transforms: ArrayLike) -> None:
        """Takes transforms of shape (N, 4, 4), and moves all of the objects or none."""
        moved = numbers.tolist() if isinstance(numbers, np.ndarray) else list(numbers)
        matrices = _arrays.rows("transforms", transforms, 4)
        _arrays.check_shape("transforms", matrices, len(moved), 4, 4)
        _arrays.check_affine("transforms", matrices)
        _native.move_objects(self._handle, self._pack_ids(moved), _arrays.pack_affine(matrices))

    def build_index(self) -> None:
        """Does now what queries would do by themselves once it pays."""
        _native.build_index(self._handle)

    def _expect(self, queries: float, edges: bool = False) -> None:
        """Comes before every query. A race between threads here can cost time, but no answer."""
        if edges and not self._has_edge_tables:
            self._has_edge_tables = True
            _native.add_edge_tables(self._handle)
        if _native.should_build(self._handle, queries):
            self.build_index()

    def _expect_snaps(self, queries: float, snapping: Snapping | None) -> None:
        if isinstance(snapping, Snapping):
            # Following a feature takes a search for each of its corners.
            self._expect(math.inf if snapping._features else queries, snapping._needs_edges)
        else:
            self._expect(queries)

    def _pack(self, where: Filter | None) -> PackedFilter:
        if where is None:
            return _NO_FILTER
        _arrays.check_type("where", where, Filter)
        return where._pack(self._pack_ids(where._ignore))

    def __getitem__(self, number: int) -> Object:
        entry, placement = self._entry(number), self._placement(number)
        return Object(entry.name, placement.local, entry.parts, placement.hidden)

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._entries))

    def __contains__(self, number: object) -> bool:
        return number in self._entries

    def __len__(self) -> int:
        return len(self._entries)

    def _save(self) -> State:
        def save(number: int) -> State:
            entry, placement = self._entries[number], self._placement(number)
            return {
                "number": number,
                "name": entry.name,
                "parts": entry.parts,
                "transform": placement.local.tolist(),
                "parent": placement.parent,
                "hidden": placement.hidden,
                **entry.style._asdict(),
            }

        with self._editing:
            # The lowest id wins a tie, and after a removal ids are not in the order of numbers.
            order = sorted(self._entries, key=lambda number: self._entries[number].part_ids)
            return {"objects": [save(each) for each in order], "next_number": self._next_number}

    def _restore(self, state: State) -> None:
        Objects.__init__(self)
        for each in state["objects"]:
            for part in each["parts"]:
                _arrays.check_type("a part", part, Geometry)
            style = checked_style(*(each[name] for name in Style._fields))
            transform = _arrays.affine("transform", each["transform"])
            self._next_number = each["number"]
            self._add(each["name"], each["parts"], transform, style, None, each["hidden"])
        for each in state["objects"]:
            own, above = self._entry(each["number"]).id, self._id_or_zero(each["parent"])
            _native.set_parent(self._handle, own, above, False)
        self._entries = dict(sorted(self._entries.items()))
        self._next_number = state["next_number"]

    def __repr__(self) -> str:
        return f"<Scene: {len(self)} objects>"


def unpack_ids(packed: bytes) -> list[int]:
    return list(memoryview(packed).cast("Q"))


def checked_style(layers: int, cull: Cull | None, *sizes: float) -> Style:
    _arrays.choose("cull", cull, CULL_FLAGS)
    if _arrays.layer_bits("layers", layers) == 0:
        raise ValueError("layers is 0, but an object must be in at least one")
    for size in sizes:
        _arrays.check_amount("the size of points and lines", size)
    return Style(int(layers), cull, *map(float, sizes))


def _shift(part: Geometry) -> bytes:
    if part._origin is None:
        return _IDENTITY
    matrix = np.eye(4)
    matrix[:3, 3] = part._origin
    return _arrays.pack_matrices(matrix)
