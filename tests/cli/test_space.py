"""Volumes, nearest, slide and a ball."""

from harness import CommandTest, column
from test_trees import gltf

# Three unit squares above one another, at z = 0, 1 and 3. The lowest also has a line, up to z = 1.
SQUARES = "".join(
    f"o {name}\nv 0 0 {z}\nv 1 0 {z}\nv 1 1 {z}\nv 0 1 {z}\nf -4 -3 -2 -1\n{more}"
    for name, z, more in (("low", 0, "v 0 0 1\nl 1 5\n"), ("middle", 1, ""), ("top", 3, ""))
)


class Space(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.obj", SQUARES)

    def selected(self, flags):
        (answer,) = self.answers(f"select m.obj {flags}")
        return answer["selected"]

    def test_volumes(self):
        self.assertEqual(column(self.selected("--box 2,2,0.5,-1,-1,-1"), "name"), ["low"])
        self.assertEqual(self.selected("--box 2,2,0.5,-1,-1,-1 --enclosed"), [])
        (top,) = self.selected("--sphere 0.5,0,3,0.1 --what edges")
        self.assertEqual(top["edges"], [[9, 10]])

    def test_an_object_is_all_its_parts(self):
        self.assertEqual(column(self.selected("--touching 0"), "name"), ["middle"])
        (middle,) = self.selected("--touching 0 --what vertices")
        self.assertEqual(middle["vertices"], [5])
        self.assertEqual(self.selected("--touching 0 --hide low"), [])
        (hit,) = self.hits("nearest m.obj --object 0 --hide middle")
        self.assert_close([hit["from"], hit["position"]], [[0, 0, 1], [0, 0, 3]])
        self.assertIn("  from      0, 0, 1\n", self.output("nearest m.obj --object 0"))

    def test_an_object_takes_all_below_it(self):
        nodes = [
            {"name": "cart", "mesh": 0, "children": [1]},
            {"name": "load", "mesh": 0, "translation": [0, 0, 1]},
            {"name": "roof", "mesh": 0, "translation": [0, 0, 5]},
        ]
        self.write("cart.gltf", gltf(nodes))
        if self.run_line("info cart.gltf")[0]:
            self.skipTest("this build reads no glTF")
        for line in ("nearest cart.gltf --object 0", "slide cart.gltf --object 0 --by 0,0,9"):
            (hit,) = self.hits(line)
            self.assert_close([hit["name"], hit["distance"]], ["roof", 4])
        self.assertEqual(self.hits("nearest cart.gltf --object 1")[0]["name"], "cart")
        (hit,) = self.hits("nearest cart.gltf --object 0 --only load --only roof")
        self.assert_close(hit["distance"], 4)

    def test_points_and_balls(self):
        answers = self.answers("nearest m.obj --points - --cull back", "0.9,0.9,2.5\n0.9,0.9,9\n")
        self.assertEqual([each["hits"][0]["name"] for each in answers], ["middle", "top"])
        (hit,) = self.hits("cast m.obj --ray -2,0,0.5,1,0,0 --radius 0.25")
        self.assert_close([hit["kind"], hit["distance"], hit["normal"]], ["line", 1.75, [-1, 0, 0]])

    def test_refusals(self):
        for line, pattern in (
            ("nearest m.obj", "nearest needs --point"),
            ("nearest m.obj --object 3", "--object '3'.*0 to 2"),
            ("nearest m.obj --object 0.5", "--object '0.5'.*whole"),
            ("nearest m.obj --point 0,nan,0", "'nan' is not a finite number"),
            ("slide m.obj --object 0", "needs --by"),
            ("slide m.obj --by 1,0,0", "slide needs --object"),
            ("select m.obj --touching 9", "--touching '9'"),
            ("select m.obj --touching 0 --enclosed", "--touching and --enclosed"),
            ("select m.obj --box 0,0,0,1,1,1 --visible", "--box and --visible"),
            ("select m.obj --sphere 0,0,0,-1", "--sphere.*negative"),
            ("cast m.obj --ray 0,0,0,1,0,0 --radius 1 --all", "--radius and --all"),
        ):
            with self.subTest(line):
                self.assert_refused(2, pattern, line)
