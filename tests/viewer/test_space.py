"""The real window: gaps, colliding drags and setting down."""

from harness import WindowTest, run_window_tests
from images import GREEN
from scenes import Camera

ABOVE = Camera(eye=(0, 5, 11))
SIDES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
BOXES = {
    "crate": ((-3, -1), (1, 2), (-1, 1)),
    "wall": ((1, 2), (0, 3), (-3, 3)),
    "floor": ((-5, 5), (-1, 0), (-4, 4)),
}
ON_CRATE, ON_WALL = (-2, 2, 0.5), (1.5, 3, 0)


def boxes_text():
    lines = []
    for name, (xs, ys, zs) in BOXES.items():
        lines += [f"o {name}", *(f"v {x} {y} {z}" for x in xs for y in ys for z in zs)]
        lines += ["f " + " ".join(str(corner - 8) for corner in side) for side in SIDES]
    return "\n".join(lines) + "\n"


class SpaceTest(WindowTest):
    def open_boxes(self, tool):
        return self.open(self.write("boxes.obj", boxes_text()), *ABOVE.flags(), "--tool", tool)

    def assert_offset(self, viewer, offset, tolerance):
        (moved,) = viewer.next_answer()["moved"]
        self.assert_close(moved["transform"][12:15], offset, tolerance)

    def test_a_drag_collides_and_an_object_is_set_down(self):
        viewer = self.open_boxes("move")
        viewer.move(ABOVE.pixel(ON_CRATE))
        viewer.key("k")
        viewer.drag(ABOVE.pixel(ON_CRATE), ABOVE.pixel((4, 2, 1.5)))
        self.assert_offset(viewer, (2, 0, 1), 0.05)
        viewer.key("ctrl+z")
        self.assert_offset(viewer, (0, 0, 0), 0)
        self.assertEqual(viewer.click(ABOVE.pixel(ON_CRATE))[0]["name"], "crate")
        viewer.key("End")
        self.assert_offset(viewer, (0, -1, 0), 0)
        viewer.key("ctrl+z")
        self.assert_offset(viewer, (0, 0, 0), 0)

    def test_two_selected_objects_show_their_gap(self):
        viewer = self.open_boxes("select")
        viewer.tap(ABOVE.pixel(ON_CRATE))
        viewer.xdotool("keydown", "shift")
        viewer.tap(ABOVE.pixel(ON_WALL))
        viewer.xdotool("keyup", "shift")

        def marked_sides(shot):
            return {x < 400 for x, y in shot.where(lambda color: color == GREEN) if 150 < y < 450}

        viewer.wait_until(lambda shot: marked_sides(shot) == {True, False}, "both ends of the gap")
        viewer.key("Escape")
        viewer.wait_until(lambda shot: not marked_sides(shot), "no gap")


if __name__ == "__main__":
    run_window_tests()
