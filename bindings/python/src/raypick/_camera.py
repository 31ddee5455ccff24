"""From window points to rays and back."""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Doubles, Mask
from ._distortion import COEFFICIENT_COUNTS, Distortion

if TYPE_CHECKING:
    from ._native import PackedCamera

Depth = Literal["gl", "zero-to-one", "reversed"]

_DEPTHS = {
    "gl": _native.DEPTH_MINUS_ONE_TO_ONE,
    "zero-to-one": _native.DEPTH_ZERO_TO_ONE,
    "reversed": _native.DEPTH_ZERO_TO_ONE | _native.REVERSED_DEPTH,
}

_NUDGE = 1e-3  # pixels, for a derivative


class Rays(NamedTuple):
    """Unit rays, from the near plane at `t_min` to the far plane at `t_max`."""

    origins: Doubles
    directions: Doubles
    t_min: Doubles
    t_max: Doubles


class Projected(NamedTuple):
    points: Doubles
    """Window coordinates; NaN at or behind the eye, or where a distortion folds back."""
    distance: Doubles
    in_view: Mask
    """In the viewport, and between near and far. It may still be hidden."""
    world_per_pixel: Doubles
    """The world units that one window unit spans there, vertically; NaN at or behind the eye."""


class Camera:
    """A renderer's matrices, and how it reads them.

    Window coordinates start at the top-left corner; pixel (i, j) has its centre at
    (i + 0.5, j + 0.5). `size` and `viewport` (x, y, width, height) are in framebuffer pixels, of
    which `pixel_ratio` make one window unit.
    """

    # With distortion, `_packed` is the pinhole whose window holds the undistorted image.
    _distortion: Distortion | None = None

    def __init__(
        self,
        view: ArrayLike,
        projection: ArrayLike,
        size: tuple[int, int],
        *,
        depth: Depth,
        y_down: bool = False,
        viewport: ArrayLike | None = None,
        pixel_ratio: float = 1,
    ) -> None:
        self._view = _arrays.affine("view", view)
        self._projection = _arrays.matrix("projection", projection)
        self._size = _window_size(size)
        if not 0 < pixel_ratio < math.inf:
            raise ValueError(f"pixel_ratio must be above 0, not {pixel_ratio}")
        x, y, width, height = _viewport(self._size, viewport)
        self._packed: PackedCamera = (
            _arrays.choose("depth", depth, _DEPTHS) | (_native.Y_DOWN if y_down else 0),
            _arrays.pack_affine(self._view),
            _arrays.pack_matrices(self._projection),
            x,
            y,
            width,
            height,
            float(pixel_ratio),
        )
        self.rays(((x + width / 2) / pixel_ratio, (y + height / 2) / pixel_ratio))  # a check

    @classmethod
    def look_at(
        cls,
        eye: ArrayLike,
        target: ArrayLike = (0, 0, 0),
        up: ArrayLike = (0, 1, 0),
        *,
        size: tuple[int, int] = (800, 600),
        fov: float = 45,
        ortho: float | None = None,
        near: float | None = None,
        far: float | None = None,
        left_handed: bool = False,
        viewport: ArrayLike | None = None,
    ) -> Camera:
        """`fov` in degrees, or `ortho` in world units, spans the viewport's height."""
        start = _arrays.vector("eye", eye, 3)
        end = _arrays.vector("target", target, 3)
        upward = _arrays.vector("up", up, 3)
        reach = math.hypot(*(end - start))
        if reach == 0:
            raise ValueError(f"the eye is at the target, {start.tolist()}")
        if math.hypot(*np.cross((end - start) / reach, upward)) <= 1e-12 * math.hypot(*upward):
            raise ValueError(f"up, {upward.tolist()}, is parallel to the line of sight")
        if ortho is None:
            if not 0 < fov < 180:
                raise ValueError(f"fov must be above 0 and below 180 degrees, not {fov}")
            span, (near, far) = math.radians(fov), _perspective_range(near, far, reach)
        else:
            near = 0 if near is None else near
            far = near + 1e6 * max(reach, ortho) if far is None or far == math.inf else far
            if not (ortho > 0 and near < far):
                raise ValueError(f"need ortho > 0 and near < far, not {ortho}, {near} and {far}")
            span = ortho
        convention = _DEPTHS["gl"] | (_native.LEFT_HANDED if left_handed else 0)
        _, _, width, height = _viewport(_window_size(size), viewport)
        view = _native.look_at(*start, *end, *upward, convention)
        lens = _native.lens(ortho is not None, span, width / height, near, far, convention)
        matrices = _arrays.unpack_matrix(view), _arrays.unpack_matrix(lens)
        return cls(*matrices, size, depth="gl", viewport=viewport)

    @classmethod
    def from_vtk(cls, source: Any) -> Camera:  # noqa: ANN401
        """The present view of a vtkRenderer in its window, or of a PyVista Plotter.

        VTK counts y from the bottom: its display point (x, y) is (x, height - y) here.
        """
        renderer = getattr(source, "renderer", source)
        if not hasattr(renderer, "GetActiveCamera"):
            raise TypeError(f"expected a vtkRenderer or a Plotter, not {type(source).__name__}")
        window = renderer.GetRenderWindow()
        if window is None or min(window.GetSize()) < 1:
            raise ValueError("the renderer must be in a render window that has a size")
        camera = renderer.GetActiveCamera()
        matrices = (
            camera.GetModelViewTransformMatrix(),
            camera.GetProjectionTransformMatrix(renderer.GetTiledAspectRatio(), -1, 1),
        )
        view, projection = (
            [[matrix.GetElement(row, column) for column in range(4)] for row in range(4)]
            for matrix in matrices
        )
        size = window.GetSize()
        (left, bottom), (width, height) = renderer.GetOrigin(), renderer.GetSize()
        viewport = left, size[1] - bottom - height, width, height
        return cls(view, projection, size, depth="gl", viewport=viewport)

    @classmethod
    def from_opencv(
        cls,
        intrinsics: ArrayLike,
        size: tuple[int, int],
        rotation: ArrayLike = (0, 0, 0),
        translation: ArrayLike = (0, 0, 0),
        *,
        distortion: ArrayLike | None = None,
        near: float = 1e-6,
        far: float | None = None,
    ) -> Camera:
        """The 3x3 camera matrix, and the pose from world to camera as solvePnP gives it.

        `rotation` is a 3x3 matrix or a Rodrigues vector. OpenCV puts pixel centres on whole
        numbers: its image point (u, v) is (u + 0.5, v + 0.5) here. `distortion` is OpenCV's k1, k2,
        p1, p2, and perhaps k3, k4 to k6, s1 to s4 and the two tilts.
        """
        k = _arrays.rows("intrinsics", intrinsics, 3)
        _arrays.check_shape("intrinsics", k, 3, 3)
        if k[2].tolist() != [0, 0, 1]:
            raise ValueError(f"the last row of intrinsics must be 0, 0, 1, not {k[2].tolist()}")
        size = _window_size(size)
        near, far = _perspective_range(near, far, 1)
        view = np.eye(4)
        view[:3, :3] = _rotation_matrix(rotation)
        view[:3, 3] = _arrays.vector("translation", np.ravel(translation), 3)
        to_window = k + np.outer((0.5, 0.5, 0), k[2])
        camera = cls(
            view, _pinhole(to_window, size, near, far), size, depth="reversed", y_down=True
        )
        coefficients = _coefficients(distortion)
        if coefficients.any():
            camera._distortion = lens = Distortion(coefficients, to_window, size)
            wider = _pinhole(lens.to_pinhole, lens.pinhole_size, near, far)
            camera._packed = Camera(
                view, wider, lens.pinhole_size, depth="reversed", y_down=True
            )._packed
        return camera

    @property
    def view(self) -> Doubles:
        return self._view

    @property
    def projection(self) -> Doubles:
        return self._projection

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    def pixel_centres(self) -> Doubles:
        """The window point of every framebuffer pixel, with shape (height, width, 2)."""
        return self._centres_of(slice(None))

    def _centres_of(self, rows: slice) -> Doubles:
        x, y = ((np.arange(length) + 0.5) / self._packed[-1] for length in self._size)
        return np.stack(np.meshgrid(x, y[rows], copy=False), axis=-1)

    def rays(self, points: ArrayLike) -> Rays:
        """The rays through window points of shape (..., 2), in the viewport or not.

        A ray is NaN where a distorted lens lets none arrive.
        """
        window = _arrays.rows("points", points, 2)
        if self._distortion is None:
            rays = self._pinhole_rays(window)
        else:
            straight = self._distortion.undistort(window)
            rays = self._pinhole_rays(np.nan_to_num(straight))
            rays[np.isnan(straight[..., 0])] = np.nan
        return Rays(rays[..., :3], rays[..., 3:6], rays[..., 6], rays[..., 7])

    def _pinhole_rays(self, window: Doubles) -> Doubles:
        flat = np.frombuffer(_native.rays(self._packed, window.tobytes()), np.float64)
        return flat.reshape(*window.shape[:-1], 8)

    def project(self, points: ArrayLike) -> Projected:
        """Where world points of shape (..., 3) are drawn."""
        world = _arrays.rows("points", points, 3)
        flat = np.frombuffer(_native.project(self._packed, world.tobytes()), np.float64)
        drawn = flat.reshape(*world.shape[:-1], 5)
        window, in_view, world_per_pixel = drawn[..., :2], drawn[..., 3] != 0, drawn[..., 4]
        if self._distortion is not None:
            nudged = self._distortion.distort(window + np.array([0, _NUDGE]))
            window = self._distortion.distort(window)
            in_view = in_view & self._distortion.in_window(window)
            world_per_pixel = world_per_pixel * _NUDGE / np.abs(nudged - window)[..., 1]
        return Projected(window, drawn[..., 2], in_view, world_per_pixel)

    def __repr__(self) -> str:
        return f"<Camera {self._size[0]}x{self._size[1]}>"


