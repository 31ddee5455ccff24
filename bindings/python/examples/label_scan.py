"""Gives a class to the points of a LAS file that can be seen inside a lasso. It needs laspy."""

from __future__ import annotations

import argparse

import laspy
import numpy as np
import raypick


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("scan", help="the LAS file to read")
    flag("labelled", help="the LAS file to write")
    flag("--lasso", type=float, nargs="+", required=True, metavar="X Y", help="in pixels")
    flag("--label", type=int, required=True, help="the class, such as 6 for a building")
    flag("--eye", type=float, nargs=3, required=True, help="in the file's coordinates")
    flag("--target", type=float, nargs=3, required=True)
    flag("--up", type=float, nargs=3, default=(0, 0, 1))
    flag("--fov", type=float, default=45, help="in degrees")
    flag("--size", type=int, nargs=2, default=(1280, 720), help="of the view, in pixels")
    flag("--point-size", type=float, default=3, help="as your viewer draws them, in pixels")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    scan = laspy.read(given.scan)
    scene = raypick.Scene()
    # Only points that have a size hide the ones behind them.
    cloud = scene.add(raypick.Mesh.points(scan.xyz), pixel_size=given.point_size)
    camera = raypick.Camera.look_at(
        given.eye, given.target, given.up, size=given.size, fov=given.fov
    )

    lasso = raypick.Region.lasso(np.reshape(given.lasso, (-1, 2)))
    chosen = scene.select(camera, lasso, "vertices", visible=True).mask(cloud)
    scan.classification = np.where(chosen, given.label, scan.classification)
    scan.write(given.labelled)
    print(f"{given.labelled}: {chosen.sum()} of {len(chosen)} points have class {given.label}")


if __name__ == "__main__":
    main()
