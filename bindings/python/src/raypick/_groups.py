"""The part of a scene that keeps its objects in a tree."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Doubles, Integers
from ._filter import Cull
from ._model import Model
from ._objects import Objects, Style, checked_style

_ROUNDING = 1e-9  # relative, in a product of a file's matrices


class Groups(Objects):
    def add_group(
        self, transform: ArrayLike | None = None, *, name: str = "", parent: int | None = None
    ) -> int:
        """Adds an object with no geometry, to be the parent of others."""
        return self._add(name, (), _arrays.affine("transform", transform), Style(), parent)

    def add_tree(
        self,
        model: Model,
        transform: ArrayLike | None = None,
        *,
        name: str = "",
        layers: int = 1,
        cull: Cull | None = None,
        point_size: float = 0,
        world_size: float = 0,
        parent: int | None = None,
    ) -> int:
        """Adds a model with its file's tree, below a new group whose number it returns.

        The model's objects are numbered first, in their order, and the groups after them.
        """
        _arrays.check_type("model", model, Model)
        style = checked_style(layers, cull, point_size, 0, world_size, 0)
        with self._all_or_none():
            numbers = [
                self._add(each.name, each.parts, each.local, style) for each in model.objects
            ]
            root = self.add_group(transform, name=name, parent=parent)
            self._join_tree(model, numbers, root)
        return root

    def _join_tree(self, model: Model, numbers: list[int], root: int) -> None:
        parents = {node.parent for node in model.nodes}
        nodes: list[tuple[int, Doubles]] = []  # the object of each, and its place in the model
        for index, node in enumerate(model.nodes):
            above, frame = (root, np.eye(4)) if node.parent is None else nodes[node.parent]
            frame = frame @ node.transform
            held = []
            for each in node.objects:
                placed = model.objects[each]
                if _agree(frame @ placed.local, placed.transform):
                    held.append(each)
                else:  # a skin that is posed in the model's space, since its node is flat
                    self._place(numbers[each], root, placed.transform, placed.hidden)
            local = model.objects[held[0]].local if len(held) == 1 else None
            if local is not None and (index not in parents or (local == np.eye(4)).all()):
                own = numbers[held.pop()]
                self._place(own, above, node.transform @ local, node.hidden)
            else:
                own = self._add(node.name, (), node.transform, Style(), above, node.hidden)
            for each in held:
                self.set_parent(numbers[each], own)
            nodes.append((own, frame))

    def _place(self, number: int, parent: int, transform: Doubles, hidden: bool) -> None:
        self.set_parent(number, parent)
        self.move(number, transform)
        self.hide(number, hidden)

    def set_parent(self, number: int, parent: int | None, *, keep_in_world: bool = False) -> None:
        """With `keep_in_world`, its transform changes so that it stays where it is."""
        with self._editing:
            own, above = self._entry(number).id, self._id_or_zero(parent)
            _native.set_parent(self._handle, own, above, keep_in_world)

    def parent(self, number: int) -> int | None:
        return self._placement(number).parent

    def children(self, number: int | None = None) -> list[int]:
        """Ascending. With no number, the objects that have no parent."""
        return self._below(number, children=True)

    def descendants(self, number: int) -> list[int]:
        """All below it, ascending."""
        return self._below(number, children=False)

    def _below(self, number: int | None, children: bool) -> list[int]:
        with self._editing:
            ids = self._ids_below(self._id_or_zero(number), children)
            return sorted({self._numbers[each] for each in ids}.difference([number]))

    def lift(self, number: int, level: int = 0) -> int:
        """The group above an object: level 0 is the topmost, and -1 its parent.

        A level that is not above it gives the object itself.
        """
        with self._editing:
            return self._numbers[_native.lift_object(self._handle, self._entry(number).id, level)]

    def lift_many(self, numbers: ArrayLike, level: int = 0) -> Integers:
        """The same for an array, such as an image's objects. A miss stays -1."""
        array = np.asarray(numbers)
        distinct, places = np.unique(array, return_inverse=True)
        groups = [-1 if each == -1 else self.lift(each, level) for each in distinct.tolist()]
        return np.array(groups, np.int64)[places].reshape(array.shape)

    def path(self, number: int) -> tuple[str, ...]:
        """The names from its topmost group down to its own."""
        names: list[str] = []
        at: int | None = number
        with self._editing:
            while at is not None:
                names.append(self._entry(at).name)
                at = self.parent(at)
        return tuple(reversed(names))

    def find(self, name: str) -> list[int]:
        """The objects of that name, ascending."""
        return [number for number, entry in list(self._entries.items()) if entry.name == name]

    def world_transform(self, number: int) -> Doubles:
        return self._placement(number).world

    def is_hidden(self, number: int) -> bool:
        """Whether it, or any group above it, is."""
        return self._placement(number).within_hidden

    def bounds(self, number: int | None = None) -> Doubles | None:
        """Two corners round an object and all below it, or round the scene. They may be loose.

        What is hidden or endless is left out, and with nothing left it is None.
        """
        packed = _native.object_bounds(self._handle, self._id_or_zero(number))
        corners = np.frombuffer(packed, np.float64).reshape(2, 3)
        return corners if corners[0, 0] <= corners[1, 0] else None


def _agree(first: Doubles, second: Doubles) -> bool:
    return bool(np.abs(first - second).max() <= _ROUNDING * np.abs(second[:3]).max())
