"""The queries that give hits."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _batch, _native
from ._arrays import Integers
from ._batch import Batch, Invalid
from ._camera import Camera, check_camera, pinhole_cursor
from ._filter import Filter
from ._hits import WHOLE, Feature, Fields, Hit, Hits, Query, subset, unpack_hits, unpack_one
from ._objects import Objects
from ._snapping import Snap, Snapping, packed_snap

if TYPE_CHECKING:
    from ._native import Octets

_Answer = TypeVar("_Answer")

_PIXELS_PER_BAND = 1 << 18  # of a distorted image, which is picked a band at a time


class Image(NamedTuple):
    """What is at the centre of each pixel, with shape (height, width)."""

    depth: NDArray[np.float32]
    """In world units along the camera's axis, as a depth sensor gives it; infinite for a miss."""
    object: Integers
    """-1 for a miss."""
    face: NDArray[np.int32]
    """-1 for a miss."""


class Picking(Objects):
    def pick(self, camera: Camera, point: ArrayLike, *, where: Filter | None = None) -> Hit | None:
        """What is drawn at a window point (x, y)."""
        return unpack_one(self._ask(Query.PICK, _cursor(camera, point), where, camera))

    def pick_all(
        self, camera: Camera, point: ArrayLike, *, where: Filter | None = None
    ) -> list[Hit]:
        """Every surface under a window point, nearest first."""
        batch = _cursor(camera, point)
        return unpack_hits(self._run(_native.query_all, Query.PICK, batch, where, camera)[0])

    def pick_many(
        self,
        camera: Camera,
        points: ArrayLike,
        *,
        fields: Fields = None,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> Hits:
        return self._ask_many(Query.PICK, fields, _cursors(camera, points, invalid), where, camera)

    def render(self, camera: Camera, *, where: Filter | None = None) -> Image:
        """What `pick` finds at the centre of every pixel."""
        check_camera(camera)
        width, height = camera.size
        self._expect(width * height)
        if camera._distortion is not None:
            return self._render_distorted(camera, where)
        packed = _native.render(self._handle, camera._packed, camera.size, self._pack(where))
        types = np.float32, np.int64, np.int32
        return Image(*(each.view(kind).reshape(height, width) for each, kind in zip(packed, types)))

    def _render_distorted(self, camera: Camera, where: Filter | None) -> Image:
        width, height = camera.size
        types = np.float32, np.int64, np.int32
        image = Image(*(np.empty((height, width), kind) for kind in types))
        axis = camera.view[2] / math.hypot(*camera.view[2, :3])
        step = 4 * math.ceil(_PIXELS_PER_BAND / width / 4)  # rays go in blocks of four rows
        for top in range(0, height, step):
            rows = slice(top, top + step)
            centres, fields = camera._centres_of(rows), ("position", "object", "face")
            hits = self.pick_many(camera, centres, fields=fields, where=where)
            depth = sum(hits.position[..., i] * axis[i] for i in range(3)) + axis[3]
            image.depth[rows] = np.where(hits.found, depth, np.inf)
            image.object[rows], image.face[rows] = hits.object, hits.face
        return image

    def cast(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        t_min: float = 0,
        t_max: float = math.inf,
        *,
        where: Filter | None = None,
    ) -> Hit | None:
        """The nearest hit on origin + t * direction."""
        batch = _batch.single_ray(origin, direction, t_min, t_max)
        return unpack_one(self._ask(Query.CAST, batch, where))

    def cast_all(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        t_min: float = 0,
        t_max: float = math.inf,
        *,
        where: Filter | None = None,
    ) -> list[Hit]:
        batch = _batch.single_ray(origin, direction, t_min, t_max)
        return unpack_hits(self._run(_native.query_all, Query.CAST, batch, where)[0])

    def cast_many(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        t_min: ArrayLike = 0,
        t_max: ArrayLike = math.inf,
        *,
        any_hit: bool = False,
        fields: Fields = None,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> Hits:
        """The arguments broadcast. `any_hit` stops at whichever is found first: line of sight.

        With `invalid="miss"`, a ray that has a NaN, no direction or limits out of order is a miss.
        `fields` names the only fields to keep, which saves memory and time.
        """
        batch = _batch.rays(origins, directions, t_min, t_max, invalid)
        return self._ask_many(Query.CAST_ANY if any_hit else Query.CAST, fields, batch, where)

    def cast_all_many(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        t_min: ArrayLike = 0,
        t_max: ArrayLike = math.inf,
        *,
        fields: Fields = None,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> tuple[Hits, Integers]:
        """Every hit of every ray in one flat array, and the ray that each hit belongs to.

        Rays are numbered in the order of their flattened shape, and each has its nearest hit first.
        """
        batch = _batch.rays(origins, directions, t_min, t_max, invalid)
        words, dtype = subset(fields)
        records, packed = self._run(_native.query_all, Query.CAST, batch, where, words=words)
        counts = packed.view(np.int64)
        rays = np.arange(len(counts), dtype=np.int64).repeat(counts.astype(np.intp, copy=False))
        return Hits(records.view(dtype)), rays

    def cast_ball(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        radius: float,
        t_min: float = 0,
        t_max: float = math.inf,
        *,
        where: Filter | None = None,
    ) -> Hit | None:
        """Moves a ball along a ray. `distance` is how far it came, `position` where it touches."""
        _arrays.check_amount("radius", radius)
        batch = _batch.single_ray(origin, direction, t_min, t_max, radius)
        return unpack_one(self._ask(Query.CAST_BALL, batch, where))

    def cast_ball_many(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        radius: ArrayLike,
        t_min: ArrayLike = 0,
        t_max: ArrayLike = math.inf,
        *,
        fields: Fields = None,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> Hits:
        batch = _batch.rays(origins, directions, t_min, t_max, invalid, radius)
        return self._ask_many(Query.CAST_BALL, fields, batch, where)

    def snap(
        self,
        camera: Camera,
        point: ArrayLike,
        radius: float = 8,
        *,
        to: Snap | Iterable[Snap] = (),
        crease: float | None = None,
        features: bool = False,
        start: ArrayLike | None = None,
        where: Filter | None = None,
    ) -> Hit | None:
        """A pick within `radius` pixels, which finds points and lines too.

        It prefers what `to` names. With `crease`, in degrees, edges are only borders and sharper
        folds. With `features`, it sees the part and not its triangles; a "center", an
        "intersection" and the "perpendicular" from `start` imply that.
        """
        snap = Snapping(radius, to=to, crease=crease, features=features, start=start)
        cursor = pinhole_cursor(camera, point)
        options = snap._packed, self._pack(where)
        if cursor is None:
            return None
        self._expect_snaps(1, snap)
        record, ends, length, on_edge, size, other = _native.snap_feature(
            self._handle, camera._packed, cursor, *options
        )
        hit = unpack_one(record)
        if hit is None or length == 0:
            return hit
        return replace(hit, feature=Feature(ends, length, on_edge, size, self._numbers.get(other)))

    def snap_many(
        self,
        camera: Camera,
        points: ArrayLike,
        radius: float = 8,
        *,
        to: Snap | Iterable[Snap] = (),
        crease: float | None = None,
        features: bool = False,
        start: ArrayLike | None = None,
        fields: Fields = None,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> Hits:
        snap = Snapping(radius, to=to, crease=crease, features=features, start=start)
        return self._ask_many(
            Query.SNAP, fields, _cursors(camera, points, invalid), where, camera, snap
        )

    def nearest(
        self, point: ArrayLike, max_distance: float = math.inf, *, where: Filter | None = None
    ) -> Hit | None:
        """The point of the scene that is nearest to a point in space."""
        batch = _batch.probes(_arrays.vector("point", point, 3), float(max_distance), "raise")
        return unpack_one(self._ask(Query.NEAREST, batch, where))

    def nearest_many(
        self,
        points: ArrayLike,
        max_distance: ArrayLike = math.inf,
        *,
        fields: Fields = None,
        invalid: Invalid = "raise",
        where: Filter | None = None,
    ) -> Hits:
        return self._ask_many(
            Query.NEAREST, fields, _batch.probes(points, max_distance, invalid), where
        )

    def _run(
        self,
        call: Callable[..., _Answer],
        kind: Query,
        batch: Batch,
        where: Filter | None,
        camera: Camera | None = None,
        snap: Snapping | None = None,
        words: bytes = WHOLE.words,
    ) -> _Answer:
        options = words, self._pack(where), camera and camera._packed, packed_snap(snap)
        self._expect_snaps(batch.rows[0], snap)
        try:
            return call(self._handle, kind, batch.rows, *options)
        except ValueError as error:
            unexplained = error
        batch.explain()
        raise unexplained

    def _ask(
        self, kind: Query, batch: Batch, where: Filter | None, camera: Camera | None = None
    ) -> Octets:
        return self._run(_native.query, kind, batch, where, camera)

    def _ask_many(
        self,
        kind: Query,
        fields: Fields,
        batch: Batch,
        where: Filter | None,
        camera: Camera | None = None,
        snap: Snapping | None = None,
    ) -> Hits:
        words, dtype = subset(fields)
        records = self._run(_native.query, kind, batch, where, camera, snap, words)
        return Hits(records.view(dtype).reshape(batch.shape))


def _cursor(camera: Camera, point: ArrayLike) -> Batch:
    cursor = pinhole_cursor(camera, point) or (math.nan, math.nan)
    return _batch.single(*cursor, misses=True)


def _cursors(camera: Camera, points: ArrayLike, invalid: Invalid) -> Batch:
    check_camera(camera)
    batch = _batch.points(points, 2, invalid)
    if camera._distortion is None:
        return batch
    batch.explain()
    window = _arrays.any_rows("points", points, 2)
    return _batch.points(camera._distortion.cursors(window), 2, "miss")
