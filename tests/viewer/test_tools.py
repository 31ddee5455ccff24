"""The real window: selecting, measuring and moving."""

import math

from desktop import LEFT, RIGHT
from harness import WindowTest, run_window_tests
from images import AMBER, GREEN, SILVER, is_mesh_grey, is_selected
from scenes import ROOM, Camera, along, centroid, obj_text

FRONT = Camera()
ABOVE = Camera(eye=(0, 5, 11))
WALL = ROOM["wall"]
SKY = (760, 300)


def on_wall(*points):
    return [FRONT.pixel((x, y, 0)) for x, y in points]


def faces_of_square(x, y):
    first = 2 * ((y + 3) * 8 + x + 4)
    return [first, first + 1]


def translation(offset):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *offset, 1]


class ToolTest(WindowTest):
    def open_room(self, camera, *arguments):
        return self.open(self.write("room.obj", obj_text(ROOM)), *camera.flags(), *arguments)


class SelectTest(ToolTest):
    def assert_faces(self, viewer, wall, tile=()):
        found = {entry["name"]: entry["faces"] for entry in viewer.next_answer()["selected"]}
        self.assertEqual(found, {k: sorted(v) for k, v in [("wall", wall), ("tile", tile)] if v})

    def wait_for_blue(self, viewer, faces):
        """Of the wall's lower half, which nothing covers."""
        viewer.move(SKY)
        pixels = [FRONT.pixel(centroid(triangle)) for triangle in WALL[:48]]
        viewer.wait_until(
            lambda shot: [i for i, p in enumerate(pixels) if is_selected(shot[p])] == sorted(faces),
            f"faces {faces} in blue",
        )

    def test_box_with_shift_and_control(self):
        viewer = self.open_room(FRONT, "--tool", "select", "--what", "faces")
        first, second, third = (faces_of_square(x, -2) for x in (-3, -2, 2))
        viewer.drag(*on_wall((-2.8, -1.2), (-2, -1.5), (-1.2, -1.8)))
        self.assert_faces(viewer, first + second)
        viewer.xdotool("keydown", "shift")
        viewer.drag(*on_wall((2.2, -1.2), (2.8, -1.8)))
        viewer.xdotool("keyup", "shift", "keydown", "ctrl")
        self.assert_faces(viewer, first + second + third)
        viewer.drag(*on_wall((-2.8, -1.2), (-2.2, -1.8)))
        viewer.xdotool("keyup", "ctrl")
        self.assert_faces(viewer, second + third)
        self.wait_for_blue(viewer, second + third)

        viewer.hold(*on_wall((0.2, -0.2), (0.8, -0.8)))
        viewer.wait_for_color(*on_wall((0.9, -0.5)), is_selected)
        viewer.key("Escape")
        viewer.xdotool("mouseup", LEFT)
        self.wait_for_blue(viewer, second + third)
        viewer.key("Escape")
        self.assert_faces(viewer, [])
        self.wait_for_blue(viewer, [])

    def test_a_concave_lasso(self):
        viewer = self.open_room(FRONT, "--what", "faces")
        viewer.key("3", "l")
        corners = [
            (-2.8, -0.2),
            (-2.8, -2.8),
            (-0.2, -2.8),
            (-0.2, -2.2),
            (-2.2, -2.2),
            (-2.2, -0.2),
        ]
        viewer.drag(*on_wall(*corners))
        squares = [(-3, -1), (-3, -2), (-3, -3), (-2, -3), (-1, -3)]
        faces = [face for square in squares for face in faces_of_square(*square)]
        self.assert_faces(viewer, faces)
        self.wait_for_blue(viewer, faces)

    def test_a_fast_brush_leaves_no_gaps(self):
        viewer = self.open_room(FRONT, "--tool", "select", "--what", "faces")
        viewer.key("u")
        viewer.drag(*on_wall((-3.5, -1.5), (3.5, -1.5)))
        self.assert_faces(viewer, range(16, 32))
        self.wait_for_blue(viewer, range(16, 32))

    def test_visible_only_and_other_elements(self):
        viewer = self.open_room(FRONT, "--tool", "select")
        over_tile = [FRONT.pixel((1.2, 0.7, 2)), FRONT.pixel((1.6, 0.3, 2))]
        viewer.drag(*over_tile)
        self.assertEqual([entry["object"] for entry in viewer.next_answer()["selected"]], [0, 1])
        viewer.key("v")
        viewer.drag(*over_tile)
        self.assertEqual(viewer.next_answer()["selected"], [{"object": 1, "name": "tile"}])
        viewer.move(SKY)
        viewer.wait_until(
            lambda shot: is_selected(shot[over_tile[0]]) and is_mesh_grey(shot[300, 400]),
            "the tile",
        )
        viewer.key("t")
        self.assert_faces(viewer, [])
        viewer.click(FRONT.pixel(centroid(WALL[21])))
        self.assert_faces(viewer, [21])


