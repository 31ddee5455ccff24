"""What objects are made of. Each keeps its own copy of the arrays that it is given."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arrays import Doubles, Integers
from ._stored import State, Stored, little_endian

if TYPE_CHECKING:
    from ._native import Cutout, GeometryHandle

_FLOAT_MAX = float(np.finfo(np.float32).max)
_SHAPES = {"box": (0, 6), "sphere": (1, 1), "capsule": (2, 3), "cylinder": (3, 3), "plane": (4, 1)}


class Tables(NamedTuple):
    """None stands for 0, 1, 2 and so on."""

    indices: bytes | None = None
    faces: bytes | None = None
    vertex_numbers: bytes | None = None
    first_vertex: int = 0
    cutouts: tuple[Cutout, ...] = ()


NO_TABLES = Tables()


@dataclass(frozen=True, eq=False)
class Layout:
    """How a geometry's elements are numbered. A selection keeps the one that it was made with."""

    vertex_count: int
    face_count: int
    primitive_count: int = 0
    corners: int = 0  # of each primitive
    source: Tables | Callable[[], Tables] = NO_TABLES
    columns: int = 0  # of a heightfield

    @functools.cached_property
    def tables(self) -> Tables:
        """Those of a loaded mesh are copied out only if they are asked for."""
        return self.source if isinstance(self.source, Tables) else self.source()

    @property
    def vertex_numbers(self) -> Integers:
        tables = self.tables
        numbers = table(tables.vertex_numbers, self.vertex_count).astype(np.int64)
        return numbers if tables.vertex_numbers else numbers + tables.first_vertex

    def edge_ends(self, edges: Integers) -> Integers:
        """Edge 3 * p + n is the side of primitive p from its corner n to the next."""
        primitives, first = np.divmod(edges[:, np.newaxis], 3)
        corners = np.hstack([first, (first + 1) % self.corners])
        if self.columns:
            cells, second = np.divmod(primitives, 2)
            steps = np.array([(0, self.columns, 1), (1, self.columns, self.columns + 1)])
            ends: Integers = cells + cells // (self.columns - 1) + steps[second, corners]
            return ends
        tables, rows = self.tables, primitives * self.corners + corners
        ends = (
            np.frombuffer(tables.indices, np.uint32)[rows].astype(np.int64)
            if tables.indices
            else rows
        )
        return self.vertex_numbers[ends] if tables.vertex_numbers else ends + tables.first_vertex


