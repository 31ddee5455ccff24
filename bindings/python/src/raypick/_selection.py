"""What was selected."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal, NoReturn

import numpy as np

from . import _arrays
from ._arrays import Integers, Mask
from ._geometry import Layout
from ._regions import Region as Region  # released pickles name it here

if TYPE_CHECKING:
    from ._selecting import Selecting

What = Literal["objects", "faces", "edges", "vertices"]
Growth = Literal["ring", "connected", "smooth", "flat", "chain"]

ELEMENTS = {"objects": 0, "faces": 1, "vertices": 2, "edges": 3}

_GROUP = Layout(0, 0)


def _element_count(layout: Layout, what: What) -> int:
    edge_count = 3 * layout.primitive_count if layout.corners > 1 else 0
    return {
        "edges": edge_count,
        "objects": 1,
        "faces": layout.face_count,
        "vertices": layout.vertex_count,
    }[what]


def unpack_mask(words: bytes, layout: Layout, what: What) -> Mask:
    octets = np.frombuffer(words, np.uint32).astype("<u4", copy=False).view(np.uint8)
    bits = np.unpackbits(octets, count=_element_count(layout, what), bitorder="little")
    return bits.view(np.bool_)


class Selection:
    """Objects, faces, edges or vertices of one scene. It iterates over the objects that have any.

    It never changes: `|`, `&`, `-` and `^` give a new one.
    """

    def __init__(
        self,
        scene: Selecting,
        what: What,
        masks: Mapping[tuple[int, int], Mask],
        parts: Mapping[int, tuple[Layout, ...]],
    ) -> None:
        self._scene = scene
        self._what = what
        self._masks = {key: _arrays.frozen(mask) for key, mask in masks.items() if mask.any()}
        self._objects = {number: parts[number] for number, _ in sorted(self._masks)}

    def _parts(self, number: int) -> tuple[Layout, ...]:
        """A selected object may have left the scene since."""
        if number in self._objects:
            return self._objects[number]
        return tuple(part._layout for part in self._scene._entry(number).parts) or (_GROUP,)

    @property
    def what(self) -> What:
        return self._what

    @property
    def count(self) -> int:
        """Of the elements in all objects."""
        return sum(len(self.indices(number)) for number in self)

    def mask(self, number: int = 0, part: int = 0) -> Mask:
        """Read-only: a boolean for each face of an object, or for each row of a part's vertices.

        For edges it is 3 * p + n: the side of triangle or segment p from its corner n to the next.
        """
        if (number, part) in self._masks:
            return self._masks[number, part]
        length = _element_count(self._parts(number)[part], self._what)
        return _arrays.frozen(np.zeros(length, np.bool_))

    def indices(self, number: int = 0) -> Integers:
        """The faces or vertices of an object, ascending, by the numbers that hits use.

        An edge is a row of two vertices, the lower first.
        """
        if self._what == "edges":
            ends = [
                layout.edge_ends(np.flatnonzero(self.mask(number, part)))
                for part, layout in enumerate(self._parts(number))
            ]
            return np.unique(np.sort(np.concatenate(ends)), axis=0)
        if self._what != "vertices":
            return np.flatnonzero(self.mask(number)).astype(np.int64, copy=False)
        parts = enumerate(self._parts(number))
        numbers: list[Integers] = [
            layout.vertex_numbers[self.mask(number, part)] for part, layout in parts
        ]
        return np.unique(np.concatenate(numbers)) if len(numbers) > 1 else numbers[0]

    def grow(self, how: Growth, crease: float | None = None) -> Selection:
        """Adds what its faces lead to within their objects; or for a "chain", its edges.

        `crease` is in degrees. It is 30 by default, and 1 for "flat".
        """
        return self._scene._grow(self, how, crease)

    def lift(self, level: int = 0, *, whole: bool = False) -> Selection:
        """The groups that `Scene.lift` gives for its objects, as a selection of objects.

        With `whole`, a group counts only if all in it that has geometry and is not hidden is here.
        """
        scene = self._scene

        def is_whole(group: int) -> bool:
            return all(
                each in self or not scene._entry(each).parts or scene.is_hidden(each)
                for each in (group, *scene.descendants(group))
            )

        with scene._editing:
            groups = {scene.lift(number, level) for number in self if number in scene}
            kept = {each: self._parts(each) for each in groups if not whole or is_whole(each)}
        return Selection(scene, "objects", {(each, 0): np.ones(1, np.bool_) for each in kept}, kept)

    def __iter__(self) -> Iterator[int]:
        return iter(self._objects)

    def __len__(self) -> int:
        return len(self._objects)

    def __contains__(self, number: object) -> bool:
        return number in self._objects

    def _combine(self, other: Selection, operation: Callable[[Mask, Mask], Mask]) -> Selection:
        _arrays.check_type("the other operand", other, Selection)
        if other._scene is not self._scene or other._what != self._what:
            raise ValueError("only selections of the same scene and kind can be combined")
        for number in self._objects.keys() & other._objects.keys():
            if self._what != "objects" and self._objects[number] != other._objects[number]:
                raise ValueError(f"object {number}'s mesh was replaced between the two selections")
        masks = {
            key: operation(*(each._masks.get(key, np.zeros_like(mask)) for each in (self, other)))
            for key, mask in {**self._masks, **other._masks}.items()
        }
        return Selection(self._scene, self._what, masks, {**self._objects, **other._objects})

    def __or__(self, other: Selection) -> Selection:
        return self._combine(other, np.logical_or)

    def __and__(self, other: Selection) -> Selection:
        return self._combine(other, np.logical_and)

    def __xor__(self, other: Selection) -> Selection:
        return self._combine(other, np.logical_xor)

    def __sub__(self, other: Selection) -> Selection:
        return self._combine(other, np.greater)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Selection cannot be pickled or copied; pass on its masks or indices")

    def __repr__(self) -> str:
        return f"<Selection of {self._what} in {len(self)} objects>"
