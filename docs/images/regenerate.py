#!/usr/bin/env python3
"""Makes the pictures of the viewer and the game in this folder, from what `make test` builds.

It needs Xvfb, xdotool and ImageMagick, and works the window as the tests do.
"""

from __future__ import annotations

import importlib
import math
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parents[1] / "tests" / "viewer"))
desktop = importlib.import_module("desktop")
harness = importlib.import_module("harness")
images = importlib.import_module("images")

SIZE = (720, 480)
CAMERA = ["--eye", "4.9,3.1,6.1", "--target", "-0.3,0.8,0.25", "--fov", "30"]


def shrink(path: Path) -> None:
    command = ["mogrify", "-strip", "-define", "png:compression-level=9", str(path)]
    subprocess.run(command, check=True)


def save(name: str, shot: Any) -> None:  # noqa: ANN401 (the tests have no types)
    (HERE / name).write_bytes(images.png_bytes(shot.width, shot.height, shot.rgb))
    shrink(HERE / name)


@contextmanager
def picture(name: str, *flags: str) -> Iterator[Any]:
    """Opens the viewer, and saves the window as the block leaves it."""
    with (
        closing(desktop.Screen()) as screen,
        closing(harness.Viewer(screen, *CAMERA, *flags, size=SIZE)) as viewer,
    ):
        viewer.wait_until_idle()
        yield viewer
        viewer.wait_until_idle()
        save(name, viewer.screenshot())


def game() -> None:
    command = [harness.ROOT / "build" / "examples" / "bin" / "rts"]
    with (
        closing(desktop.Screen()) as screen,
        closing(desktop.Program(screen, command, "Five Flags", (1120, 700))) as program,
    ):
        program.next_line()
        program.place()
        program.wait_for_color((807, 141), lambda color: color[0] > 3 * color[1])
        program.hold((760, 500), (400, 440))
        boxed = program.wait_until(
            lambda shot: min(shot[600, 500]) > 230 and shot[400, 460] == shot[600, 500], "the box"
        )
        # Without the bar of timings, which tells of the machine that drew it.
        save("rts.png", images.Image(1120, 640, boxed.rgb[: 3 * 1120 * 640]))
    subprocess.run(["mogrify", "-resize", "75%", "-colors", "255", HERE / "rts.png"], check=True)


def car() -> None:
    camera = ["--eye", "5.2,2.7,6", "--target", "0.1,0.9,0", "--fov", "22"]
    output = HERE / "car.png"
    harness.answer("render", *camera, "--size", "800x440", "--pixel", "394,155", "-o", output)
    shrink(output)


def main() -> None:
    car()
    game()
    with picture("viewer.png", "--eye", "7.4,4.1,2.4", "--target", "-0.3,0.8,0.25") as viewer:
        viewer.click((400, 190))
        viewer.key("r")
        viewer.drag((100, 300), (260, 300))
    with picture("lasso.png", "--tool", "select", "--what", "faces", "--visible") as viewer:
        viewer.key("l")
        turns = [math.tau * step / 64 for step in range(60)]
        radii = [1 + 0.16 * math.sin(3 * turn + 1) for turn in turns]
        viewer.hold(
            *(
                (round(440 + 125 * r * math.cos(turn)), round(235 + 90 * r * math.sin(turn)))
                for turn, r in zip(turns, radii)
            )
        )
    with picture("measure.png", "--tool", "measure") as viewer:
        viewer.click((230, 290))
        viewer.click((420, 350))
    with picture("gizmo.png", "--tool", "move") as viewer:
        viewer.tap((500, 25))  # opens the tree
        viewer.click((230, 290))
        viewer.drag((200, 287), (150, 303))


if __name__ == "__main__":
    main()
