"""Times raypick beside Open3D's RaycastingScene, on the same mesh, queries and cores.

Each side is given its queries in the form that it takes, and both indexes are built beforehand.
They take turns, and the least time of each counts. To use fewer cores, run it under taskset.
"""

from __future__ import annotations

import argparse
import functools
import os
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import open3d
import raypick
from numpy.typing import NDArray

Array = NDArray[Any]

THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
TOLERANCE = 1e-4  # of the mesh's radius: Open3D works in float32
PEER_FIELDS = "t", "object", "primitive", "barycentric", "normal"  # all hits have no normal there


class Case(NamedTuple):
    name: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    agreement: Callable[[Any, Any], Array]
    """For each query, whether the two answers agree."""


def bumpy_torus(triangle_count: int) -> tuple[Array, Array]:
    """Closed, and not convex."""
    steps = round((triangle_count / 4) ** 0.5)
    u, v = np.mgrid[0 : 2 * steps, 0:steps] * np.array([1, 2]).reshape(2, 1, 1) * np.pi / steps
    tube = 0.3 + 0.03 * np.sin(17 * u) * np.sin(9 * v)
    ring = 0.7 + tube * np.cos(v)
    vertices = np.stack([ring * np.cos(u), ring * np.sin(u), tube * np.sin(v)], axis=-1)
    a = np.arange(u.size).reshape(u.shape)
    b, c, d = (np.roll(a, shift, (0, 1)) for shift in [(-1, 0), (-1, -1), (0, -1)])
    return vertices.reshape(-1, 3), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def largest_mesh(path: str) -> tuple[Array, Array]:
    """Scaled to fit round the origin, as the torus does."""
    mesh = max((each.mesh for each in raypick.load(path).objects), key=lambda m: len(m.indices))
    centred = mesh.vertices - (mesh.vertices.min(axis=0) + mesh.vertices.max(axis=0)) / 2
    return centred / np.abs(centred).max(), mesh.indices


def close(ours: Array, theirs: Array) -> Array:
    return np.asarray(np.isclose(ours, theirs, rtol=0, atol=TOLERANCE))


def cases(scene: raypick.Scene, peer: Any, side: int) -> Iterator[Case]:  # noqa: ANN401
    random, count = np.random.default_rng(1), side * side
    intrinsics = np.array([[1.3 * side, 0, side / 2], [0, 1.3 * side, side / 2], [0, 0, 1]])
    on_whole_numbers = intrinsics - np.outer((0.5, 0.5, 0), (0, 0, 1))
    camera = raypick.Camera.from_opencv(on_whole_numbers, (side, side), (0.9, 0.2, 0), (0, 0, 3))
    pose = open3d.core.Tensor(intrinsics), open3d.core.Tensor(camera.view.copy()), side, side

    scattered = random.normal(size=(count, 3))
    scattered *= 2 / np.linalg.norm(scattered, axis=1, keepdims=True)
    for name, vectors in [
        ("camera rays", camera.rays(camera.pixel_centres())[:2]),
        ("scattered rays", (scattered, random.uniform(-0.7, 0.7, (count, 3)) - scattered)),
    ]:
        yield from ray_cases(scene, peer, name, *(each.astype(np.float32) for each in vectors))

    yield Case(
        "Depth image",
        lambda: scene.render(camera),
        lambda: peer.cast_rays(peer.create_rays_pinhole(*pose), nthreads=THREADS),
        lambda ours, theirs: close(ours.depth, theirs["t_hit"].numpy()),
    )
    points = random.uniform(-1, 1, (count // 10, 3)).astype(np.float32)
    tensor = open3d.core.Tensor(points)
    yield Case(
        "`contains`",
        lambda: scene.contains(points),
        lambda: peer.compute_occupancy(tensor, nthreads=THREADS),
        lambda ours, theirs: np.asarray(ours == theirs.numpy()),
    )
    yield Case(
        "`signed_distance`",
        lambda: scene.signed_distance(points),
        lambda: peer.compute_signed_distance(tensor, nthreads=THREADS),
        lambda ours, theirs: close(ours, theirs.numpy()),
    )


def ray_cases(
    scene: raypick.Scene,
    peer: Any,  # noqa: ANN401
    name: str,
    origins: Array,
    directions: Array,
) -> Iterator[Case]:
    rays = open3d.core.Tensor(np.concatenate([origins, directions], axis=-1))
    for label, fields in (name, None), (f"{name}, Open3D's fields", PEER_FIELDS):
        yield Case(
            f"Nearest hits, {label}",
            functools.partial(scene.cast_many, origins, directions, fields=fields),
            lambda: peer.cast_rays(rays, nthreads=THREADS),
            lambda ours, theirs: close(ours.t, theirs["t_hit"].numpy()),
        )
        yield Case(
            f"All hits, {label}",
            functools.partial(
                scene.cast_all_many, origins, directions, fields=fields and fields[:-1]
            ),
            lambda: peer.list_intersections(rays, nthreads=THREADS),
            lambda ours, theirs: np.asarray(
                np.bincount(ours[1], minlength=origins.size // 3)
                == np.diff(theirs["ray_splits"].numpy())
            ),
        )


def seconds(call: Callable[[], object], clock: Callable[[], float]) -> float:
    start = clock()
    call()
    return clock() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("--model", help="a file whose largest mesh is closed; by default a bumpy torus")
    flag("--triangles", type=int, default=1_000_000, help="of the torus")
    flag("--side", type=int, default=1000, help="its square is the rays, and ten times the points")
    flag("--repeats", type=int, default=5)
    flag("--fast", action="store_true", help="use raypick's larger index")
    flag("--cpu-time", action="store_true", help="for a busy machine")
    given = parser.parse_args()
    clock = time.process_time if given.cpu_time else time.perf_counter

    vertices, triangles = largest_mesh(given.model) if given.model else bumpy_torus(given.triangles)
    vertices, triangles = vertices.astype(np.float32), triangles.astype(np.uint32)
    scene = raypick.Scene(raypick.Mesh(vertices, triangles, fast=given.fast))
    peer = open3d.t.geometry.RaycastingScene(nthreads=THREADS)
    peer.add_triangles(vertices, triangles)
    one_ray = np.ones((1, 6), np.float32)  # Open3D builds on its first query
    builds = seconds(scene.build_index, clock), seconds(lambda: peer.cast_rays(one_ray), clock)

    print(f"raypick {raypick.__version__} and Open3D {open3d.__version__}, on {THREADS} threads.")
    print(
        f"{len(triangles):,} triangles were indexed in {builds[0]:.3f} s and {builds[1]:.3f} s.\n"
    )
    print("| Query | Count | raypick, ns each | Open3D, ns each | Times as fast | Answers agree |")
    print("|---|--:|--:|--:|--:|--:|")
    for case in cases(scene, peer, given.side):
        agreed = case.agreement(case.ours(), case.theirs())
        turns = [
            (seconds(case.ours, clock), seconds(case.theirs, clock)) for _ in range(given.repeats)
        ]
        ours, theirs = np.min(turns, axis=0) * 1e9 / agreed.size
        figures = f"{ours:,.0f} | {theirs:,.0f} | {theirs / ours:.2f} | {agreed.mean():.3%}"
        print(f"| {case.name} | {agreed.size:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
