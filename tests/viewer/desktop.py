"""Runs a program on an X server of its own, works it with xdotool, and reads its pixels."""

import math
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from images import read_xwd

DOUBLE_CLICK_SECONDS = 0.7  # SDL allows 0.5
PATIENCE = float(os.environ.get("RAYPICK_PATIENCE", "120"))  # seconds; spent only by a failure
SKIPPED = 77
LEFT, MIDDLE, RIGHT, WHEEL_UP = 1, 2, 3, 4


def environment(**changes):
    """With no way to reach the user's own desktop."""
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "GDK_SCALE", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    return {k: v for k, v in os.environ.items() if k not in desktop} | changes


def skip_all(reason):
    print("skipped:", reason)
    sys.exit(SKIPPED)


def need_desktop():
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            skip_all(f"{program} is not installed")


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


class Screen:
    """An Xvfb whose pixels lie in a file."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="raypick-"))
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1700x1300x24", "-fbdir", self.folder]
        self.server = subprocess.Popen(
            [*command, "-nolisten", "tcp", "-noreset", "-nocursor"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        number = self.server.stdout.readline().decode().strip()
        assert number, "Xvfb did not start"
        self.environment = environment(DISPLAY=":" + number, SDL_VIDEODRIVER="x11")

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=check
        ).stdout.strip()

    def close(self):
        self.server.terminate()
        self.server.communicate()
        shutil.rmtree(self.folder)


def lines_of(stream):
    lines = queue.Queue()

    def read():
        with stream:
            for line in stream:
                lines.put(line)

    threading.Thread(target=read, daemon=True).start()
    return lines


class Program:
    """Its window is at the screen's top left, so both have the same coordinates."""

    def __init__(self, screen, command, title, size, **variables):
        self.screen, self.xdotool = screen, screen.xdotool
        self.title, self.size = title, size
        self.xdotool("mousemove", 1690, 1290)
        self.process = subprocess.Popen(
            list(map(str, command)),
            env=screen.environment | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.output, self.errors = lines_of(self.process.stdout), lines_of(self.process.stderr)
        try:
            self.window = wait_for(self.find_window, "the window")
            self.place()
        except BaseException:
            self.process.kill()
            raise

    def find_window(self):
        if self.process.poll() is not None:
            raise AssertionError("it ended: " + self.errors.get(timeout=PATIENCE))
        return self.xdotool("search", "--onlyvisible", "--name", self.title, check=False)

    def place(self):
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def close(self):
        """Returns its exit status."""
        self.xdotool("mouseup", LEFT, "mouseup", RIGHT, "keyup", "shift", "keyup", "ctrl")
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def next_line(self):
        return self.output.get(timeout=PATIENCE).rstrip("\n")

    def move(self, *pixels):
        self.xdotool(*(word for x, y in pixels for word in ("mousemove", x, y)))

    last_tap = ((0, 0), -math.inf)

    def tap(self, pixel, button=LEFT):
        """Never the second of a double click, however quick the machine is."""
        where, when = self.last_tap
        if math.dist(where, pixel) < 10:
            time.sleep(max(when + DOUBLE_CLICK_SECONDS - time.monotonic(), 0))
        self.xdotool("mousemove", *pixel, "click", button)
        self.last_tap = (pixel, time.monotonic())

    def hold(self, *pixels, button=LEFT):
        self.xdotool("mousemove", *pixels[0], "mousedown", button)
        self.move(*pixels[1:])

    def drag(self, *pixels, button=LEFT):
        self.hold(*pixels, button=button)
        self.xdotool("mouseup", button)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def resize(self, width, height):
        self.xdotool("windowsize", self.window, width, height)
        self.size = (width, height)

    def screenshot(self):
        return read_xwd(self.screen.folder / "Xvfb_screen0", *self.size)

    def wait_until(self, condition, what):
        """Returns the first screenshot that passes."""
        return wait_for(lambda: condition(shot := self.screenshot()) and shot, what)

    def wait_for_color(self, pixel, color):
        """`color` is one, or a test of one."""
        passes = color if callable(color) else lambda found: found == color
        return self.wait_until(lambda shot: passes(shot[pixel]), f"{color} at {pixel}")

    def wait_until_idle(self):
        """Until for half a second each of its threads sleeps and uses no time."""

        def activity():
            tasks = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
            fields = [task.read_text().rpartition(")")[2].split() for task in tasks]
            return {field[0] for field in fields}, [field[11:13] for field in fields]

        def is_idle():
            before = activity()
            time.sleep(0.5)
            return before[0] == {"S"} and activity() == before

        wait_for(is_idle, "it to sleep")
