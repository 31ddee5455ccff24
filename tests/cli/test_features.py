"""Edges, growing and feature snaps, in the file's own numbers."""

from harness import CAMERA, CommandTest

# After an object of one point: a wall of two quads, and a wire before it with a straight corner.
PART = """\
o first
v 50 50 50
p 1
o part
v -4 -4 -10
v 1 -4 -10
v 4 -4 -10
v 4 4 -10
v 1 4 -10
v -4 4 -10
f 2 3 6 7
f 3 4 5 6
v -1 0 -5
v -0.5 0 -5
v 1 0 -5
l 8 9 10
"""


class Features(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("part.obj", PART)

    def selected(self, flags, key):
        (answer,) = self.answers(f"select part.obj {CAMERA} {flags}")
        return [each[key] for each in answer["selected"]]

    def test_edges_are_pairs_of_vertices(self):
        across = "--rect 0,45,100,55 --what edges"
        self.assertEqual(self.selected(across, "edges"), [[[1, 6], [2, 5], [3, 4]]])
        self.assertEqual(self.selected(f"{across} --crease 5", "edges"), [[[1, 6], [3, 4]]])
        self.assertEqual(self.selected("--at 56,40 --what edges", "edges"), [[[2, 5]]])
        self.assertEqual(self.selected("--box 0,-1,-11,2,1,0 --what edges", "edges"), [[[2, 5]]])
        self.assertEqual(
            self.output(f"select part.obj {CAMERA} {across} --crease 5"),
            'object 1 "part": 2 edges (1 to 6, 3 to 4)\n',
        )

    def test_a_point_starts_a_selection(self):
        self.assertEqual(self.selected("--pixel 40,40", "name"), ["part"])
        self.assertEqual(self.selected("--pixel 40,40 --what faces", "faces"), [[0]])
        self.assertEqual(self.selected("--pixel 40,40 --what faces --visible", "faces"), [[0]])
        self.assertEqual(self.selected("--pixel 32,32 --what vertices", "vertices"), [[6]])
        self.assertEqual(self.selected("--pixel 40,40 --grow flat", "faces"), [[0, 1]])
        (border,) = self.selected("--pixel 31,40 --grow chain", "edges")
        self.assertEqual(border, [[1, 2], [1, 6], [2, 3], [3, 4], [4, 5], [5, 6]])

    def test_a_feature_names_its_face_or_line(self):
        snap = f"pick part.obj {CAMERA} --features --snap vertex,midpoint --radius 3"
        (hit,) = self.hits(f"{snap} --at 51,31")
        self.assertEqual((hit["kind"], hit["face"], hit["length"]), ("midpoint", 0, 8))
        (hit,) = self.hits(f"{snap} --at 51,51")
        self.assertEqual((hit["kind"], hit["line"], hit["corners"]), ("midpoint", 1, [8, 9]))
        self.assertNotIn("face", hit)
        (hit,) = self.hits(f"{snap} --at 61,51")
        self.assertEqual((hit["kind"], hit["line"], hit["vertex"]), ("vertex", 1, 9))
        self.assertIn("length    8\n", self.output(f"{snap} --at 51,31"))

    def test_a_short_arc_of_a_drawing_has_a_centre(self):
        codes = "0 SECTION 2 ENTITIES 0 ARC 10 1 20 0 30 -10 40 4 50 -5 51 5 0 ENDSEC 0 EOF "
        self.write("arc.dxf", codes.replace(" ", "\n"))
        (hit,) = self.hits(f"pick arc.dxf {CAMERA} --snap center --at 76,50")
        self.assertEqual(hit["kind"], "center")
        self.assertAlmostEqual(hit["position"][0], 1, 3)
        self.assertAlmostEqual(hit["radius"], 4, 3)

    def test_a_perpendicular_and_its_point_come_together(self):
        self.assert_refused(2, "needs --from", "pick part.obj --at 1,1 --snap perpendicular")
        self.assert_refused(2, "--from needs --snap", "pick part.obj --at 1,1 --from 1,2,3")
