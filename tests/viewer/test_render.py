"""`raypick render`: its picture must agree with `raypick pick`, pixel for pixel."""

import json
import math
import os
import struct
import tempfile
import unittest
from pathlib import Path

from desktop import skip_all
from harness import FolderTest, answer, run
from images import GREEN, SILVER, is_mesh_grey, is_selected, read_png
from scenes import ROOM, Camera, cast, centroid, commas, grid, masked_gltf, obj_text

WIDTH, HEIGHT = 160, 120
SIZE = ["--size", f"{WIDTH}x{HEIGHT}"]
PIXELS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
FRONT = Camera(size=(WIDTH, HEIGHT))
ASLANT = ["--eye", "3,2,7", "--target", "0,0,0"]
MIRROR = ["--transform", "-1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"]
LOOK = "0.8,0,0.6,0,0,1,0,0,-0.6,0,0.8,0,0,0,-7,1"

# A red sheet, a green one that passes through it, and a blue one that faces away.
SHEETS = [
    [(-3, -2, 0), (2, -2, 0), (2, 2, 0), (-3, 2, 0)],
    [(-2, -1, -2), (3, -1, 2), (3, 1.5, 2), (-2, 1.5, -2)],
    [(-1, -2.5, 1), (-1, 0.5, 1.5), (1, 0.5, 1.5), (1, -2.5, 1)],
]


def sheets_text(scale=1, offset=0):
    lines = []
    for number, corners in enumerate(SHEETS):
        color = " ".join("1.0" if channel == number else "0.0" for channel in range(3))
        lines.append(f"o sheet{number}")
        lines += [f"v {' '.join(str(c * scale + offset) for c in p)} {color}" for p in corners]
        lines.append("f -4 -3 -2 -1")
    return "\n".join(lines) + "\n"


def strongest_channel(color):
    return None if color == SILVER else color.index(max(color))


