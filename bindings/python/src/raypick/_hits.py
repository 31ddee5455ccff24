"""What queries found."""

from __future__ import annotations

import enum
import operator
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple, Optional

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._arrays import Doubles, Integers, Mask

if TYPE_CHECKING:
    from ._native import Octets

Fields = Optional[Iterable[str]]

_SIZE, _FIELDS = _native.record_layout()
_NATIVE_TYPES = {"d": np.float64, "q": np.int64, "?": np.bool_, "B": np.uint8}

RECORD = np.dtype(
    {
        "names": [name for name, _, _, _ in _FIELDS],
        "formats": [
            np.dtype((_NATIVE_TYPES[code], (count,) if count > 1 else ()))
            for _, code, count, _ in _FIELDS
        ],
        "offsets": [offset for _, _, _, offset in _FIELDS],
        "itemsize": _SIZE,
    },
    align=True,
)

_WORD = 8  # bytes: a batch can leave out any word of a record


class Subset(NamedTuple):
    words: bytes
    dtype: np.dtype[Any]


WHOLE = Subset(bytes(range(_SIZE // _WORD)), RECORD)


def subset(wanted: Fields) -> Subset:
    if wanted is None:
        return WHOLE
    known = {name: (RECORD[name], offset) for name, _, _, offset in _FIELDS}
    names = ["kind", *([wanted] if isinstance(wanted, str) else wanted)]
    chosen = {name: _arrays.choose("fields", name, known) for name in names}
    words = sorted(
        {byte // _WORD for kind, at in chosen.values() for byte in range(at, at + kind.itemsize)}
    )
    layout: Any = {
        "names": list(chosen),
        "formats": [kind for kind, _ in chosen.values()],
        "offsets": [words.index(at // _WORD) * _WORD + at % _WORD for _, at in chosen.values()],
        "itemsize": len(words) * _WORD,
    }
    dtype = RECORD if len(chosen) == len(known) else np.dtype(layout, align=True)
    return Subset(bytes(words), dtype)


def _record_reader() -> tuple[struct.Struct, dict[str, int | slice]]:
    """Unpacks a record far sooner than NumPy does. Also gives each field's place in the values."""
    places: dict[str, int | slice] = {}
    layout, first = "=", 0
    for name, code, count, offset in _FIELDS:
        layout += f"{offset - struct.calcsize(layout)}x{count}{code}"
        places[name] = slice(first, first + count) if count > 1 else first
        first += count
    return struct.Struct(f"{layout}{_SIZE - struct.calcsize(layout)}x"), places


_ONE_RECORD, _PLACES = _record_reader()


class Query(enum.IntEnum):
    PICK = _native.QUERY_PICK
    SNAP = _native.QUERY_SNAP
    CAST = _native.QUERY_CAST
    CAST_ANY = _native.QUERY_CAST_ANY
    CAST_BALL = _native.QUERY_CAST_BALL
    NEAREST = _native.QUERY_NEAREST
    CONTAINS = _native.QUERY_CONTAINS
    SIGNED_DISTANCE = _native.QUERY_SIGNED_DISTANCE


class Kind(enum.IntEnum):
    NONE = _native.HIT_NONE
    FACE = _native.HIT_FACE
    VERTEX = _native.HIT_VERTEX
    MIDPOINT = _native.HIT_MIDPOINT
    EDGE = _native.HIT_EDGE
    LINE = _native.HIT_LINE
    POINT = _native.HIT_POINT
    CENTER = _native.HIT_CENTER
    INTERSECTION = _native.HIT_INTERSECTION
    PERPENDICULAR = _native.HIT_PERPENDICULAR
    CAP = _native.HIT_CAP
    SPLAT = _native.HIT_SPLAT


@dataclass(frozen=True)
class Feature:
    """The feature edge that a snap came from: a longest straight run of creases or segments."""

    ends: tuple[tuple[float, float, float], tuple[float, float, float]]
    length: float
    on_edge: tuple[float, float, float]
    """The hit's position; or for a centre, the point of the arc that is near the cursor."""
    radius: float
    """Of a centre's circle."""
    other: int | None
    """The object that the edge meets, at an intersection."""


@dataclass(frozen=True)
class Hit:
    """One hit. Vertices and faces of a loaded model have the file's own numbers."""

    object: int
    kind: Kind
    face: int
    primitive: int
    """The triangle, segment or point, counted within its mesh; for a cap, the clip plane."""
    corners: tuple[int, int, int]
    ends: tuple[int, int]
    """The vertices of an edge, midpoint or line; a vertex or point twice; -1 for a face."""
    barycentric: tuple[float, float, float]
    position: tuple[float, float, float]
    normal: tuple[float, float, float]
    front: bool
    distance: float
    t: float
    """The distance in lengths of the ray's direction."""
    pixels: float
    feature: Feature | None = field(default=None, compare=False)
    """Only `Scene.snap` sets it."""


_hit_arguments = operator.itemgetter(*(_PLACES[each.name] for each in fields(Hit)[:-1]))


def unpack_hits(records: bytes | Octets) -> list[Hit]:
    """Leaves out the misses."""
    rows = map(
        _hit_arguments,
        _ONE_RECORD.iter_unpack(records if isinstance(records, bytes) else records.data),
    )
    return [Hit(number, Kind(kind), *rest) for number, kind, *rest in rows if kind]


def unpack_one(record: bytes | Octets) -> Hit | None:
    return next(iter(unpack_hits(record)), None)


class Hits:
    """The fields of `Hit` as arrays, in the shape of the queries.

    Where `found` is false, integers are -1, distances infinite and vectors NaN. A batch that was
    given `fields` has only those, and `kind`.
    """

    object: Integers
    kind: NDArray[np.uint8]
    face: Integers
    primitive: Integers
    corners: Integers
    ends: Integers
    barycentric: Doubles
    position: Doubles
    normal: Doubles
    front: Mask
    distance: Doubles
    t: Doubles
    pixels: Doubles

    def __init__(self, records: NDArray[Any]) -> None:
        self._records = records
        for name in records.dtype.names or ():
            setattr(self, name, records[name])

    def __reduce__(self) -> tuple[type[Hits], tuple[NDArray[Any]]]:
        return Hits, (self._records,)

    @property
    def found(self) -> Mask:
        return np.not_equal(self.kind, 0)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._records.shape

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: Any) -> Hits:  # noqa: ANN401
        """Indexes every field alike, as NumPy would."""
        return Hits(np.asarray(self._records[index]))

    def __iter__(self) -> Iterator[Hit | None]:
        """A `Hit` or None for each query, row by row."""
        if self._records.dtype != RECORD:
            raise TypeError("a Hit needs every field, and these hits have only some")
        return (unpack_one(record.tobytes()) for record in self._records.flat)

    def __repr__(self) -> str:
        return f"<Hits of shape {self.shape}: {np.count_nonzero(self.kind)} found>"
