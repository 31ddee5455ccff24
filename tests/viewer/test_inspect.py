"""The real window, as a tool for inspecting a part: its tree, features and standard views."""

import json
import math
import os
from itertools import pairwise
from pathlib import Path

from desktop import LEFT, RIGHT, WHEEL_UP
from harness import WindowTest, answer, run_window_tests
from images import GREEN, SILVER, is_mesh_grey, is_selected
from scenes import Camera, Gltf, along, commas, crowd_gltf, obj_text, unit

MODELS = Path(os.environ.get("RAYPICK_SHARED_DIR", "/nonexistent")) / "models"
FRONT = Camera()
SKY = (760, 300)
WHEEL_DOWN = WHEEL_UP + 1


def name_of_row(line):
    return 690, 25 + 20 * line


def dot_of_row(line):
    return 775, 25 + 20 * line


def cart_gltf(animated=False):
    """A body that holds two wheels, each a square of its own, and a post that stands alone."""
    gltf = Gltf()
    nodes = [
        {"name": "body", "mesh": 0, "children": [2, 3]},
        {"name": "post", "mesh": 0, "translation": [-4, 0, 0]},
        {"name": "left", "mesh": 0, "translation": [-1, -2, 0], "scale": [0.5, 0.5, 0.5]},
        {"name": "right", "mesh": 0, "translation": [1, -2, 0], "scale": [0.5, 0.5, 0.5]},
    ]
    sampler = {"input": gltf.add([(0,), (3600,)]), "output": gltf.add([(0, 0, 0), (0, 0, 0)])}
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    rest = {"animations": [{"samplers": [sampler], "channels": [channel]}]} if animated else {}
    document = json.loads(gltf.text(nodes, meshes=[{"primitives": [gltf.square]}], **rest))
    return json.dumps(document | {"scenes": [{"nodes": [0, 1]}]})


PLACES = {"body": (0.3, 0.1, 0), "left": (-1, -2.2, 0), "right": (1, -2.2, 0), "post": (-4, 0.2, 0)}


def plate():
    """From -3 to 3 in x and y and 1 thick, with a hole 2 across, and beside it a fin at 60°."""
    turns = [math.tau * step / 48 for step in range(48)]
    ring = [(math.cos(turn), math.sin(turn)) for turn in [*turns, 0]]
    square = [(3 * x / max(abs(x), abs(y)), 3 * y / max(abs(x), abs(y))) for x, y in ring]
    quads = []
    for (a, b), (c, d) in zip(pairwise(ring), pairwise(square)):
        quads += [[(*a, 0), (*c, 0), (*d, 0), (*b, 0)], [(*b, -1), (*d, -1), (*c, -1), (*a, -1)]]
        quads += [[(*a, 0), (*b, 0), (*b, -1), (*a, -1)], [(*d, 0), (*c, 0), (*c, -1), (*d, -1)]]
    sides = [triangle for a, b, c, d in quads for triangle in ([a, b, c], [a, c, d])]
    return {"plate": sides, "fin": [[(3.5, -3, 0), (5.5, -3, 0), (4.5, math.sqrt(3) - 3, 0)]]}


def double_click(viewer, pixel):
    viewer.xdotool("mousemove", *pixel, "click", "--repeat", 2, "--delay", 1, LEFT)
    viewer.next_answer()
    viewer.next_answer()


def camera_of(viewer):
    viewer.click((400, 8), RIGHT)
    return Camera.of_command(viewer.command())