def around(pixel):
    return [(pixel[0] + i, pixel[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]


def inner_pixels(values):
    """Those that no edge runs through, so that smoothing leaves them pure."""
    return [
        p for p, value in values.items() if all(values.get(q, value) == value for q in around(p))
    ]


class RenderTest(FolderTest):
    def render(self, *arguments):
        result = run("render", *arguments, *SIZE, "-o", self.folder / "out.png")
        self.assertEqual(result.returncode, 0, result.stderr)
        return read_png(self.folder / "out.png")

    def assert_agrees(self, *arguments, channels=(0, 1, 2)):
        """Each object has one primary colour."""
        image = self.render(*arguments)
        points = "".join(f"{x + 0.5},{y + 0.5}\n" for x, y in PIXELS)
        lines = run("pick", *arguments, *SIZE, "--points", "-", "--json", input=points).stdout
        hits = [json.loads(line)["hits"] for line in lines.splitlines()]
        self.assertEqual(len(hits), len(PIXELS))
        picked = {p: channels[hit[0]["object"]] if hit else None for p, hit in zip(PIXELS, hits)}
        inner = inner_pixels(picked)
        self.assertGreater(sum(picked[p] is not None for p in inner), 300)
        self.assertEqual([p for p in inner if strongest_channel(image[p]) != picked[p]], [])

    def test_cameras(self):
        model = self.write("sheets.obj", sheets_text())

        def matrices(depth, z, w, y=2.4, skew=0):
            projection = commas([1.8, 0, skew, 0, 0, y, 0, 0, 0.2, -0.1, z, -1, 0, 0, w, 0])
            return ["--view", LOOK, "--projection", projection, "--depth", depth]

        for camera in [
            [],
            ASLANT,
            [*ASLANT, "--left-handed"],
            [*ASLANT, "--near", 6.5, "--far", 8.5],
            [*ASLANT, "--ortho", 6, "--near", 6.5, "--far", 8.5],
            [*ASLANT, "--viewport", "30.5,10,100,70.25", "--fov", 25],
            ["--eye", "0.5,0.3,0.6", "--target", "-1,0,-0.2", "--fov", 100],
            matrices("gl", -7, -48),
            matrices("gl", -1, -12, skew=0.5),
            [*matrices("zero-to-one", -4, -24, y=-2.4), "--y-down"],
            matrices("reversed", 0, 6.2),
        ]:
            for cull in ([], ["--cull", "back"]):
                with self.subTest(camera=camera, cull=cull):
                    self.assert_agrees(model, *camera, *cull)

    def test_culling_and_clip_planes(self):
        model = self.write("sheets.obj", sheets_text())
        angles = [math.tau * i / 12 for i in range(12)]
        prism = [w for a in angles for w in ("--clip", commas([math.cos(a), math.sin(a), 0, 1.7]))]
        for flags in [
            ["--cull", "front"],
            ["--cull", "back", *MIRROR],
            ["--cull", "front", *MIRROR, "--left-handed"],
            ["--clip", "1,1,-2,0.5"],
            prism,
        ]:
            with self.subTest(flags=flags):
                self.assert_agrees(model, *ASLANT, *flags)

    def test_points_with_a_width_in_the_world(self):
        model = self.write("points.obj", "v -2 0 -3 1.0 0.0 0.0\nv 1 0 2 1.0 0.0 0.0\n")
        for camera in (ASLANT, [*ASLANT, "--ortho", 6]):
            with self.subTest(camera=camera):
                self.assert_agrees(model, *camera, "--point-width", 1.2)

    def test_a_splat_is_densest_where_it_is_hit(self):
        model = self.folder / "needle.splat"
        red, turn = (255, 0, 0, 255), (240, 140, 150, 180)
        model.write_bytes(struct.pack("<6f8B", 0.5, 0, 0, 1.2, 0.25, 0.1, *red, *turn))
        image = self.render(model, *ASLANT, *MIRROR)
        points = "".join(f"{x + 0.5},{y + 0.5}\n" for x, y in PIXELS)
        flags = [*ASLANT, *MIRROR, *SIZE, "--points", "-", "--json"]
        lines = run("pick", model, *flags, input=points).stdout.splitlines()
        picked = {pixel for pixel, line in zip(PIXELS, lines) if json.loads(line)["hits"]}
        drawn = image.where(lambda color: strongest_channel(color) == 0)
        self.assertGreater(len(picked), 200)
        # Where a Gaussian is above a half lies half its weight, and its mean there is 1 / ln 4.
        self.assertAlmostEqual(len(drawn & picked) / len(drawn), 0.5, delta=0.08)
        self.assertAlmostEqual(len(drawn & picked) / len(picked), 1 / math.log(4), delta=0.08)

    def test_far_huge_and_tiny_models(self):
        for scale, offset in [(1, 4.5e6), (0.001, 4.5e6), (1e30, 0), (1e-30, 0)]:
            with self.subTest(scale=scale, offset=offset):
                self.assert_agrees(self.write("sheets.obj", sheets_text(scale, offset)))

    def test_far_model_is_drawn_like_a_near_one(self):
        """Both where the loader subtracts an origin, and where floats hold the numbers."""
        pictures = []
        for offset in (0, 1e6, 1e9 + 0.3):
            camera = Camera((offset + 3.01, offset + 2.01, offset + 9.01), (offset,) * 3)
            model = self.write("room.obj", obj_text(ROOM, (offset,) * 3))
            pictures.append(self.render(model, *camera.flags(), "--wireframe").rgb)
        for picture in pictures[1:]:
            self.assertLess(sum(a != b for a, b in zip(picture, pictures[0])), 90)

    def test_base_colours_masks_and_mirrored_instances(self):
        model = self.write("masked.gltf", masked_gltf())
        self.need_gltf(model)
        for cull in ([], ["--cull", "back"]):
            self.assert_agrees(model, "--eye", "0.3,0.2,4", *cull, channels=(0, 2, 2))

    def test_the_picked_triangle_is_green(self):
        room = [self.write("room.obj", obj_text(ROOM)), *FRONT.flags()]
        seen = {p: (cast(ROOM, *FRONT.ray(p)) or ())[:2] for p in PIXELS[WIDTH * 40 : WIDTH * 66]}
        partly_hidden = FRONT.pixel((2.8, 0.3, 0))
        for pixel in (FRONT.pixel((-0.2, 0.3, 0)), partly_hidden):
            image = self.render(*room, "--pixel", commas(pixel))
            for other in inner_pixels(seen):
                self.assertEqual(image[other] == GREEN, seen[other] == seen[pixel], other)
            self.assertEqual(image[pixel], GREEN)
            self.assertTrue(is_mesh_grey(image[FRONT.pixel((-3, -2, 0))]))
            self.assertEqual(image[0, 0], SILVER)
        self.assertEqual(self.render(*room, "--pixel", "0,0").rgb, self.render(*room).rgb)

    def test_the_pick_stays_solid_in_a_wireframe(self):
        model = self.write("square.obj", obj_text({"square": grid(0, 0, 1, 1)}))
        camera = Camera((0.5, 0.5, 1.5), (0.5, 0.5, 0), (WIDTH, HEIGHT))
        picked, other = (camera.pixel(centroid(triangle)) for triangle in grid(0, 0, 1, 1))
        image = self.render(model, *camera.flags(), "--wireframe", "--pixel", commas(picked))
        self.assertEqual((image[picked], image[other]), (GREEN, SILVER))
        self.assertLess(min(image[p][0] for p in around(camera.pixel((0, 0.5, 0)))), 150)

    def test_a_picked_sliver_is_ringed(self):
        model = self.write("sliver.obj", "v -4 -0.1 0\nv 4 -0.1 0\nv 0 0.1 0\nf 1 2 3\n")
        image = self.render(model, *FRONT.flags(), "--pixel", "80,60")
        self.assertEqual([image[80, 53], image[80, 67], image[80, 45]], [GREEN, GREEN, SILVER])

    def test_all_white_vertices_count_as_uncoloured(self):
        corners = ["v 0 0 0", "v 1 0 0", "v 0 1 0"]
        plain, white = (
            self.render(self.write("a.obj", "".join(f"{v}{c}\n" for v in corners) + "f 1 2 3\n"))
            for c in ("", " 1.0 1.0 1.0")
        )
        self.assertEqual(white.rgb, plain.rgb)

    def test_a_selection_is_blue(self):
        room = [self.write("room.obj", obj_text(ROOM)), *FRONT.flags()]
        rect = commas([*FRONT.pixel((-2.8, -1.9, 0)), *FRONT.pixel((-2.7, 1.1, 0))])
        beside, apart = FRONT.pixel((-2.2, -0.7, 0)), FRONT.pixel((3, -2, 0))
        tile = FRONT.pixel((1.5, 0.5, 2))
        for what, expected in [("objects", [True, True, False]), ("faces", [True, False, False])]:
            image = self.render(*room, "--rect", rect, "--what", what)
            self.assertEqual([is_selected(image[p]) for p in (beside, apart, tile)], expected)
        image = self.render(*room, "--circle", "80,60,19", "--what", "vertices")
        found = [is_selected(image[FRONT.pixel((x, 0, 0))]) for x in (-3, -1, -0.5, 0)]
        self.assertEqual(found, [False, True, False, True])

    def test_points_and_lines(self):
        text = obj_text({"wall": ROOM["wall"]}) + "o marks\nv -3 0.04 0\nv 3 0.04 0\nl -2 -1\n"
        text += "v 0 2 0\nv 0 -2 -1\np -2 -1\n"
        scene = [self.write("marks.obj", text), *FRONT.flags(), "--point-size", 13]
        image = self.render(*scene)
        x, y = FRONT.pixel((0, 2, 0))
        line, hidden = FRONT.pixel((1, 0.04, 0)), FRONT.pixel((0, -2, -1))
        dark = [image[p][0] < 100 for p in [(x, y), (x + 4, y), (x + 5, y + 6), line, hidden]]
        self.assertEqual(dark, [True, True, False, True, False])
        self.assertEqual(self.render(*scene, "--pixel", f"{x + 3},{y}")[x, y], GREEN)

    def test_it_prints_what_pick_and_select_would(self):
        output = ["-o", self.folder / "car.png"]
        for command, query in [("pick", ["--pixel", "80,60"]), ("select", ["--circle", "80,60,9"])]:
            self.assertEqual(
                answer("render", *SIZE, *query, *output), answer(command, *SIZE, *query)
            )
        self.assertIn(str(output[1]), run("render", *SIZE, *output).stdout)

    def test_errors(self):
        output = self.folder / "out.png"
        for arguments, status, words in [
            (["-o", self.folder / "absent" / "out.png"], 1, "absent/out.png: cannot write"),
            (["-o", output, "--size", "16000x16000"], 2, "16000x16000"),
            (["-o", output, self.folder / "absent.obj"], 1, "absent.obj"),
            *([(["-o", "/dev/full"], 1, "cannot write")] if os.path.exists("/dev/full") else []),
        ]:
            result = run("render", *arguments)
            self.assertEqual((result.returncode, result.stdout), (status, ""))
            self.assertIn(words, result.stderr)
        self.assertFalse(output.exists())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        message = run("render", "--size", "8x8", "-o", Path(folder) / "probe.png").stderr
    if "this build has no" in message or "no EGL driver" in message:
        skip_all(message)
    unittest.main()
