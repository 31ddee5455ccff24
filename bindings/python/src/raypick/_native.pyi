from typing import Any, NewType

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeAlias

DragHandle = NewType("DragHandle", object)
GeometryHandle = NewType("GeometryHandle", object)
ModelHandle = NewType("ModelHandle", object)
PointersHandle = NewType("PointersHandle", object)
SceneHandle = NewType("SceneHandle", object)

Octets: TypeAlias = NDArray[np.uint8]
_Pair: TypeAlias = tuple[float, float]
_Triple: TypeAlias = tuple[float, float, float]

# Convention, view, projection, the viewport, and the pixel ratio.
PackedCamera: TypeAlias = tuple[int, bytes, bytes, float, float, float, float, float]
# Flags, layers, blocking layers, priority layers, ids to ignore, and clip planes.
PackedFilter: TypeAlias = tuple[int, int, int, int, bytes, bytes]
# Flags, handles, highlight, transform, length and tolerance.
PackedGizmo: TypeAlias = tuple[int, int, int, bytes, float, float]
# Kind, pointer, point, seconds and button.
PackedInput: TypeAlias = tuple[int, int, _Pair, float, int]
# Kind, points and radius.
PackedRegion: TypeAlias = tuple[int, bytes, float]
# Count, image width, whether an invalid row is a miss, and each column's data, item size and width.
PackedRows: TypeAlias = tuple[int, int, bool, tuple[tuple[bytes | NDArray[Any], int, int], ...]]
# Flags, radius, crease angle, and where a perpendicular starts.
PackedSnap: TypeAlias = tuple[int, float, float, _Triple]
# Kind, two points, radius, transform and planes.
PackedVolume: TypeAlias = tuple[int, _Triple, _Triple, float, bytes, bytes]
# Its ids, those of the others, and the offset.
PackedBody: TypeAlias = tuple[bytes, bytes, _Triple]
# Id, whether it is solid, length, area, and each loop's points, closedness, length and primitives.
PackedOutline: TypeAlias = tuple[int, bool, float, float, list[tuple[bytes, bool, float, bytes]]]
# Scene, element, flags, crease angle and filter.
SelectJob: TypeAlias = tuple[SceneHandle, int, int, float, PackedFilter]
# First triangle, triangle count, width, height, the two wraps, cutoff, UVs and alpha.
Cutout: TypeAlias = tuple[int, int, int, int, int, int, float, bytes, bytes]
# Indices, faces, vertex numbers, the first vertex's number, and cutouts.
_Tables: TypeAlias = tuple[bytes | None, bytes | None, bytes | None, int, tuple[Cutout, ...]]
# Name, transform, a part for each of triangles, lines and points, hidden, and local transform.
_Object: TypeAlias = tuple[str, bytes, tuple[int, int, int], bool, bytes]
# Name, parent or -1, transform, hidden, first object and object count.
_Node: TypeAlias = tuple[str, int, bytes, bool, int, int]

version: str

# The RP_ constants of the C headers.
DEPTH_MINUS_ONE_TO_ONE: int
DEPTH_ZERO_TO_ONE: int
REVERSED_DEPTH: int
Y_DOWN: int
LEFT_HANDED: int
CULL_BACK: int
CULL_FRONT: int
IGNORE_CUTOUTS: int
CAP: int
SNAP_VERTICES: int
SNAP_MIDPOINTS: int
SNAP_EDGES: int
SNAP_CREASES_ONLY: int
SNAP_FEATURES: int
SNAP_CENTERS: int
SNAP_INTERSECTIONS: int
SNAP_PERPENDICULARS: int
SELECT_ENCLOSED: int
SELECT_VISIBLE: int
SELECT_CREASES_ONLY: int
SELECT_AS_DRAWN: int
GIZMO_LOCAL: int
GIZMO_NO_SHEAR: int
LIFT_EVENTS: int
CYCLE_CLICKS: int
ALIGN_TO_NORMAL: int
STEP_ON_GRID: int
COLLIDE: int
MAX_CLIP_PLANES: int
MAX_PRIMITIVES: int
HIT_NONE: int
HIT_FACE: int
HIT_VERTEX: int
HIT_MIDPOINT: int
HIT_EDGE: int
HIT_LINE: int
HIT_POINT: int
HIT_CENTER: int
HIT_INTERSECTION: int
HIT_PERPENDICULAR: int
HIT_CAP: int
HIT_SPLAT: int

