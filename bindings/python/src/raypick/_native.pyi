from typing import NewType

from typing_extensions import TypeAlias

GeometryHandle = NewType("GeometryHandle", object)
ModelHandle = NewType("ModelHandle", object)
SceneHandle = NewType("SceneHandle", object)

# Convention, view, projection, the viewport, and the pixel ratio.
PackedCamera: TypeAlias = tuple[int, bytes, bytes, float, float, float, float, float]
# Flags, layers, blocking layers, priority layers, ids to ignore, and clip planes.
PackedFilter: TypeAlias = tuple[int, int, int, int, bytes, bytes]
# Name, transform, and a part for each of triangles, lines and points.
_Object: TypeAlias = tuple[str, bytes, tuple[int, int, int], bool]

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
SNAP_VERTICES: int
SNAP_MIDPOINTS: int
SNAP_EDGES: int
SNAP_CREASES_ONLY: int
SELECT_ENCLOSED: int
SELECT_VISIBLE: int
MAX_CLIP_PLANES: int
MAX_PRIMITIVES: int
HIT_NONE: int
HIT_FACE: int
HIT_VERTEX: int
HIT_MIDPOINT: int
HIT_EDGE: int
HIT_LINE: int
HIT_POINT: int

# The kinds of query.
QUERY_PICK: int
QUERY_SNAP: int
QUERY_CAST: int
QUERY_CAST_ANY: int
QUERY_NEAREST: int

def record_layout() -> tuple[int, list[tuple[str, str, int, int]]]:
    """A hit's size in bytes, and each field's name, `struct` format, length and offset."""

def look_at(*eye_target_up_convention: float) -> bytes: ...
def lens(
    orthographic: bool, span: float, aspect: float, near: float, far: float, convention: int, /
) -> bytes: ...
def rays(camera: PackedCamera, points: bytes, /) -> bytearray: ...
def project(camera: PackedCamera, points: bytes, /) -> bytearray: ...
def create_mesh(
    positions: bytes, indices: bytes, faces: bytes, topology: int, fast: bool, /
) -> GeometryHandle: ...
def create_heightfield(heights: bytes, rows: int, columns: int, /) -> GeometryHandle: ...
def create_shape(kind: int, x: float, y: float, z: float, radius: float, /) -> GeometryHandle: ...
def update_geometry(geometry: GeometryHandle, values: bytes, /) -> None: ...

# A string says why the file cannot be used.
def load_model(
    name: bytes, data: bytes | None, animation: str | None, number: int, seconds: float, /
) -> ModelHandle | str: ...

# Format, bounds, the count of parts, objects, animations, and warnings.
def describe_model(
    model: ModelHandle, /
) -> tuple[str, bytes, int, list[_Object], list[tuple[str, float]], list[str]]: ...

# The geometry, its topology, and its counts of vertices, primitives and faces.
def create_part(
    model: ModelHandle, part: int, fast: bool, /
) -> tuple[GeometryHandle, int, int, int, int]: ...

# Positions, indices, faces, vertex numbers, and the first vertex's number.
def copy_part(
    model: ModelHandle, part: int, /
) -> tuple[bytes, bytes | None, bytes | None, bytes | None, int]: ...
def create_scene() -> SceneHandle: ...
def add_object(
    scene: SceneHandle,
    geometry: GeometryHandle,
    number: int,
    transform: bytes,
    flags: int,
    layers: int,
    pixel_size: float,
    /,
) -> int: ...
def remove_object(scene: SceneHandle, object_id: int, /) -> None: ...
def hide_object(scene: SceneHandle, object_id: int, hidden: bool, /) -> None: ...
def move_objects(scene: SceneHandle, ids: bytes, transforms: bytes, /) -> None: ...
def build_index(scene: SceneHandle, /) -> None: ...
def query(
    scene: SceneHandle,
    kind: int,
    camera: PackedCamera | None,
    rows: bytes,
    packed_filter: PackedFilter,
    /,
    *snap_flags_radius_crease: float,
) -> bytearray: ...
def query_all(
    scene: SceneHandle,
    kind: int,
    camera: PackedCamera | None,
    row: bytes,
    packed_filter: PackedFilter,
    /,
) -> bytearray: ...

# A bit set for each id.
def select_region(
    scene: SceneHandle,
    camera: PackedCamera,
    kind: int,
    points: bytes,
    radius: float,
    element: int,
    flags: int,
    packed_filter: PackedFilter,
    /,
) -> dict[int, bytes]: ...
