"""Model files."""

from __future__ import annotations

import math
import operator
import os
import warnings
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from . import _arrays, _native
from ._arrays import Doubles
from ._geometry import Geometry, Layout, Tables
from ._mesh import CORNERS, Mesh
from ._splats import Splats

if TYPE_CHECKING:
    from ._native import ModelHandle

_IDENTITY = _arrays.frozen(np.eye(4))


class LoadError(ValueError):
    """A file that cannot be used. The message is "FILE:LINE: cause"."""


class LoadWarning(UserWarning):
    """Something in a file was skipped."""


@dataclass(frozen=True, eq=False)
class Object:
    """Geometry with a name and a place."""

    name: str
    transform: Doubles
    parts: tuple[Geometry, ...]
    """One, or none for a group. A file's object may have triangles, lines and points, in order."""
    hidden: bool = False
    """Whether its file hides it, so that it starts hidden; or in a scene, whether it is hidden."""
    local: Doubles = field(default_factory=lambda: _IDENTITY, repr=False)
    """In a model, its place relative to its node."""

    @property
    def mesh(self) -> Mesh:
        """Its first part."""
        if not self.parts:
            raise TypeError("the object is a group, not a Mesh")
        if not isinstance(self.parts[0], Mesh):
            raise TypeError(f"the object is a {type(self.parts[0]).__name__}, not a Mesh")
        return self.parts[0]


@dataclass(frozen=True, eq=False)
class Node:
    """A node of a file's tree. Nodes count depth first."""

    name: str
    parent: int | None
    transform: Doubles
    """Relative to its parent."""
    hidden: bool
    objects: range
    """Those of the model's that hang from it directly."""


class Animation(NamedTuple):
    name: str
    seconds: float


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """What one file holds. Instances share their meshes."""

    format: str
    objects: tuple[Object, ...]
    bounds: Doubles
    """The least and the greatest corner, with shape (2, 3)."""
    animations: tuple[Animation, ...]
    nodes: tuple[Node, ...] = ()

    def __repr__(self) -> str:
        return f"<Model: {self.format}, {len(self.objects)} objects>"


def load(
    path: str | os.PathLike[str],
    *,
    data: bytes | None = None,
    time: float | None = None,
    animation: str | int | None = None,
    fast: bool = False,
    splats: bool = False,
) -> Model:
    """Reads a mesh or a point cloud. Some formats, such as glTF, need a library at build time.

    With `data`, that is read and `path` only names it. `time`, in seconds, poses the model by
    `animation`, a name or a number, or else by its first. `fast` is as for `Mesh`. With `splats`,
    a file of Gaussian splats gives `Splats`, and not a point cloud.
    """
    if data is None:
        os.stat(path)  # raises the usual FileNotFoundError
    if not math.isfinite(time or 0):
        raise ValueError(f"time must be finite, not {time}")
    wanted = 0 if animation is None and time is not None else animation
    model = _native.load_model(
        os.fsencode(path),
        None if data is None else data if type(data) is bytes else memoryview(data).tobytes(),
        wanted if isinstance(wanted, str) else None,
        -1 if wanted is None or isinstance(wanted, str) else operator.index(wanted),
        time or 0,
        splats,
    )
    if isinstance(model, str):
        raise LoadError(model)

    described = _native.describe_model(model)
    file_format, bounds, part_count, objects, nodes, animations, skipped = described
    names = [name for name, _ in animations]
    if animation is not None and animation not in [*names, *range(len(names))]:
        raise ValueError(f"{path} has no animation {animation!r}; it has {names or 'none'}")
    for message in skipped:
        warnings.warn(message, LoadWarning, stacklevel=2)
    copies: dict[bytes, bytes] = {}
    meshes = [_part(model, part, fast, copies) for part in range(part_count)]
    return Model(
        file_format,
        tuple(
            Object(
                name,
                _arrays.unpack_matrix(matrix),
                tuple(meshes[i] for i in parts if i < part_count),
                hidden,
                _arrays.unpack_matrix(local),
            )
            for name, matrix, parts, hidden, local in objects
        ),
        np.frombuffer(bounds, np.float64).reshape(2, 3),
        tuple(Animation(*each) for each in animations),
        tuple(
            Node(
                name,
                None if parent < 0 else parent,
                _arrays.unpack_matrix(matrix),
                hidden,
                range(first, first + count),
            )
            for name, parent, matrix, hidden, first, count in nodes
        ),
    )


def _part(model: ModelHandle, part: int, fast: bool, copies: dict[bytes, bytes]) -> Geometry:
    handle, topology, vertices, primitives, faces, is_splats = _native.create_part(
        model, part, fast
    )
    layout = Layout(
        vertices,
        faces,
        primitives,
        CORNERS[topology],
        lambda: Tables(*_native.copy_part(model, part, copies)),
    )
    if is_splats:
        return Splats._loaded(handle, layout, lambda: _native.copy_splats(model, part))
    return Mesh._loaded(handle, layout, topology, fast)
