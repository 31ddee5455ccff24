"""inside, section and --cap."""

import json

from harness import CommandTest

# From -1 to 1 on each axis.
CUBE = (
    "o cube\n"
    + "".join(f"v {x} {y} {z}\n" for x in (-1, 1) for y in (-1, 1) for z in (-1, 1))
    + "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n"
)


class SolidsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("cube.obj", CUBE)

    def test_inside_lists_every_holder(self):
        self.write("cubes.obj", 20 * CUBE)
        line = "inside cubes.obj --points - --json"
        status, output, messages = self.run_line(line, "z,x,y\n1,0,0\n1.5,0,0\n")
        self.assertEqual((status, messages), (0, ""))
        answers = [json.loads(each)["inside"] for each in output.splitlines()]
        self.assertEqual(answers, [[{"object": i, "name": "cube"} for i in range(20)], []])

    def test_only_a_solid_has_an_area(self):
        _, output, _ = self.run_line("section cube.obj room.obj --plane 1,0,0,0 --json")
        cube, wall = json.loads(output)["sections"]
        self.assertEqual((cube["length"], cube["area"], cube["loops"][0]["closed"]), (8, 4, True))
        self.assertEqual((wall["length"], wall["loops"][0]["closed"]), (8, False))
        self.assertNotIn("area", wall)

    def test_a_cap_names_its_plane_and_no_face(self):
        line = "cast cube.obj --ray 0,0,5,0,0,-1 --clip 1,0,0,9 --clip 0,0,-1,0 --cap --json"
        (hit,) = json.loads(self.run_line(line)[1])["hits"]
        self.assertEqual((hit["kind"], hit["plane"], hit["normal"]), ("cap", 1, [0, 0, 1]))
        self.assertFalse({"face", "triangle", "corners"} & hit.keys())

    def test_open_meshes_that_show_get_a_warning(self):
        for line in (
            "inside --point 0,0,0",
            "section --plane 1,0,0,0",
            "cast --ray 0,0,5,0,0,-1 --clip 0,0,-1,0 --cap",
        ):
            status, _, messages = self.run_line(f"{line} cube.obj room.obj --hide sign")
            self.assertEqual(status, 0)
            self.assertRegex(messages, r'^[^\n]*"wall" is open[^\n]*1 border[^\n]*\n$')

    def test_wrong_usage_is_named(self):
        for line, stdin, culprit in (
            ("inside cube.obj", "", "--point"),
            ("inside cube.obj --point 0,nan,0", "", "--point"),
            ("inside cube.obj --points -", "1,2\n", "three numbers"),
            ("section cube.obj", "", "--plane"),
        ):
            status, _, messages = self.run_line(line, stdin)
            self.assertEqual(status, 2)
            self.assertIn(culprit, messages)