# The kinds of query.
QUERY_PICK: int
QUERY_SNAP: int
QUERY_CAST: int
QUERY_CAST_ANY: int
QUERY_CAST_BALL: int
QUERY_NEAREST: int
QUERY_CONTAINS: int
QUERY_SIGNED_DISTANCE: int
QUERY_TOUCH: int
QUERY_GAP: int
QUERY_SLIDE: int

def record_layout() -> tuple[int, list[tuple[str, str, int, int]]]:
    """A hit's size in bytes, and each field's name, `struct` format, length and offset."""

def look_at(*eye_target_up_convention: float) -> bytes: ...
def lens(
    orthographic: bool, span: float, aspect: float, near: float, far: float, convention: int, /
) -> bytes: ...
def rays(camera: PackedCamera, points: bytes, /) -> bytearray: ...
def project(camera: PackedCamera, points: bytes, /) -> bytearray: ...
def distort(model: bytes, points: bytes, inverse: bool, stop_at_fold: bool, /) -> Octets: ...
def create_mesh(
    positions: bytes, tables: _Tables, topology: int, fast: bool, /
) -> GeometryHandle: ...
def replace_mesh(geometry: GeometryHandle, mesh: tuple[bytes, _Tables, int, bool], /) -> None: ...

# The tables are deviations, rotations, opacities, vertex numbers and the first vertex's number.
def create_splats(
    centres: bytes, tables: tuple[bytes, bytes, bytes, bytes | None, int], /
) -> GeometryHandle: ...
def create_heightfield(heights: bytes, rows: int, columns: int, /) -> GeometryHandle: ...
def create_shape(kind: int, x: float, y: float, z: float, radius: float, /) -> GeometryHandle: ...
def update_geometry(geometry: GeometryHandle, values: bytes, /) -> None: ...
def update_vertices(geometry: GeometryHandle, values: bytes, vertices: bytes, /) -> None: ...
def copy_values(geometry: GeometryHandle, /) -> bytes: ...

# A string says why the file cannot be used.
def load_model(
    name: bytes,
    data: bytes | None,
    animation: str | None,
    number: int,
    seconds: float,
    splats: bool,
    /,
) -> ModelHandle | str: ...

# Format, bounds, the count of parts, objects, nodes, animations, and warnings.
def describe_model(
    model: ModelHandle, /
) -> tuple[str, bytes, int, list[_Object], list[_Node], list[tuple[str, float]], list[str]]: ...

# The geometry, its topology, the counts of vertices, primitives and faces, and if it is splats.
def create_part(
    model: ModelHandle, part: int, fast: bool, /
) -> tuple[GeometryHandle, int, int, int, int, bool]: ...
def copy_part(model: ModelHandle, part: int, copies: dict[bytes, bytes], /) -> _Tables: ...
def copy_splats(model: ModelHandle, part: int, /) -> tuple[bytes, bytes, bytes]: ...
def create_scene() -> SceneHandle: ...
def add_object(
    scene: SceneHandle,
    geometry: GeometryHandle | None,
    number: int,
    transform: bytes,
    flags: int,
    layers: int,
    pixel_size: float,
    world_size: float,
    parent: int,
    /,
) -> int: ...
def remove_object(scene: SceneHandle, object_id: int, /) -> None: ...
def hide_object(scene: SceneHandle, object_id: int, hidden: bool, /) -> None: ...
def move_objects(scene: SceneHandle, ids: bytes, transforms: bytes, /) -> None: ...
def build_index(scene: SceneHandle, /) -> None: ...
def should_build(scene: SceneHandle, waiting_queries: float, /) -> bool: ...
def add_edge_tables(scene: SceneHandle, /) -> None: ...
def set_parent(scene: SceneHandle, object_id: int, parent: int, keep_in_world: bool, /) -> None: ...

# Local and world transforms, the parent's id, and whether it is hidden: itself, and at all.
def read_object(scene: SceneHandle, object_id: int, /) -> tuple[bytes, bytes, int, bool, bool]: ...
def object_bounds(scene: SceneHandle, object_id: int, /) -> bytes: ...
def lift_object(scene: SceneHandle, object_id: int, level: int, /) -> int: ...
def objects_below(scene: SceneHandle, group: int, children: bool, /) -> bytes: ...
def query(
    scene: SceneHandle,
    kind: int,
    rows: PackedRows,
    record_words: bytes,
    packed_filter: PackedFilter,
    camera: PackedCamera | None,
    snap: PackedSnap | None,
    /,
) -> Octets: ...

