"""The format in which scenes and geometry are pickled.

A state is a dict of Python's own types, so it does not depend on NumPy's version. Arrays are bytes
of little-endian 32-bit words. A change that an older release would misread needs a new VERSION,
and every earlier one must still load: tests/data keeps a sample of each.
"""

from __future__ import annotations

import abc
import pickle
import sys
from typing import Any, TypeVar

import numpy as np

VERSION = 1

State = dict[str, Any]

_Words = TypeVar("_Words", bytes, "bytes | None")


class Stored(abc.ABC):
    """A subclass has `__module__ = "raypick"`, so that no pickle names a private module."""

    @abc.abstractmethod
    def _save(self) -> State: ...

    @abc.abstractmethod
    def _restore(self, state: State) -> None: ...

    def __getstate__(self) -> State:
        public = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return {"version": VERSION, "attributes": public, **self._save()}

    def __setstate__(self, state: State) -> None:
        noun, version = type(self).__name__, state.get("version")
        if version not in range(1, VERSION + 1):
            raise pickle.UnpicklingError(
                f"the {noun} is stored in version {version!r} of raypick's format, "
                f"and this release reads up to version {VERSION}"
            )
        try:
            self._restore(state)
            vars(self).update(state["attributes"])
        except (LookupError, TypeError, ValueError, OverflowError) as error:
            raise pickle.UnpicklingError(f"the stored {noun} is damaged: {error!r}") from error


def little_endian(words: _Words) -> _Words:
    """To or from the machine's order."""
    if words is None or sys.byteorder == "little":
        return words
    return np.frombuffer(words, np.uint32).byteswap().tobytes()
