"""What each command prints, against numbers worked by hand."""

import base64
import json
import math
import struct

from harness import CAMERA, ROOM, CommandTest, column

PICK = f"pick room.obj {CAMERA}"
SELECT = f"select room.obj {CAMERA}"
IDENTITY = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"
MIXED = "v 9 9 9\nv 0 0 -10\nv 1 0 -10\nv 0 1 -10\nv 8 0 -10\nv -6 0 -10\nf 2 3 4\nl 3 5\np 6\n"


class Picks(CommandTest):
    def test_a_face_has_every_field(self):
        expected = {
            "object": 0,
            "name": "wall",
            "path": ["wall"],
            "kind": "face",
            "face": 0,
            "triangle": 1,
            "corners": [0, 2, 3],
            "barycentric": [0.375, 0.25, 0.375],
            "position": [-2, 1, -10],
            "distance": math.sqrt(105),
            "normal": [0, 0, 1],
            "front": True,
        }
        self.assert_close(self.hits(f"{PICK} --at 40,45"), [expected])

    def test_a_pixel_is_its_centre(self):
        self.assertEqual(self.hits(f"{PICK} --pixel 40,45"), self.hits(f"{PICK} --at=40.5,45.5"))
        self.assertEqual(self.hits(f"{PICK} --pixel -1,45"), [])

    def test_all_hits_come_nearest_first_and_objects_count_on_through_files(self):
        hits = self.hits(f"{PICK} room.obj --at 61,39 --all")
        self.assertEqual(column(hits, "object"), [1, 3, 0, 2])
        self.assertEqual(column(hits, "corners")[:2], [[4, 5, 6]] * 2)

    def test_filters_and_placement(self):
        cast = "cast room.obj --ray 1.1,1.1,0,0,0,-1"
        for flags, distances in [
            ("--all", [5, 10]),
            ("--any --clip 0,0,-1,-7", [10]),
            ("--all --clip 0,0,-1,-7 --clip 0,0,1,9", []),
            ("--cull back", [5]),
            ("--cull front", []),
            ("--all --transform 1,0,0,0,0,1,0,0,0,0,2,0,0,0,-1,1", [11, 21]),
        ]:
            with self.subTest(flags):
                self.assert_close(column(self.hits(f"{cast} {flags}"), "distance"), distances)

    def test_cameras(self):
        look = "--size 100x100 --eye 0,0,0 --target 0,0,-1"
        lens = f"--size 100x100 --view {IDENTITY} --projection 1,0,0,0,0,1,0,0,0,0"
        for flags, positions in [
            (f"{CAMERA} --left-handed", [[2, 1, -10]]),
            (f"{CAMERA} --up 1,0,0", [[1, 2, -10]]),
            (f"{CAMERA} --viewport 30,30,20,20", []),
            (f"{CAMERA} --viewport 25,30,40,40", [[-2.5, 2.5, -10]]),
            (f"{CAMERA} --near 10.5", []),
            (f"{CAMERA} --far 9.5", []),
            (f"{CAMERA} --far inf", [[-2, 1, -10]]),
            (f"{look} --ortho 10", [[-1, 0.5, -10]]),
            (f"{look} --ortho 10 --near 500", []),
            (f"{lens},-1,-1,0,0,-2,0 --depth gl", [[-2, 1, -10]]),
            (f"{lens},-1,-1,0,0,-12,0 --depth gl", [[-2, 1, -10]]),
            (f"{lens},-1,-1,0,0,-12,0 --depth zero-to-one", []),
            (f"{lens},0,-1,0,0,1,0 --depth reversed --y-down", [[-2, -1, -10]]),
        ]:
            with self.subTest(flags):
                hits = self.hits(f"pick room.obj {flags} --at 40,45")
                self.assert_close(column(hits, "position"), positions)

    def test_a_view_may_have_the_rounding_errors_of_an_inverse(self):
        one = "0.99999994"
        view = f"--view {one},0,0,1e-9,0,{one},0,0,0,0,{one},-1e-17,0,0,-{one},{one}"
        lens = "--projection 1,0,0,0,0,1,0,0,0,0,-1,-1,0,0,-2,0 --depth gl"
        hits = self.hits(f"pick room.obj --size 100x100 {view} {lens} --at 40,45")
        self.assert_close(column(hits, "position"), [[-2.2, 1.1, -10]])

    def test_with_no_camera_all_of_the_model_is_in_the_window(self):
        for flags in [
            "",
            "--size 100x900",
            "--fov 170",
            "--fov 1",
            "--up 0,0,1",
            "--up -1,0,0 --left-handed",
            "--target 30,0,0",
            "--ortho 30",
            "--transform 1e-6,0,0,0,0,1e-6,0,0,0,0,1e-6,0,0,0,0,1",
            "--transform 1,0,0,0,0,1,0,0,0,0,1,0,6e6,-4e6,1e5,1",
        ]:
            with self.subTest(flags):
                (answer,) = self.answers(f"select room.obj {flags} --rect 0,0,999,999 --enclosed")
                self.assertEqual(column(answer["selected"], "name"), ["wall", "sign"])

    def test_a_single_point_is_framed(self):
        self.write("dot.obj", "v 3 4 5\n")
        self.assertEqual(column(self.hits("pick dot.obj --at 400,300 --radius 1"), "vertex"), [0])

    def test_numbers_read_back_exactly(self):
        for depth in 0.1, 1 / 3, 4500000.123, 1e-7 / 3, 2**0.5 * 1e20, 1.0001:
            self.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
            (info,) = self.answers(f"info flat.obj --transform {IDENTITY[:-4]},{depth!r},1")
            self.assertEqual(float(info["bounds"][0][2]), depth)

    def test_for_people(self):
        self.assertEqual(
            self.output(f"{PICK} --at 40,45"),
            'object 0 "wall": face 0 (triangle 1, vertices 0 2 3)\n'
            "  position  -2, 1, -10\n"
            "  distance  10.247\n"
            "  normal    0, 0, 1 (front)\n",
        )
        self.assertEqual(self.output(f"{PICK} --at 1,1"), "no hit\n")
        far_away = f"room.obj --transform {IDENTITY[:-7]}500000,0,0,1"
        self.assertIn(
            "500000.125, 0, -10", self.output(f"cast {far_away} --ray 500000.125,0,0,0,0,-1")
        )


