"""Uses an example as a person would: test_windows.py NAME PROGRAM. Imports from tests/viewer."""

import math
import re
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from desktop import LEFT, RIGHT, Program, Screen, need_desktop, wait_for
from scenes import Camera, along


def is_yellow(color):
    return color[0] > 150 and color[1] > 0.75 * color[0] and color[2] < 0.3 * color[0]


def is_blue(color):
    return color[2] > 120 and color[0] < 0.3 * color[2]


def is_red(color):
    return color[0] > 90 and max(color[1:]) < 0.3 * color[0]


def is_white(color):
    return min(color) > 120 and max(color) - min(color) < 6


@contextmanager
def opened(path, title, size):
    # Otherwise SDL drops a click that it reads just after the window gained the focus.
    variables = {"SDL_MOUSE_FOCUS_CLICKTHROUGH": "1"}
    with (
        closing(Screen()) as screen,
        closing(Program(screen, [path], title, size, **variables)) as program,
    ):
        yield program


def hear(program, pattern):
    """Checks the next line of output, and gives the numbers in it."""
    line = program.next_line()
    assert re.fullmatch(pattern, line), f"it printed {line!r}, not {pattern!r}"
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", line)]


def sdl2_pick(path):
    with opened(path, "raypick with SDL2", (640, 480)) as program:
        program.wait_for_color((270, 190), is_blue)
        program.move((270, 190))
        program.wait_until(lambda s: is_yellow(s[270, 190]) and is_blue(s[370, 190]), "the hover")
        program.tap((270, 190))
        # The ray (-k, k, -1) from (0, 0, 3) meets the side -x + y + z = 1.
        k = 49.5 / 240 * math.tan(0.4)
        distance = 2 / (1 - 2 * k) * math.hypot(k, k, 1)
        hear(program, f"triangle 1 at distance {distance:.2f}")
        program.tap((10, 10))
        program.tap((370, 290))
        hear(program, "triangle 3 at .*")
        assert program.close() == 0


def glfw_pick(path):
    with opened(path, "raypick with GLFW", (640, 480)) as program:
        program.wait_for_color((320, 240), is_blue)
        program.move((320, 240))
        program.wait_until(lambda s: is_yellow(s[320, 240]) and is_blue(s[456, 240]), "the hover")
        # The second point is in two of the triangles, and the third in none.
        for pixel in [(320, 240), (380, 325), (9, 9), (222, 240)]:
            program.tap(pixel)
        hear(program, "object 1 at z = -6")
        hear(program, "object 2 at z = -5")
        hear(program, "object 0 at z = -7")


def editor(path):
    source = (Path(__file__).parents[2] / "examples" / "editor.c").read_text()
    glue = source.partition("/* ---- Glue ---- */")[2].partition("/* ---- ")[0]
    assert len(glue.strip().splitlines()) <= 60

    def is_selected(color):
        return color[2] > 2 * color[0] > 0

    camera = Camera(eye=(0, 7, 10), fov=0.8)
    left, middle, right = (camera.pixel((x, 0.5, 3.2)) for x in (-3.2, -0.2, 2.8))
    with opened(path, "raypick editor", (800, 600)) as program:
        plain = program.wait_for_color(left, any)[left]
        program.move(left)
        program.wait_for_color(left, lambda color: color[1] > plain[1])
        program.tap(left)
        hear(program, "1 selected")
        program.xdotool("keydown", "shift", "mousemove", *right, "click", LEFT, "keyup", "shift")
        hear(program, "2 selected")
        program.wait_until(lambda s: is_selected(s[left]) and is_selected(s[right]), "both")

        # The gizmo is between the two, over the crate in the middle.
        x, y = camera.pixel((0, 0, 3))
        program.xdotool("keydown", "ctrl")
        program.drag((x + 88, y), (x + 88 + camera.pixel((1, 0, 3))[0] - x, y))
        hear(program, "object 7 is at -2.00 0.00 3.00")
        hear(program, "object 9 is at 4.00 0.00 3.00")
        program.xdotool("keyup", "ctrl")

        program.drag((5, 5), (795, camera.pixel((0, 0, -1.9))[1]))
        hear(program, "3 selected")
        program.xdotool("keydown", "ctrl")
        program.drag(middle, camera.pixel((-0.2, 0.5, 4.2)))
        hear(program, "1 selected")
        hear(program, "object 8 is at 0.00 0.00 4.00")

        x, y = camera.pixel((-5, 1, 1.5))
        program.wait_until(
            lambda shot: any(shot[x + 8, y - 8]) and not any(shot[x + 12, y]), "an icon"
        )
        program.tap((x + 12, y))
        hear(program, "0 selected")
        program.tap((x + 8, y - 8))
        hear(program, "1 selected")
        assert program.close() == 0