def check_camera(camera: Camera) -> None:
    _arrays.check_type("camera", camera, Camera)


def pinhole_cursor(camera: Camera, point: ArrayLike) -> tuple[float, float] | None:
    """None outside a distorted photograph."""
    check_camera(camera)
    window = _arrays.vector("point", point, 2)
    x, y = (window if camera._distortion is None else camera._distortion.cursors(window)).tolist()
    return None if math.isnan(x) else (x, y)


def packed_pinhole(camera: Camera) -> PackedCamera:
    check_camera(camera)
    if camera._distortion is not None:
        raise ValueError("pointers, drags and gizmos need a camera with no distortion")
    return camera._packed


def _pinhole(to_window: Doubles, size: tuple[int, int], near: float, far: float) -> Doubles:
    projection = np.zeros((4, 4))
    projection[:2, :3] = to_window[:2] * [[2 / size[0]], [2 / size[1]]] - to_window[2]
    projection[2, 2:] = -near / (far - near), near / (1 - near / far)
    projection[3, 2] = 1
    return projection


def _coefficients(distortion: ArrayLike | None) -> Doubles:
    flat = _arrays.numbers("distortion", () if distortion is None else distortion).ravel()
    if len(flat) not in (0, *COEFFICIENT_COUNTS):
        raise ValueError(f"distortion must have 4, 5, 8, 12 or 14 coefficients, not {len(flat)}")
    return _arrays.vector("distortion", flat, len(flat)) if len(flat) else np.zeros(0)