class Radius(CommandTest):
    def test_snaps(self):
        snap = f"{PICK} --snap vertex,midpoint,edge --radius 3"
        (vertex,), (midpoint,), (edge,), (face,) = (
            self.hits(f"{snap} --at {at}") for at in ("31,31", "31,51", "32,40", "45,55")
        )
        self.assertEqual((vertex["kind"], vertex["vertex"]), ("vertex", 3))
        self.assertEqual((midpoint["kind"], sorted(midpoint["corners"])), ("midpoint", [0, 3]))
        self.assert_close(
            [edge[key] for key in ("kind", "pixels", "position")], ["edge", 2, [-4, 2, -10]]
        )
        self.assertEqual((face["kind"], face["pixels"]), ("face", 0))

    def test_snap_alone_means_eight_pixels(self):
        self.assertEqual(column(self.hits(f"{PICK} --snap vertex --at 22.1,30"), "vertex"), [3])
        self.assertEqual(self.hits(f"{PICK} --snap vertex --at 21.9,30"), [])

    def test_points_and_lines_have_the_files_numbers(self):
        self.write("mixed.obj", MIXED)
        pick = f"pick mixed.obj {CAMERA}"
        self.assertEqual(self.hits(f"{pick} --at 20,50"), [])
        self.assertEqual(column(self.hits(f"{pick} --at 22,50 --point-size 5"), "vertex"), [5])
        self.assertEqual(self.hits(f"{pick} --at 23,50 --point-size 5"), [])
        (line,) = self.hits(f"{pick} --at 80,52 --radius 3")
        self.assertEqual((line["kind"], line["line"], line["corners"]), ("line", 0, [2, 4]))
        self.assertNotIn("normal", line)

    def test_with_all_a_snap_joins_the_faces_under_the_cursor(self):
        hits = self.hits(f"{PICK} --all --snap vertex --radius 2 --at 60.5,39.5")
        self.assertEqual(column(hits, "kind"), ["vertex", "face", "face"])
        hits = self.hits(f"{PICK} --all --radius 2 --at 60.5,39.5")
        self.assertEqual(column(hits, "name"), ["sign", "wall"])


