"""Lifts a 2D mask, such as a segmentation of a photograph, onto the faces of a mesh.

It writes labels.npy: for each face 1 (in the mask), 0 (seen outside it) or -1 (not seen).
With no arguments, it lifts a disc onto a ball.
"""

from __future__ import annotations

import argparse

import numpy as np
import raypick
from numpy.typing import NDArray


def lift(
    scene: raypick.Scene, number: int, camera: raypick.Camera, mask: NDArray[np.bool_]
) -> NDArray[np.int8]:
    """Each pixel votes for the face of object `number` that it shows."""
    mesh, transform = scene[number].mesh, scene[number].transform
    image = scene.render(camera)
    shown = image.object == number
    votes = np.bincount(image.face[shown], minlength=mesh.face_count)
    in_favour = np.bincount(image.face[shown & mask], minlength=mesh.face_count)
    labels = np.where(votes > 0, 2 * in_favour > votes, -1).astype(np.int8)

    # A face smaller than a pixel may get no vote: it takes the pixel that its middle falls in.
    window = raypick.Region.rect((0, 0), camera.size)
    missed = scene.select(camera, window, "faces", visible=True).mask(number) & (votes == 0)
    triangles = np.flatnonzero(missed[mesh.faces])
    middles = mesh.vertices[mesh.indices[triangles]].mean(axis=1, dtype=np.float64)
    drawn = camera.project(middles @ transform[:3, :3].T + transform[:3, 3])
    columns, rows = drawn.points[drawn.in_view].astype(int).T
    labels[mesh.faces[triangles[drawn.in_view]]] = mask[rows, columns]
    return labels


def ball(steps: int = 100) -> raypick.Mesh:
    down, around = np.mgrid[0 : steps + 1, 0 : 2 * steps + 1] * np.pi / steps
    points = [np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)]
    grid = np.arange(down.size).reshape(down.shape)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    return raypick.Mesh(np.stack(points, axis=-1).reshape(-1, 3), triangles)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("--model", help="a model file")
    flag("--object", type=int, default=0, help="the one to label; the others only hide it")
    flag("--mask", help="a .npy file with shape (height, width)")
    flag("--intrinsics", type=float, nargs=4, metavar=("FX", "FY", "CX", "CY"))
    flag("--distortion", type=float, nargs="+", help="OpenCV's k1, k2, p1, p2 and so on")
    flag("--rotation", type=float, nargs=3, default=(0, 0, 0), help="solvePnP's rvec")
    flag("--translation", type=float, nargs=3, default=(0, 0, 4), help="solvePnP's tvec")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    scene = raypick.Scene(raypick.load(given.model) if given.model else ball())
    disc = np.hypot(*(np.mgrid[-120:120, -160:160] + 0.5)) < 50
    mask = np.load(given.mask).astype(bool) if given.mask else disc
    height, width = mask.shape
    fx, fy, cx, cy = given.intrinsics or (width, width, (width - 1) / 2, (height - 1) / 2)
    camera = raypick.Camera.from_opencv(
        [[fx, 0, cx], [0, fy, cy], [0, 0, 1]],
        (width, height),
        given.rotation,
        given.translation,
        distortion=given.distortion,
    )

    labels = lift(scene, given.object, camera, mask)
    np.save("labels.npy", labels)
    unseen, outside, inside = np.bincount(labels + 1, minlength=3)
    print(f"labels.npy: {inside} faces in the mask, {outside} outside it, {unseen} not seen")


if __name__ == "__main__":
    main()