class MeasureTest(ToolTest):
    def test_snapped_points(self):
        viewer = self.open_room(FRONT, "--tool", "measure")
        viewer.key("t")

        def click_beside(point, kind):
            x, y = FRONT.pixel(point)
            hit = viewer.click((x + 3, y - 2))[0]
            self.assertEqual(hit["kind"], kind)
            return hit["position"]

        x, y = FRONT.pixel((-3, -2, 0))
        viewer.move((x + 3, y - 2))
        viewer.wait_for_color((x - 6, y), AMBER)
        self.assertEqual(click_beside((-3, -2, 0), "vertex"), [-3, -2, 0])
        self.assertEqual(click_beside((2, 0.5, 2), "midpoint"), [2, 0.5, 2])
        measured = viewer.next_answer()["measured"]
        self.assertEqual((measured["from"], measured["to"]), ([-3, -2, 0], [2, 0.5, 2]))
        self.assertAlmostEqual(measured["distance"], math.sqrt(25 + 6.25 + 4))
        on_line = FRONT.pixel((-2, -1.5, 0.4))
        viewer.wait_until(
            lambda shot: shot[x - 6, y] == GREEN and min(shot[on_line]) > 200, "the measurement"
        )
        self.assertEqual(click_beside((0.7, -2, 0), "edge")[1:], [-2, 0])
        viewer.wait_for_color(on_line, lambda color: is_mesh_grey(color) and color[0] < 200)


class MoveTest(ToolTest):
    GRIP = (1.8, 0.15, 2)
    MIDDLE = (1.5, 0.5, 2)

    def assert_moved(self, viewer, transform, tolerance=1e-6):
        (moved,) = viewer.next_answer()["moved"]
        self.assertEqual(moved["object"], 1)
        self.assert_close(moved["transform"], transform, tolerance)

    def test_sliding_escape_and_undo(self):
        viewer = self.open_room(ABOVE, "--tool", "move")
        start, end = ABOVE.pixel(self.GRIP), (720, 440)
        grabbed = ABOVE.on_plane(start, 2, 2)
        viewer.hold(start, (600, 400), end)
        viewer.wait_for_color(end, lambda color: color[2] > color[0] + 30)
        viewer.key("Escape")
        viewer.wait_for_color(end, SILVER)
        viewer.xdotool("mouseup", LEFT)
        self.assertEqual(viewer.click(start, RIGHT)[0]["name"], "tile")

        viewer.drag(start, end)
        dropped = ABOVE.on_plane(end, 1, grabbed[1])
        self.assert_moved(viewer, translation(along(dropped, grabbed, -1)))
        self.assert_close(viewer.click(end, RIGHT)[0]["position"], dropped)
        viewer.wait_for_color(end, GREEN)
        viewer.key("ctrl+z")
        self.assert_moved(viewer, translation((0, 0, 0)), 0)
        viewer.wait_for_color(end, SILVER)

    def test_the_gizmo(self):
        viewer = self.open_room(FRONT, "--tool", "move")
        self.assertEqual(viewer.click(FRONT.pixel(self.GRIP))[0]["name"], "tile")
        x, y = FRONT.pixel(self.MIDDLE)

        def is_red(color):
            return color[0] > color[1] + 100 and color[0] > color[2] + 100

        viewer.move(SKY)
        viewer.wait_for_color((x + 70, y), is_red)
        viewer.drag((x + 70, y), (x + 20, y), (x - 80, y))
        offset = -150 * 10 * FRONT.step()
        self.assert_moved(viewer, translation((offset, 0, 0)), 1e-3)
        viewer.move(SKY)
        viewer.wait_until(lambda s: is_red(s[x - 80, y]) and not is_red(s[x + 70, y]), "the gizmo")

        viewer.drag((x - 150, y - 70), (x - 120, y + 30))
        self.assert_moved(viewer, translation((offset, -100 * 10 * FRONT.step(), 0)), 0.05)
        viewer.key("ctrl+z", "ctrl+z")
        self.assert_moved(viewer, translation((offset, 0, 0)), 1e-3)
        self.assert_moved(viewer, translation((0, 0, 0)), 0)

    def test_turning_and_scaling_in_steps(self):
        camera = Camera(eye=(1.5, 0.5, 12), target=self.MIDDLE)
        viewer = self.open_room(camera, "--tool", "move")
        viewer.click(camera.pixel(self.GRIP))
        viewer.xdotool("key", "g", "keydown", "ctrl")
        # Three quarters of a turn, counter-clockwise, by the ring about Z.
        viewer.drag((470, 229), (329, 229), (329, 370), (472, 368))
        self.assert_moved(viewer, [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 0, 1])
        viewer.xdotool("key", "z", "keyup", "ctrl", "key", "g", "keydown", "ctrl")
        self.assert_moved(viewer, translation((0, 0, 0)), 0)
        viewer.drag((490, 300), (581, 310))
        self.assert_moved(viewer, [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1.5, 0, 0, 1])

    def test_a_drag_on_nothing_turns_the_camera(self):
        viewer = self.open_room(FRONT, "--tool", "move")
        viewer.drag(SKY, (SKY[0] - 360, SKY[1]))
        viewer.click(SKY)
        self.assert_close(Camera.of_command(viewer.command()).eye, (12, 0, 0))


if __name__ == "__main__":
    run_window_tests()
