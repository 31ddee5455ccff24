"""Small scenes, and answers worked out without raypick."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest
import raypick

ROOT = Path(__file__).resolve().parents[3]
QUAD = [[0, 1, 2], [0, 2, 3]]


def square_corners(half, z):
    return np.array([[-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]], float)


def square(half, z):
    """One face, of two triangles, that faces +Z."""
    return raypick.Mesh(square_corners(half, z), QUAD, faces=[0, 0])


def cube(half=1):
    """Six faces, in the order of Shape.box. Vertex 4i + 2j + k is at the signs of (i, j, k)."""
    corners = half * (2 * np.mgrid[0:2, 0:2, 0:2].reshape(3, -1).T - 1.0)
    quads = np.array(
        [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    )
    return raypick.Mesh(corners, quads[:, QUAD].reshape(-1, 3), faces=np.arange(6).repeat(2))


def translation(x, y, z):
    matrix = np.eye(4)
    matrix[:3, 3] = x, y, z
    return matrix


def soup(random, count, size=0.4):
    """Corners of loose triangles round the origin, with shape (count, 3, 3)."""
    middles = random.uniform(-1, 1, (count, 1, 3))
    return (middles + random.uniform(-size, size, (count, 3, 3))).astype(np.float32)


def soup_scene(corners):
    return raypick.Scene(raypick.Mesh(corners.reshape(-1, 3)))


def crossings(corners, origins, directions):
    """The t of each ray at each triangle, or infinity: by solving for t and two weights."""
    a, b, c = corners.astype(float).transpose(1, 0, 2)
    columns = np.broadcast_arrays(-directions[:, None], (b - a)[None], (c - a)[None])
    solved = np.linalg.solve(np.stack(columns, axis=-1), (origins[:, None] - a)[..., None])
    t, u, v = np.moveaxis(solved[..., 0], -1, 0)
    return np.where((t >= 0) & (u >= 0) & (v >= 0) & (u + v <= 1), t, np.inf)


def brute_force(corners, origins, directions):
    """The nearest triangle of each ray, or -1, and its t."""
    t = crossings(corners, origins, directions)
    return np.where(np.isfinite(t.min(axis=1)), t.argmin(axis=1), -1), t.min(axis=1)


def gltf(arrays, **document):
    """Each array of floats is an accessor, in order."""
    arrays = [np.float32(each) for each in arrays]
    data = b"".join(each.tobytes() for each in arrays)
    accessors = [
        {
            "bufferView": 0,
            "byteOffset": sum(earlier.nbytes for earlier in arrays[:index]),
            "componentType": 5126,
            "count": len(each),
            "type": f"VEC{each.shape[1]}" if each.ndim > 1 else "SCALAR",
        }
        for index, each in enumerate(arrays)
    ]
    whole = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "buffers": [{"byteLength": len(data), "uri": data_uri(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": accessors,
    }
    return json.dumps({**whole, **document}).encode()


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def load_gltf(data, **options):
    try:
        return raypick.load("model.gltf", data=data, **options)
    except raypick.LoadError as error:
        if "install" in str(error):
            pytest.skip("built without Jansson")
        raise
