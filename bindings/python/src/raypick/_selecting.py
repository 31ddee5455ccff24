"""The queries that give selections."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._camera import Camera, check_camera, pinhole_cursor
from ._filter import Filter
from ._groups import Groups
from ._regions import Region, Volume
from ._selection import ELEMENTS, Growth, Selection, What, unpack_mask
from ._snapping import Snapping, crease_radians, packed_snap

if TYPE_CHECKING:
    from ._native import SelectJob

_GROWTHS = {"ring": 0, "connected": 1, "smooth": 2, "flat": 3, "chain": 4}
_FLAT_DEGREES, _CREASE_DEGREES = 1, 30


class Selecting(Groups):
    def select(
        self,
        camera: Camera,
        region: Region,
        what: What = "objects",
        *,
        enclosed: bool = False,
        visible: bool = False,
        crease: float | None = None,
        as_drawn: bool = False,
        where: Filter | None = None,
    ) -> Selection:
        """What touches a region, or with `enclosed` lies wholly in it.

        With `visible`, it is only what can be seen there. With `crease`, in degrees, edges are only
        borders and sharper folds. With `as_drawn`, points and lines count with their size.
        """
        check_camera(camera)
        _arrays.check_type("region", region, Region)
        pieces = region._pack(camera._distortion)
        if len(pieces) > 1 and enclosed and what != "vertices":
            raise ValueError("with a distorted camera, a bent brush can enclose only vertices")
        self._expect(math.inf if visible else len(pieces), what == "edges")
        flags = (
            enclosed * _native.SELECT_ENCLOSED
            | visible * _native.SELECT_VISIBLE
            | as_drawn * _native.SELECT_AS_DRAWN
        )
        return self._select(
            lambda job: _native.select_regions(job, camera._packed, pieces),
            what,
            where,
            crease,
            flags,
        )

    def select_at(
        self,
        camera: Camera,
        point: ArrayLike,
        what: What = "objects",
        *,
        radius: float = 8,
        crease: float | None = None,
        where: Filter | None = None,
    ) -> Selection:
        """The object or face under a click, or the edge or vertex within `radius` of it."""
        cursor = pinhole_cursor(camera, point)
        snap = (
            Snapping(radius, to="edge" if what == "edges" else "vertex", crease=crease)
            if what in ("edges", "vertices")
            else None
        )
        self._expect_snaps(1, snap)

        def click(job: SelectJob) -> dict[int, bytes]:
            return (
                _native.select_at(job, camera._packed, cursor, packed_snap(snap)) if cursor else {}
            )

        return self._select(click, what, where)

    def select_volume(
        self,
        volume: Volume,
        what: What = "objects",
        *,
        enclosed: bool = False,
        crease: float | None = None,
        where: Filter | None = None,
    ) -> Selection:
        """What has a point in a volume of space, or with `enclosed` lies wholly in it."""
        _arrays.check_type("volume", volume, Volume)
        self._expect(1, what == "edges")
        flags = enclosed * _native.SELECT_ENCLOSED
        return self._select(
            lambda job: _native.select_volume(job, volume._packed), what, where, crease, flags
        )

    def _grow(self, selection: Selection, how: Growth, crease: float | None) -> Selection:
        growth = _arrays.choose("how", how, _GROWTHS)
        what: What = "edges" if how == "chain" else "faces"
        if selection.what != what:
            raise ValueError(f"{how!r} grows a selection of {what}, not of {selection.what}")
        members = []
        for (number, part), mask in selection._masks.items():
            if entry := self._entries.get(number):
                if entry.parts[part]._layout is not selection._parts(number)[part]:
                    raise ValueError(f"object {number}'s mesh was replaced since it was selected")
                members.append(
                    (entry.part_ids[part], np.packbits(mask, bitorder="little").tobytes())
                )
        if crease is None:
            crease = _FLAT_DEGREES if how == "flat" else _CREASE_DEGREES
        self._expect(math.inf, edges=True)
        return selection | self._select(
            lambda job: _native.grow_selection(job, tuple(members), growth), what, None, crease
        )

    def _select(
        self,
        call: Callable[[SelectJob], dict[int, bytes]],
        what: What,
        where: Filter | None,
        crease: float | None = None,
        flags: int = 0,
    ) -> Selection:
        element = _arrays.choose("what", what, ELEMENTS)
        flags |= 0 if crease is None else _native.SELECT_CREASES_ONLY
        options = crease_radians(crease or 0), self._pack(where)
        found = call((self._handle, element, flags, *options))
        with self._editing:  # another thread may have removed some of them by now
            numbers = {self._numbers[each] for each in found if each in self._numbers}
            entries = {number: self._entries[number] for number in numbers}
        if what == "objects" and flags & _native.SELECT_ENCLOSED:
            # All parts must be enclosed, though only one need be visible.
            inside, seen_or_not = found, flags & ~_native.SELECT_VISIBLE
            if seen_or_not != flags and any(len(entry.parts) > 1 for entry in entries.values()):
                inside = call((self._handle, element, seen_or_not, *options))
            entries = {
                number: entry
                for number, entry in entries.items()
                if all(each in inside for each in entry.part_ids)
            }
        layouts = {
            number: tuple(part._layout for part in entry.parts) for number, entry in entries.items()
        }
        masks = {
            (number, 0 if what == "objects" else part): unpack_mask(
                found[part_id], layouts[number][part], what
            )
            for number, entry in entries.items()
            for part, part_id in enumerate(entry.part_ids)
            # The lines and points of an object that has triangles are none of its faces.
            if part_id in found and (what != "faces" or part == 0)
        }
        return Selection(self, what, masks, layouts)