GAME = Camera(eye=(192, 76, 280), target=(192, 10, 192), size=(1120, 700), fov=0.8)


def ground(x, z):
    """The game's land: hills, sampled every 4 units and joined by triangles."""

    def corner(i, j):
        a, b = 4 * (x // 4 + i), 4 * (z // 4 + j)
        height = 8 * math.sin(a / 31 + 1.3 * math.sin(b / 47)) * math.cos(b / 27 + 0.8)
        height += 4 * math.sin(a / 15 - b / 21) * math.sin(b / 17 + a / 43)
        return max(height + 6 * math.sin((a + b) / 83) + 8, 0)

    u, v = x / 4 % 1, z / 4 % 1
    if u + v <= 1:
        return x, (1 - u - v) * corner(0, 0) + u * corner(1, 0) + v * corner(0, 1), z
    return x, (u + v - 1) * corner(1, 1) + (1 - v) * corner(1, 0) + (1 - u) * corner(0, 1), z


def see_near(game, pixel, test):
    square = [(pixel[0] + i, pixel[1] + j) for i in range(-6, 7) for j in range(-6, 7)]
    game.wait_until(lambda shot: any(test(shot[p]) for p in square), f"{test.__name__} at {pixel}")


def take_a_flag(game):
    flag = ground(228, 156)
    cloth = GAME.pixel(along(flag, (3, 12.5, 0)))
    game.wait_for_color(cloth, is_red)

    # Wherever the squads are on their patrols, this box holds all of one and a little of another.
    corners = [GAME.pixel(ground(x, z)) for x in (194, 226) for z in (194, 226)]
    xs, ys = zip(*corners)
    game.drag((max(xs), max(ys)), (min(xs), min(ys)))
    (count,) = hear(game, r"tanks selected: \d+")
    assert 100 <= count < 150, count
    see_near(game, GAME.pixel(ground(210, 210)), is_yellow)

    pixel = GAME.pixel(along(flag, (0, 0, 4)))
    game.tap(pixel, RIGHT)
    spot = hear(game, "sent to .*")
    assert math.dist(spot, ground(spot[0], spot[2])) < 0.2, spot
    assert math.dist(GAME.pixel(spot), pixel) < 2, spot
    hear(game, "flag taken")
    hear(game, "all in position")
    game.wait_for_color(cloth, is_blue)
    return GAME.pixel(along(spot, (0, 0.5, 0)))


def click_on(game, tank):
    game.move(tank)
    see_near(game, tank, is_white)
    game.tap(tank)
    hear(game, "tanks selected: 1")

    def double_click():
        """A slow frame between the clicks makes them two single ones."""
        game.xdotool("click", "--repeat", 2, "--delay", 1, LEFT)
        x, y = GAME.pixel(ground(170, 156))
        game.drag((x - 6, y - 1), (x + 6, y + 1))  # between squads: its answer ends the clicks'
        return "tanks selected: 100" in list(iter(game.next_line, "tanks selected: 0"))

    wait_for(double_click, "a double click")


def drag_a_fort(game):
    home = ground(192, 192)
    start = GAME.pixel(along(home, (0, 6.5, 2)))
    grip = along(GAME.on_plane(start, 2, 194), home, -1)
    end = (start[0] - 150, start[1] + 90)

    game.hold(start, end)
    see_near(game, (end[0], end[1] - 25), is_white)
    game.key("Escape")
    assert math.dist(hear(game, "fort at .*"), home) < 0.1
    game.xdotool("mouseup", LEFT)

    game.drag(start, end)
    place = hear(game, "fort at .*")
    assert math.dist(place, ground(place[0], place[2])) < 0.2, place
    assert math.dist(GAME.pixel(along(place, grip)), end) < 2, place


def rts(path):
    with opened(path, "Five Flags", GAME.size) as game:
        hear(game, "10000 tanks await orders")
        game.place()  # setting its least size has centred it again
        click_on(game, take_a_flag(game))
        drag_a_fort(game)
        assert game.close() == 0


if __name__ == "__main__":
    need_desktop()
    examples = {"sdl2_pick": sdl2_pick, "glfw_pick": glfw_pick, "editor": editor, "rts": rts}
    examples[sys.argv[1]](sys.argv[2])