# The records, and how many each row has.
def query_all(
    scene: SceneHandle,
    kind: int,
    rows: PackedRows,
    record_words: bytes,
    packed_filter: PackedFilter,
    camera: PackedCamera | None,
    snap: None,
    /,
) -> tuple[Octets, Octets]: ...

# The hit's record, and the feature's ends, length, point, radius and other id.
def snap_feature(
    scene: SceneHandle,
    camera: PackedCamera,
    point: _Pair,
    snap: PackedSnap,
    packed_filter: PackedFilter,
    /,
) -> tuple[bytes, tuple[_Triple, _Triple], float, _Triple, float, int]: ...
def render(
    scene: SceneHandle, camera: PackedCamera, size: tuple[int, int], packed_filter: PackedFilter, /
) -> tuple[Octets, Octets, Octets]: ...

# A bit set for each id.
def select_regions(
    job: SelectJob, camera: PackedCamera, regions: tuple[PackedRegion, ...], /
) -> dict[int, bytes]: ...
def select_volume(job: SelectJob, volume: PackedVolume, /) -> dict[int, bytes]: ...
def select_touching(job: SelectJob, body: PackedBody, /) -> dict[int, bytes]: ...
def select_at(
    job: SelectJob, camera: PackedCamera, point: _Pair, snap: PackedSnap | None, /
) -> dict[int, bytes]: ...
def grow_selection(
    job: SelectJob, members: tuple[tuple[int, bytes], ...], growth: int, /
) -> dict[int, bytes]: ...
def is_solid(geometry: GeometryHandle, /) -> bool: ...
def solids_around(scene: SceneHandle, point: _Triple, packed_filter: PackedFilter, /) -> bytes: ...
def section(
    scene: SceneHandle, normal: _Triple, offset: float, packed_filter: PackedFilter, /
) -> list[PackedOutline]: ...
def find_borders(scene: SceneHandle, object_id: int, /) -> list[PackedOutline]: ...

# The hit's record, and the body's object, primitive, point and normal.
def find_contact(
    scene: SceneHandle,
    kind: int,
    body: PackedBody,
    reach: float,
    by: _Triple,
    packed_filter: PackedFilter,
    /,
) -> tuple[bytes, int, int, _Triple, _Triple]: ...
def gizmo_vertices(gizmo: PackedGizmo, camera: PackedCamera, triangles: bool, /) -> bytearray: ...
def pick_gizmo(gizmo: PackedGizmo, camera: PackedCamera, point: _Pair, /) -> int: ...
def create_pointers(scene: SceneHandle, /) -> PointersHandle: ...
def feed_pointers(
    pointers: PointersHandle,
    camera: PackedCamera | None,
    report: PackedInput | None,
    flags: int,
    level: int,
    drag_distance: float,
    double_click_seconds: float,
    packed_filter: PackedFilter,
    snap: PackedSnap | None,
    gizmo: PackedGizmo | None,
    /,
) -> None: ...

# Kind, id, handle, point, press point, pointer, button, and the hit's record.
def next_event(
    pointers: PointersHandle, /
) -> tuple[int, int, int, _Pair, _Pair, int, int, bytes] | None: ...
def create_drag(
    scene: SceneHandle,
    camera: PackedCamera,
    point: _Pair,
    ids: bytes,
    kind: int,
    axis: _Triple,
    grab: _Triple | None,
    pivot: _Triple | None,
    gizmo: PackedGizmo | None,
    handle: int,
    /,
) -> DragHandle: ...

# Transform, grab, offset, angle, scale, the target's id, and whether it is stuck.
def update_drag(
    drag: DragHandle,
    scene: SceneHandle,
    camera: PackedCamera,
    point: _Pair,
    flags: int,
    step: float,
    limit: float,
    snap: PackedSnap | None,
    packed_filter: PackedFilter,
    /,
) -> tuple[bytes, _Triple, _Triple, float, float, int, bool]: ...
def cancel_drag(drag: DragHandle, scene: SceneHandle, /) -> None: ...