class TreeTest(WindowTest):
    def open_cart(self, *arguments, animated=False):
        model = self.write("cart.gltf", cart_gltf(animated))
        self.need_gltf(model)
        viewer = self.open(model, *FRONT.flags(), *arguments)
        viewer.wait_for_color(dot_of_row(4), lambda color: min(color) > 230)
        return viewer

    def assert_shown(self, viewer, *names):
        """Both drawn and picked."""
        pixels = {name: FRONT.pixel(place) for name, place in PLACES.items()}
        viewer.wait_until(
            lambda shot: {name for name, at in pixels.items() if shot[at] != SILVER} == set(names),
            f"only {names}",
        )
        picked = [hit["name"] for at in [*pixels.values(), SKY] for hit in viewer.click(at, RIGHT)]
        self.assertEqual(set(picked), set(names))

    def assert_moved(self, viewer, places):
        moved = {
            entry["object"]: entry["transform"][12:15] for entry in viewer.next_answer()["moved"]
        }
        self.assertEqual(moved.keys(), places.keys())
        for number, place in places.items():
            self.assert_close(moved[number], place, 0.02)

    def test_hiding_and_isolating(self):
        viewer = self.open_cart()
        viewer.tap(dot_of_row(1))
        self.assert_shown(viewer, "post")
        viewer.tap(dot_of_row(3))
        self.assert_shown(viewer, "post", "right")
        viewer.key("Home")
        viewer.tap(name_of_row(2))
        viewer.key("i")
        self.assert_shown(viewer, "left")
        viewer.key("i", "Escape")
        viewer.click(FRONT.pixel(PLACES["post"]))
        viewer.key("Delete")
        self.assert_shown(viewer, "body", "left", "right")
        viewer.tap(dot_of_row(0))
        self.assert_shown(viewer)
        viewer.key("o", "F1", "o", "Home", "shift+f")
        self.assert_close(camera_of(viewer).target, (-1.75, -0.75, 0))

    def test_the_way_to_what_is_hovered_lights_up(self):
        viewer = self.open_cart()

        def lit(shot):
            amber = shot.where(lambda color: color[0] > color[2] + 100)
            return sorted({(y - 15) // 20 for x, y in amber if x > 570})

        viewer.move(FRONT.pixel(PLACES["right"]))
        viewer.wait_until(lambda shot: lit(shot) == [0, 1, 3], "the way to a wheel")
        viewer.move(FRONT.pixel(PLACES["post"]))
        viewer.wait_until(lambda shot: lit(shot) == [0, 4], "the way to the post")

    def test_a_long_list_opens_and_scrolls(self):
        model = self.write("crowd.gltf", crowd_gltf(10))
        self.need_gltf(model)
        viewer = self.open(model)
        viewer.wait_for_color(dot_of_row(0), lambda color: min(color) > 230)
        viewer.tap((580, 25))
        viewer.wait_for_color(dot_of_row(9), lambda color: min(color) > 230)
        viewer.xdotool("click", "--repeat", 4, "--delay", 1, WHEEL_DOWN)
        viewer.tap(name_of_row(1))
        viewer.key("f")
        self.assert_close(camera_of(viewer).target, (6, 3, 0))  # the thirteenth square

    def test_a_group_drags_as_one_until_it_is_entered(self):
        viewer = self.open_cart("--tool", "move")
        wheel = PLACES["left"]
        viewer.drag(FRONT.pixel(wheel), FRONT.pixel(along(wheel, (2, 0, 0))))
        self.assert_moved(viewer, {0: (2, 0, 0), 1: (1, -2, 0), 2: (3, -2, 0)})
        grip = (0.6, -2.2, 0)
        double_click(viewer, FRONT.pixel(grip))
        viewer.drag(FRONT.pixel(grip), FRONT.pixel(along(grip, (-3, 0, 0))))
        self.assert_moved(viewer, {1: (-2, -2, 0)})
        viewer.key("ctrl+z")
        self.assert_moved(viewer, {1: (1, -2, 0)})

    def test_an_animated_model_drags_whole_and_stays_there(self):
        viewer = self.open_cart("--tool", "move", "--animation", "0", animated=True)
        wheel = PLACES["left"]
        viewer.drag(FRONT.pixel(wheel), FRONT.pixel(along(wheel, (3, 0, 0))))
        self.assert_moved(viewer, {0: (3, 0, 0), 1: (2, -2, 0), 2: (4, -2, 0), 3: (-1, 0, 0)})
        times = []
        while len(set(times)) < 2:
            self.assertEqual(viewer.click(FRONT.pixel((3.3, 0, 0)), RIGHT)[0]["name"], "body")
            words = viewer.command()
            times.append(words[words.index("--time") + 1])
            self.assertLess(len(times), 50)


class FeatureTest(WindowTest):
    def open_plate(self, camera, *arguments):
        viewer = self.open(self.write("plate.obj", obj_text(plate())), *camera.flags(), *arguments)
        viewer.wait_until_idle()
        return viewer

    def test_creases_are_drawn_and_diagonals_are_not(self):
        viewer = self.open_plate(FRONT)
        x, y = FRONT.pixel((3, 0.3, 0))

        def dark(shot):
            return [i for i in range(x - 100, x + 9) if shot[i, y][0] < 0.8 * shot[x - 9, y][0]]

        shot = viewer.wait_until(dark, "the plate's edge")
        self.assertLessEqual(set(dark(shot)), {x - 1, x, x + 1})
        viewer.key("z")
        viewer.wait_until(lambda shot: not dark(shot), "no edge")

    def test_a_double_click_selects_a_flat_side_and_f_frames_it(self):
        viewer = self.open_plate(FRONT)
        double_click(viewer, FRONT.pixel((2, 2.2, 0)))
        front = [face for face in range(384) if face % 8 < 2]
        self.assertEqual([entry["faces"] for entry in viewer.next_answer()["selected"]], [front])
        viewer.move(SKY)
        viewer.wait_for_color(FRONT.pixel((-2, -2, 0)), is_selected)
        self.assertTrue(is_mesh_grey(viewer.screenshot()[FRONT.pixel((4.5, -2.5, 0))]))
        viewer.key("f")
        self.assert_close(camera_of(viewer).target, (0, 0, 0))
        viewer.key("Escape")
        self.assertEqual(viewer.next_answer()["selected"], [])

    def test_standard_views_and_the_triad(self):
        viewer = self.open_plate(FRONT)
        views = {"F2": (1, 0, 0), "F3": (0, 1, 0), "F4": unit((1, 1, 1)), "shift+F1": (0, 0, -1)}
        for key, direction in views.items():
            viewer.key(key)
            camera = camera_of(viewer)
            self.assert_close(unit(along(camera.eye, camera.target, -1)), direction, 1e-5)
        red = (206, 58, 66)
        viewer.wait_until(
            lambda shot: (found := shot.where(lambda c: c == red)) and max(found)[0] <= 50,
            "the X axis pointing left",
        )

    def test_a_diameter_from_the_rim_the_wall_or_the_opening(self):
        camera = Camera(eye=(4, 0, 12))
        viewer = self.open_plate(camera, "--tool", "measure")
        for point in [(0, 1.03, 0), (-1, 0, -0.5), (0.2, 0, 0)]:
            (hit,) = viewer.click(camera.pixel(point))
            self.assertEqual(hit["kind"], "center")
            self.assert_close([hit["radius"], *hit["position"][:2]], (1, 0, 0), 1e-5)
            self.assertEqual(answer(*viewer.command())["hits"], [hit])
            x, y = camera.pixel((0, -1, hit["position"][2]))
            viewer.wait_until(lambda s, x=x, y=y: GREEN in (s[x, y - 1], s[x, y]), "the circle")
            viewer.key("Escape")
        self.assertEqual(viewer.click(camera.pixel((1.6, 0, 0)))[0]["kind"], "face")

    def test_lengths_and_angles(self):
        camera = Camera(eye=(4, 2, 13), target=(1, -1, 0))
        viewer = self.open_plate(camera, "--tool", "measure")
        self.assertAlmostEqual(viewer.click(camera.pixel((-1.5, -3, 0)))[0]["length"], 6, 5)
        viewer.key("Escape")
        base, left = (4, -3, 0), (4.3, 0.8 * math.sqrt(3) - 3, 0)
        front, wall = (2, 2, 0), (-2, -2, 0)
        for first, second, angle in [
            (base, left, 60),
            (left, (3, 2, 0), 30),
            (front, wall, 0),
            (front, base, 0),
        ]:
            viewer.click(camera.pixel(first))
            viewer.click(camera.pixel(second))
            self.assertAlmostEqual(viewer.next_answer()["measured"]["angle"], angle, 3)

    def test_a_hole_of_a_real_part(self):
        model = MODELS / "featuretype.STL"
        if not model.exists():
            self.skipTest("the shared models are absent")
        viewer = self.open(
            model, "--eye", commas((1.128, -4, 4)), "--target", "1.128,-1,1", "--tool", "measure"
        )
        viewer.wait_until_idle()
        self.assertAlmostEqual(2 * viewer.click((400, 300))[0]["radius"], 7 / 16, 5)


if __name__ == "__main__":
    run_window_tests()
