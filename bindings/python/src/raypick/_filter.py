from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from numpy.typing import ArrayLike

from . import _arrays, _native

if TYPE_CHECKING:
    from ._native import PackedFilter

Cull = Literal["back", "front"]

CULL_FLAGS = {None: 0, "back": _native.CULL_BACK, "front": _native.CULL_FRONT}


class Filter:
    """What a query leaves out. That is not hit, is not selected and hides nothing.

    Each row A, B, C, D of `clip` keeps the side where Ax + By + Cz + D >= 0. Objects in
    `blocking_layers` hide what is behind them but are never returned; those in `priority_layers`
    count as nearer than all others. With `cutouts=False`, alpha masks are solid. With `cap`,
    the cut that a clip plane makes in a solid is a surface.
    """

    def __init__(
        self,
        *,
        cull: Cull | None = None,
        clip: ArrayLike = (),
        ignore: Iterable[int] = (),
        layers: int = 0xFFFFFFFF,
        blocking_layers: int = 0,
        priority_layers: int = 0,
        cutouts: bool = True,
        cap: bool = False,
    ) -> None:
        planes = _arrays.planes("clip", clip)
        if len(planes) > _native.MAX_CLIP_PLANES:
            raise ValueError(
                f"at most {_native.MAX_CLIP_PLANES} planes can clip, not {len(planes)}"
            )
        if layers == 0:
            raise ValueError("layers is 0, which would leave out everything")
        self._ignore = tuple(ignore)
        self._planes = planes.tobytes()
        self._masks = (
            _arrays.choose("cull", cull, CULL_FLAGS)
            | (0 if cutouts else _native.IGNORE_CUTOUTS)
            | (_native.CAP if cap else 0),
            _arrays.layer_bits("layers", layers),
            _arrays.layer_bits("blocking_layers", blocking_layers),
            _arrays.layer_bits("priority_layers", priority_layers),
        )

    def _pack(self, ignored_ids: bytes) -> PackedFilter:
        return (*self._masks, ignored_ids, self._planes)