class Selections(CommandTest):
    def selected(self, line):
        return self.answers(line)[0]["selected"]

    def test_regions(self):
        wall, sign = {"object": 0, "name": "wall"}, {"object": 1, "name": "sign"}
        for flags, expected in [
            ("--rect 66,41,59,34", [wall, sign]),
            ("--rect 66,41,59,34 --enclosed", [sign]),
            ("--circle 61,39,0.8 --visible --what faces", [{**sign, "faces": [0]}]),
            ("--circle 5,5,3", []),
            (
                "--circle 65,35,7.5 --what vertices",
                [{**wall, "vertices": [2]}, {**sign, "vertices": [4, 5, 6]}],
            ),
            ("--lasso '20,20 40,20 20,90' --what vertices", [{**wall, "vertices": [3]}]),
        ]:
            with self.subTest(flags):
                self.assertEqual(self.selected(f"{SELECT} {flags}"), expected)

    def test_a_long_lasso_comes_from_a_file(self):
        turns = (2 * math.pi * i / 10_000 for i in range(10_000))
        self.write("ring.csv", "".join(f"{30 + math.cos(a)},{70 + math.sin(a)}\n" for a in turns))
        selected = self.selected(f"{SELECT} --lasso @ring.csv --what vertices")
        self.assertEqual(column(selected, "vertices"), [[0]])

    def test_faces_lines_and_points_are_one_object(self):
        self.write("mixed.obj", MIXED)
        select = f"select mixed.obj {CAMERA}"
        everything = self.selected(f"{select} --circle 50,50,45 --what vertices")
        self.assertEqual(everything, [{"object": 0, "name": "", "vertices": [1, 2, 3, 4, 5]}])
        for flags, count in [
            ("--circle 80,50,3", 1),
            ("--circle 80,50,3 --what faces", 0),
            ("--circle 50,50,35 --enclosed", 0),
            ("--circle 50,50,35 --enclosed --visible", 0),
            ("--circle 50,50,45 --enclosed --visible", 1),
        ]:
            with self.subTest(flags):
                self.assertEqual(len(self.selected(f"{select} {flags}")), count)

    def test_for_people(self):
        self.assertEqual(
            self.output(f"{SELECT} --circle 65,35,7.5 --what vertices"),
            'object 0 "wall": 1 vertex (2)\nobject 1 "sign": 3 vertices (4-6)\n',
        )
        self.assertEqual(self.output(f"{SELECT} --circle 5,5,3"), "nothing selected\n")


