"""The real window: the section tool."""

from harness import WindowTest, answer, run_window_tests
from images import GREEN
from scenes import Camera

CAP = (200, 92, 72)
CAMERA = Camera(eye=(5, 3, 12))
SKY = (760, 300)

# From -3 to 3 on each axis.
CUBE = "".join(f"v {x} {y} {z}\n" for x in (-3, 3) for y in (-3, 3) for z in (-3, 3)) + (
    "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"
)


class SectionTest(WindowTest):
    def cut(self, text):
        return self.open(self.write("cube.obj", text), *CAMERA.flags(), "--tool", "section")

    def test_the_cap_is_drawn_picked_and_moved(self):
        viewer = self.cut(CUBE)
        spot = CAMERA.pixel((2.4, -2.4, 0))
        viewer.move(SKY)
        viewer.wait_for_color(spot, CAP)
        hits = viewer.click(spot)
        self.assertEqual((hits[0]["kind"], hits[0]["position"][2]), ("cap", 0))
        self.assertEqual(answer(*viewer.command())["hits"], hits)
        viewer.move(SKY)
        viewer.wait_for_color(CAMERA.pixel((2.4, 2.4, 0)), GREEN)

        viewer.drag(*(CAMERA.pixel((0, 0, z)) for z in (0.9, 1.5, 1.9)))
        hit = viewer.click(CAMERA.pixel((2.4, -2.4, 1)))[0]
        self.assertEqual(hit["kind"], "cap")
        self.assert_close([hit["position"][2]], [1], 0.15)

        viewer.key("x")
        self.assertEqual(viewer.click(spot)[0]["kind"], "face")

    def test_an_open_mesh_gets_a_warning(self):
        viewer = self.cut(CUBE.replace("f 1 2 4 3\n", ""))
        self.assertIn("no cap", viewer.next_error("is open"))
        self.assertEqual(viewer.click(CAMERA.pixel((2.4, -2.4, 0)))[0]["kind"], "face")


if __name__ == "__main__":
    run_window_tests()