class Geometry(Stored):
    """A `Mesh`, a `Heightfield`, `Splats` or a `Shape`. Any objects and scenes may share one."""

    def _adopt(self, handle: GeometryHandle, layout: Layout, origin: Doubles | None = None) -> None:
        self._handle = handle
        self._layout = layout
        self._origin = origin  # what was subtracted from its vertices
        self._snapshot: bytes | None = None
        self._updating = threading.RLock()

    @property
    def vertex_count(self) -> int:
        return self._layout.vertex_count

    @property
    def face_count(self) -> int:
        """One more than its highest face number."""
        return self._layout.face_count

    @property
    def vertex_numbers(self) -> Integers:
        """What hits call each vertex: its row, or for a loaded mesh its number in the file."""
        return self._layout.vertex_numbers

    @property
    def is_solid(self) -> bool:
        """Whether it is closed, and so has an inside."""
        return _native.is_solid(self._handle)

    def _positions(self) -> NDArray[np.floating[Any]]:
        with self._updating:
            self._snapshot = self._snapshot or _native.copy_values(self._handle)
            positions = np.frombuffer(self._snapshot, np.float32).reshape(-1, 3)
        return positions if self._origin is None else _arrays.frozen(positions + self._origin)

    def _update(
        self, name: str, values: ArrayLike, at: ArrayLike | None, whole: tuple[int, ...], *each: int
    ) -> None:
        """`whole` is the shape of all the values, and `each` that of one vertex's."""
        array = _arrays.numbers(name, values)
        chosen = None if at is None else _arrays.indices("at", at, self.vertex_count, "N")
        _arrays.check_shape(name, array, *(whole if chosen is None else (len(chosen) // 4, *each)))
        packed = floats(name, array, self._origin)
        with self._updating:
            if chosen is None:
                _native.update_geometry(self._handle, packed)
            else:
                _native.update_vertices(self._handle, packed, chosen)
            self._snapshot = packed if chosen is None else None

    def _save_values(self) -> bytes:
        return little_endian(self._snapshot or _native.copy_values(self._handle))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.vertex_count} vertices, {self.face_count} faces>"


class Heightfield(Geometry):
    """A grid with heights[row, column] at (column, height, row). A NaN makes a hole."""

    __module__ = "raypick"

    def __init__(self, heights: ArrayLike) -> None:
        array = _arrays.numbers("heights", heights)
        _arrays.check_shape("heights", array, "rows", "columns")
        rows, columns = array.shape
        if min(rows, columns) < 2:
            raise ValueError(f"heights needs at least two rows and columns, not {array.shape}")
        self._create(floats("heights", array), rows, columns)

    def _create(self, heights: bytes, rows: int, columns: int) -> None:
        self._shape = rows, columns
        cells = (rows - 1) * (columns - 1)
        layout = Layout(rows * columns, cells, 2 * cells, 3, columns=columns)
        self._adopt(_native.create_heightfield(heights, rows, columns), layout)

    def update(self, heights: ArrayLike, *, at: ArrayLike | None = None) -> None:
        """Sets all the heights; or one for each of the vertices `at`, row * columns + column."""
        self._update("heights", heights, at, self._shape)

    def _save(self) -> State:
        return {"heights": self._save_values(), "shape": self._shape}

    def _restore(self, state: State) -> None:
        self._create(little_endian(state["heights"]), *state["shape"])


class Shape(Geometry):
    """A smooth solid, centred on the origin with its axis along Y."""

    __module__ = "raypick"

    def __init__(self, kind: str, half_size: ArrayLike = (0, 0, 0), radius: float = 0) -> None:
        """Use one of the methods that are named after the kinds."""
        code, face_count = _arrays.choose("kind", kind, _SHAPES)
        x, y, z = _arrays.vector("half_size", half_size, 3).tolist()
        self._adopt(_native.create_shape(code, x, y, z, radius), Layout(0, face_count))
        self._state = {"kind": kind, "half_size": (x, y, z), "radius": float(radius)}

    @classmethod
    def box(cls, half_size: ArrayLike) -> Shape:
        """Faces 0 to 5 are -X, +X, -Y, +Y, -Z and +Z."""
        return cls("box", half_size)

    @classmethod
    def sphere(cls, radius: float) -> Shape:
        return cls("sphere", radius=radius)

    @classmethod
    def capsule(cls, radius: float, half_height: float) -> Shape:
        """`half_height` reaches each cap's centre. Faces 0 to 2 are the side, bottom and top."""
        return cls("capsule", (0, half_height, 0), radius)

    @classmethod
    def cylinder(cls, radius: float, half_height: float) -> Shape:
        """Faces 0 to 2 are the side, bottom and top."""
        return cls("cylinder", (0, half_height, 0), radius)

    @classmethod
    def plane(cls, half_x: float = 0, half_z: float = 0) -> Shape:
        """y = 0, facing +Y. A half size of 0 means endless."""
        return cls("plane", (half_x, 0, half_z))

    def _save(self) -> State:
        return self._state

    def _restore(self, state: State) -> None:
        Shape.__init__(self, state["kind"], state["half_size"], state["radius"])


def table(packed: bytes | None, count: int) -> NDArray[np.uint32]:
    if packed is None:
        return _arrays.frozen(np.arange(count, dtype=np.uint32))
    return np.frombuffer(packed, np.uint32)


def floats(name: str, array: NDArray[Any], origin: Doubles | None = None) -> bytes:
    shifted = array if origin is None else array - origin
    with np.errstate(over="ignore"):
        rounded = shifted.astype(np.float32, copy=False)
    if rounded is not array and np.isinf(rounded).any():
        lost = np.isinf(rounded) & np.isfinite(array)
        _arrays.refuse_where(name, lost, array, f"float32 reaches only {_FLOAT_MAX:.2g}")
    return rounded.tobytes()


def origin_for(vertices: NDArray[Any]) -> Doubles | None:
    """What to subtract, if float32 would move a vertex by over a millionth of the mesh's size."""
    if np.can_cast(vertices.dtype, np.float32):
        return None
    # Column by column is many times quicker than along an axis.
    columns = [column[np.isfinite(column)] for column in vertices.T]
    if not all(len(column) for column in columns):
        return None
    low, high = np.array([(column.min(), column.max()) for column in columns], np.float64).T
    with np.errstate(over="ignore"):
        error = max(np.abs(column - column.astype(np.float32)).max() for column in columns)
        return low / 2 + high / 2 if error > 1e-6 * (high - low).max() else None


def save_origin(origin: Doubles | None) -> list[float] | None:
    return None if origin is None else [float(each) for each in origin]


def restore_origin(origin: list[float] | None) -> Doubles | None:
    return None if origin is None else _arrays.vector("origin", origin, 3)
