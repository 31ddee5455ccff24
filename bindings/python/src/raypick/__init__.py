"""What is under the cursor in a 3D scene: exact picking, snapping and selection on NumPy arrays."""

from . import _native
from ._camera import Camera, Projected, Rays
from ._drag import Drag, Motion
from ._filter import Filter
from ._geometry import Geometry, Heightfield, Shape
from ._gizmo import Gizmo, GizmoVertices, Handle
from ._hits import Feature, Hit, Hits, Kind
from ._mesh import Mesh
from ._model import Animation, LoadError, LoadWarning, Model, Node, Object, load
from ._picking import Image
from ._pointers import Event, EventKind, Pointers
from ._regions import Region, Volume
from ._scene import Scene
from ._selection import Selection
from ._snapping import Snapping
from ._solids import Loop, Outline
from ._space import Contact
from ._splats import Splats

__version__ = _native.version

__all__ = [
    "Animation",
    "Camera",
    "Contact",
    "Drag",
    "Event",
    "EventKind",
    "Feature",
    "Filter",
    "Geometry",
    "Gizmo",
    "GizmoVertices",
    "Handle",
    "Heightfield",
    "Hit",
    "Hits",
    "Image",
    "Kind",
    "LoadError",
    "LoadWarning",
    "Loop",
    "Mesh",
    "Model",
    "Motion",
    "Node",
    "Object",
    "Outline",
    "Pointers",
    "Projected",
    "Rays",
    "Region",
    "Scene",
    "Selection",
    "Shape",
    "Snapping",
    "Splats",
    "Volume",
    "load",
]