class Files(CommandTest):
    def test_info_sums_its_files(self):
        self.write("-mixed.obj", MIXED)
        expected = {
            "objects": 3,
            "faces": 3,
            "triangles": 4,
            "lines": 1,
            "points": 1,
            "bounds": [[-6, -4, -10], [8, 4, -5]],
            "names": ["wall", "sign", ""],
            "animations": [],
        }
        self.assertEqual(json.loads(self.output("info --json - -- -mixed.obj", ROOM)), expected)
        self.assertIn('object 1 "sign": 1 face\n', self.output("info room.obj"))

    def test_names_stay_text(self):
        name = 'a"b\\c\x1b[2J\x7f\u009b\u202e<é𝄞>'
        self.write("odd\x1b[1m.obj", ROOM.replace("wall", name))
        self.assertEqual(self.hits("cast odd\x1b[1m.obj --ray 0,0,0,0,0,-1")[0]["name"], name)
        for line in [
            "info odd\x1b[1m.obj",
            "info odd\x1b[1m.obj --json",
            "cast odd\x1b[1m.obj --ray 0,0,0,0,0,-1",
            "select odd\x1b[1m.obj --rect 0,0,800,600",
            "info gone\x1b[1m.obj",
            "info --cull \x1b[1m\udcff",
        ]:
            with self.subTest(line):
                _, output, messages = self.run_line(line)
                self.assertTrue((output + messages).replace("\n", "").isprintable())

    def test_warnings_stay_out_of_the_answers(self):
        self.write("nan.obj", ROOM + "v nan 0 0\nf 1 2 8\n")
        status, output, messages = self.run_line("info nan.obj --json")
        self.assertEqual((status, json.loads(output)["objects"]), (0, 2))
        self.assertRegex(messages, r"warning: nan\.obj")

    def test_poses(self):
        self.write("lift.gltf", lift_gltf())
        if "install" in self.run_line("info lift.gltf")[2]:
            self.skipTest("built without Jansson")
        cast = "cast lift.gltf --ray 0.1,0.1,20,0,0,-1"
        for flags, height in [
            ("", 1),
            ("--time 1", 4),
            ("--time 9", 6),
            ("--animation down", 6),
            ("--animation 1 --time 0.5", 5),
        ]:
            with self.subTest(flags):
                self.assert_close(self.hits(f"{cast} {flags}")[0]["position"][2], height)
                self.assert_close(
                    self.answers(f"info lift.gltf {flags}")[0]["bounds"][0][2], height
                )
        animations = self.answers("info lift.gltf")[0]["animations"]
        self.assertEqual(animations, [{"name": name, "seconds": 2} for name in ("up", "down")])
        self.assert_refused(2, "--animation 'run'.*'up'.*'down'", f"{cast} --animation run")


class Car(CommandTest):
    def test_its_parts_are_where_their_names_say_and_face_outward(self):
        for ray, name in [
            ("0,9,0,0,-1,0", "roof"),
            ("9,1.6,0,-1,0,0", "windows"),
            ("1.17,0.1,9,0,0,-1", "front right wheel"),
            ("-1.17,0.1,-9,0,0,1", "rear left wheel"),
            ("9,1,-0.55,-1,0,0", "headlights"),
            ("0,0.7,-9,0,0,1", "body"),
        ]:
            with self.subTest(name):
                (hit,) = self.hits(f"cast --ray {ray}")
                self.assertEqual((hit["name"], hit["front"]), (name, True))

    def test_it_stands_on_the_ground_in_the_middle_of_the_window(self):
        self.assertAlmostEqual(self.answers("info")[0]["bounds"][0][1], 0, places=2)
        self.assertEqual(column(self.hits("pick --pixel 400,300"), "front"), [True])


def lift_gltf():
    """A triangle at z = 1. In two seconds "up" takes it from 2 to 6, and "down" back."""
    values = 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 2, 0, 0, 6, 0, 0, 2
    data = base64.b64encode(struct.pack("<20f", *values)).decode()

    def accessor(first, count, kind, **limits):
        place = {"bufferView": 0, "byteOffset": 4 * first, "componentType": 5126}
        return {**place, "count": count, "type": kind, **limits}

    def animation(name, output):
        channels = [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]
        return {"name": name, "channels": channels, "samplers": [{"input": 1, "output": output}]}

    gltf = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]}
    gltf["nodes"] = [{"mesh": 0, "translation": [0, 0, 1]}]
    gltf["meshes"] = [{"primitives": [{"attributes": {"POSITION": 0}}]}]
    gltf["animations"] = [animation("up", 2), animation("down", 3)]
    gltf["buffers"] = [{"byteLength": 80, "uri": f"data:application/octet-stream;base64,{data}"}]
    gltf["bufferViews"] = [{"buffer": 0, "byteLength": 80}]
    gltf["accessors"] = [
        accessor(0, 3, "VEC3", min=[0, 0, 0], max=[1, 1, 0]),
        accessor(9, 2, "SCALAR", min=[0], max=[2]),
        *(accessor(first, 2, "VEC3") for first in (11, 14)),
    ]
    return json.dumps(gltf)
