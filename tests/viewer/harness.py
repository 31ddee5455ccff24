"""Runs `raypick` for the tests: as a command, or as a window on a desktop of its own."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from desktop import LEFT, PATIENCE, Program, Screen, environment, need_desktop, skip_all

ROOT = Path(__file__).resolve().parents[2]
RAYPICK = os.environ.get("RAYPICK", str(ROOT / "build" / "raypick"))


def run(*arguments, **options):
    command = [RAYPICK, *map(str, arguments)]
    options.setdefault("env", environment())
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


def answer(*arguments):
    result = run(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


class Viewer(Program):
    def __init__(self, screen, *arguments, size=(800, 600), scale=1):
        command = [RAYPICK, "view", *arguments, "--json", "--size", "{}x{}".format(*size)]
        pixels = (size[0] * scale, size[1] * scale)
        # It takes clicks once its title names the model. Standard input is the test's to write.
        title = "raypick" if "-" in arguments else " - raypick"
        super().__init__(screen, command, title, pixels, GDK_SCALE=str(scale))

    def next_answer(self):
        return json.loads(self.next_line())

    def next_error(self, containing):
        while containing not in (line := self.errors.get(timeout=PATIENCE)):
            pass
        return line

    def click(self, pixel, button=LEFT):
        """Returns the hits that it reports."""
        self.tap(pixel, button)
        return self.next_answer()["hits"]

    def command(self):
        """The arguments that repeat the last click."""
        self.key("p")
        return shlex.split(self.next_error("raypick pick"))[1:]


class FolderTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="raypick-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def assert_close(self, values, expected, tolerance=1e-6):
        self.assertEqual(len(values), len(expected))
        for value, wanted in zip(values, expected):
            self.assertAlmostEqual(value, wanted, delta=tolerance, msg=f"{values} != {expected}")

    def need_gltf(self, path):
        if "built without" in run("info", path).stderr.lower():
            self.skipTest("this build reads no glTF")


class WindowTest(FolderTest):
    @classmethod
    def setUpClass(cls):
        cls.screen = Screen()
        cls.addClassCleanup(cls.screen.close)

    def open(self, *arguments, **options):
        viewer = Viewer(self.screen, *arguments, **options)
        self.addCleanup(lambda: self.assertEqual(viewer.close(), 0))
        return viewer


def run_window_tests():
    need_desktop()
    if "this build has no" in (message := run("view", "no-such-file").stderr):
        skip_all(message)
    unittest.main()