def _window_size(size: tuple[int, int]) -> tuple[int, int]:
    if len(size) != 2 or min(map(operator.index, size)) < 1:
        raise ValueError(f"size must be a width and a height of at least 1, not {size}")
    return int(size[0]), int(size[1])


def _viewport(size: tuple[int, int], viewport: ArrayLike | None) -> list[float]:
    values = _arrays.vector("viewport", (0, 0, *size) if viewport is None else viewport, 4)
    if values[2:].min() <= 0:
        raise ValueError(f"the viewport {values.tolist()} needs a width and a height above 0")
    return [float(value) for value in values]


def _perspective_range(near: float | None, far: float | None, reach: float) -> tuple[float, float]:
    far = math.inf if far is None else far
    near = 1e-4 * min(reach, far) if near is None else near
    if not 0 < near < far:
        raise ValueError(f"a perspective needs 0 < near < far, not {near} and {far}")
    return near, far


def _rotation_matrix(rotation: ArrayLike) -> Doubles:
    if np.shape(rotation) == (3, 3):
        return _arrays.rows("rotation", rotation, 3)
    axis = _arrays.vector("rotation", np.ravel(rotation), 3)
    angle = math.hypot(*axis)
    cross = np.cross(np.eye(3), axis / (angle or 1))
    turn: Doubles = math.sin(angle) * cross + (1 - math.cos(angle)) * (cross @ cross)
    return np.eye(3) + turn
