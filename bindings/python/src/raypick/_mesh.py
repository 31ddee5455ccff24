"""Triangles, segments and points."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _geometry, _native
from ._geometry import Geometry, Layout, Tables
from ._stored import State, little_endian

if TYPE_CHECKING:
    from ._native import GeometryHandle

# The rp_topology of each, and its corners.
_TOPOLOGIES = {"triangles": (0, 3), "segments": (1, 2), "points": (3, 1)}
CORNERS = dict(_TOPOLOGIES.values())
_NOUNS = {code: noun for noun, (code, _) in _TOPOLOGIES.items()}


class Mesh(Geometry):
    """Triangles; or, from `Mesh.lines` and `Mesh.points`, segments and points.

    Without `triangles`, every three vertices are one. `faces` gives each triangle your number for
    its polygon or part. `fast` asks for quicker queries from a slower, larger index.
    """

    __module__ = "raypick"

    _primitives: str
    _fast: bool

    def __init__(
        self,
        vertices: ArrayLike,
        triangles: ArrayLike | None = None,
        *,
        faces: ArrayLike | None = None,
        fast: bool = False,
    ) -> None:
        self._create("triangles", vertices, triangles, faces, fast)

    @classmethod
    def lines(cls, vertices: ArrayLike, segments: ArrayLike | None = None) -> Mesh:
        """Without `segments`, every two vertices are one."""
        mesh = cls.__new__(cls)
        mesh._create("segments", vertices, segments)
        return mesh

    @classmethod
    def points(cls, vertices: ArrayLike) -> Mesh:
        mesh = cls.__new__(cls)
        mesh._create("points", vertices)
        return mesh

    @classmethod
    def _loaded(cls, handle: GeometryHandle, layout: Layout, topology: int, fast: bool) -> Mesh:
        mesh = cls.__new__(cls)
        mesh._adopt(handle, layout)
        mesh._primitives, mesh._fast = _NOUNS[topology], bool(fast)
        return mesh

    def _create(
        self,
        primitives: str,
        vertices: ArrayLike,
        indices: ArrayLike | None = None,
        faces: ArrayLike | None = None,
        fast: bool = False,
    ) -> None:
        self._primitives, self._fast = primitives, bool(fast)
        array = _arrays.numbers("vertices", vertices)
        layout = self._layout_of(array, indices, faces)
        origin = _geometry.origin_for(array)
        positions = _geometry.floats("vertices", array, origin)
        self._adopt(_native.create_mesh(*self._pack(positions, layout.tables)), layout, origin)
        self._snapshot = positions

    def _pack(self, positions: bytes, tables: Tables) -> tuple[bytes, Tables, int, bool]:
        return positions, tables, _TOPOLOGIES[self._primitives][0], self._fast

    def _layout_of(
        self, vertices: NDArray[Any], indices: ArrayLike | None, faces: ArrayLike | None
    ) -> Layout:
        _arrays.check_shape("vertices", vertices, "N", 3)
        noun, corners = self._primitives, _TOPOLOGIES[self._primitives][1]
        packed = (
            None if indices is None else _arrays.indices(noun, indices, len(vertices), "N", corners)
        )
        count, spare = divmod(len(vertices) if packed is None else len(packed) // 4, corners)
        if spare:
            raise ValueError(f"{len(vertices)} vertices make no whole number of {noun}")
        if count == 0:
            raise ValueError(f"the mesh has no {noun}")
        if faces is None:
            return Layout(len(vertices), count, count, corners, Tables(packed))
        numbers = _arrays.indices("faces", faces, _native.MAX_PRIMITIVES, count)
        face_count = int(np.frombuffer(numbers, np.uint32).max()) + 1
        return Layout(len(vertices), face_count, count, corners, Tables(packed, numbers))

    @property
    def vertices(self) -> NDArray[np.floating[Any]]:
        """Read-only, of shape (N, 3), as rounded to float32."""
        return self._positions()

    @property
    def indices(self) -> NDArray[np.uint32]:
        """Rows of `vertices`: three for each triangle, two for a segment or one for a point."""
        layout = self._layout
        flat = _geometry.table(layout.tables.indices, layout.primitive_count * layout.corners)
        return flat.reshape(-1, layout.corners)

    @property
    def faces(self) -> NDArray[np.uint32]:
        """The face of each row of `indices`."""
        layout = self._layout
        return _geometry.table(layout.tables.faces, layout.primitive_count)

    def update(self, vertices: ArrayLike, *, at: ArrayLike | None = None) -> None:
        """Moves the vertices, in every scene that uses the mesh.

        With `at`, only those rows move, one to each of `vertices`, at a cost that grows with
        their number.
        """
        self._update("vertices", vertices, at, (self.vertex_count, 3), 3)

    def replace(
        self,
        vertices: ArrayLike,
        indices: ArrayLike | None = None,
        *,
        faces: ArrayLike | None = None,
    ) -> None:
        """Gives it other triangles, segments or points, while its objects keep their numbers."""
        array = _arrays.numbers("vertices", vertices)
        layout = self._layout_of(array, indices, faces)
        positions = _geometry.floats("vertices", array, self._origin)
        with self._updating:
            _native.replace_mesh(self._handle, self._pack(positions, layout.tables))
            self._layout, self._snapshot = layout, positions

    def _save(self) -> State:
        with self._updating:
            layout, positions = self._layout, self._save_values()
        return {
            "primitives": self._primitives,
            "fast": self._fast,
            "positions": positions,
            "origin": _geometry.save_origin(self._origin),
            "face_count": layout.face_count,
            **_little_endian(layout.tables)._asdict(),
        }

    def _restore(self, state: State) -> None:
        self._primitives, self._fast = state["primitives"], state["fast"]
        positions = little_endian(state["positions"])
        tables = _little_endian(Tables(*(state[name] for name in Tables._fields)))
        vertex_count = len(positions) // 12
        corner_count = len(tables.indices) // 4 if tables.indices else vertex_count
        corners = _TOPOLOGIES[self._primitives][1]
        self._adopt(
            _native.create_mesh(*self._pack(positions, tables)),
            Layout(vertex_count, state["face_count"], corner_count // corners, corners, tables),
            _geometry.restore_origin(state["origin"]),
        )


def _little_endian(tables: Tables) -> Tables:
    indices, faces, numbers, first_vertex, cutouts = tables
    return Tables(
        little_endian(indices),
        little_endian(faces),
        little_endian(numbers),
        first_vertex,
        tuple((*each[:7], little_endian(each[7]), each[8]) for each in cutouts),
    )
