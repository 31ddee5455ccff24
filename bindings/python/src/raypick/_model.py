"""Model files."""

from __future__ import annotations

import math
import operator
import os
import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from . import _arrays, _native
from ._arrays import Doubles
from ._geometry import Geometry, Mesh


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
    """One; but a file's object may have triangles, lines and points, in that order."""
    hidden: bool = False
    """Whether its file hides it, so that it starts hidden in a scene."""

    @property
    def mesh(self) -> Mesh:
        """Its first part."""
        if not isinstance(self.parts[0], Mesh):
            raise TypeError(f"the object is a {type(self.parts[0]).__name__}, not a Mesh")
        return self.parts[0]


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

    def __repr__(self) -> str:
        return f"<Model: {self.format}, {len(self.objects)} objects>"


def load(
    path: str | os.PathLike[str],
    *,
    data: bytes | None = None,
    time: float | None = None,
    animation: str | int | None = None,
    fast: bool = False,
) -> Model:
    """Reads a mesh or a point cloud. Some formats, such as glTF, need a library at build time.

    With `data`, that is read and `path` only names it. `time`, in seconds, poses the model by
    `animation`, a name or a number, or else by its first. `fast` is as for `Mesh`.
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
    )
    if isinstance(model, str):
        raise LoadError(model)

    file_format, bounds, part_count, objects, animations, skipped = _native.describe_model(model)
    names = [name for name, _ in animations]
    if animation is not None and animation not in [*names, *range(len(names))]:
        raise ValueError(f"{path} has no animation {animation!r}; it has {names or 'none'}")
    for message in skipped:
        warnings.warn(message, LoadWarning, stacklevel=2)
    meshes = [Mesh._from_part(model, part, fast) for part in range(part_count)]
    return Model(
        file_format,
        tuple(
            Object(
                name,
                _arrays.unpack_matrix(matrix),
                tuple(meshes[i] for i in parts if i < part_count),
                hidden,
            )
            for name, matrix, parts, hidden in objects
        ),
        np.frombuffer(bounds, np.float64).reshape(2, 3),
        tuple(Animation(*each) for each in animations),
    )
