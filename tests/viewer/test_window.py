"""The real window: picking, the cameras, resizing and opening files."""

import math
import os
import struct
import subprocess
from dataclasses import replace

from desktop import MIDDLE, PATIENCE, RIGHT, WHEEL_UP, environment, wait_for
from harness import WindowTest, answer, run, run_window_tests
from images import AMBER, GREEN, SILVER, is_mesh_grey
from scenes import (
    ROOM,
    Camera,
    along,
    cast,
    centroid,
    commas,
    crowd_gltf,
    grid,
    obj_text,
    sliding_gltf,
)

START = Camera()
WALL = ROOM["wall"]
SKY = (760, 300)


def is_warm(color):
    return color[0] > color[2] + 20


class PickingTest(WindowTest):
    def open_room(self, *arguments, **options):
        self.model = self.write("room.obj", obj_text(ROOM))
        return self.open(self.model, *START.flags(), *arguments, **options)

    def assert_picks(self, viewer, camera, point, **click):
        """Clicks where `camera` sees the point; checks the answer, and then the picture."""
        pixel = camera.pixel(point)
        number, triangle, position = cast(ROOM, *camera.ray(pixel))
        hit = viewer.click(pixel, **click)[0]
        self.assertEqual((hit["object"], hit["triangle"]), (number, triangle))
        self.assert_close(hit["position"], position)
        corners = list(ROOM.values())[number][triangle]
        middle = centroid(corners)
        inside = [camera.pixel(along(middle, along(c, middle, -1), 0.7)) for c in corners]
        outside = [camera.pixel(along(middle, along(c, middle, -1), -0.7)) for c in corners]
        viewer.wait_until(
            lambda shot: (
                all(shot[p] == GREEN for p in inside) and all(shot[p] != GREEN for p in outside)
            ),
            f"triangle {triangle} in green",
        )
        return pixel

    def camera_of(self, viewer):
        viewer.click(SKY)
        return Camera.of_command(viewer.command())

    def test_clicks_pick_and_clear(self):
        viewer = self.open_room()
        first = self.assert_picks(viewer, START, centroid(WALL[37]), button=RIGHT)
        self.assertEqual(
            viewer.click(first),
            answer("pick", self.model, *START.flags(), "--pixel", commas(first))["hits"],
        )
        second = self.assert_picks(viewer, START, centroid(ROOM["tile"][0]))
        viewer.wait_for_color(first, is_mesh_grey)
        self.assertEqual(viewer.click(SKY, RIGHT), [])
        self.assertEqual(viewer.wait_for_color(second, is_mesh_grey)[SKY], SILVER)
        self.assertIn("room.obj - raypick", viewer.xdotool("getwindowname", viewer.window))
        viewer.wait_until_idle()

    def test_hover_follows_the_cursor_and_the_camera(self):
        viewer = self.open_room()
        on_wall, on_tile = START.pixel(centroid(WALL[37])), START.pixel(centroid(ROOM["tile"][0]))
        viewer.move(on_tile)
        shot = viewer.wait_until(
            lambda shot: shot[on_tile] == AMBER and is_mesh_grey(shot[on_wall]), "the tile's hover"
        )
        viewer.wait_for_color(START.pixel(centroid(ROOM["tile"][1])), is_warm)
        viewer.move(on_wall)
        viewer.wait_until(
            lambda shot: shot[on_wall] == AMBER and is_mesh_grey(shot[on_tile]), "the wall's hover"
        )
        # Framing brings the wall under a cursor that stays where there was sky.
        edge = START.pixel((4.3, 0.2, 0))
        viewer.move(edge)
        viewer.wait_for_color(on_wall, is_mesh_grey)
        self.assertEqual(shot[edge], SILVER)
        viewer.key("f")
        viewer.wait_for_color(edge, AMBER)

    def test_one_of_many_instances_is_highlighted(self):
        model = self.write("crowd.gltf", crowd_gltf(100))
        self.need_gltf(model)
        camera = Camera((150, 150, 20), (150, 150, 0))
        viewer = self.open(model, *camera.flags())
        cursor, same, next_one = (camera.pixel((x, 149.5, 0)) for x in (153.5, 152.2, 150.5))
        self.assertEqual(viewer.click(cursor)[0]["object"], 50 * 100 + 51)
        viewer.wait_until(
            lambda s: s[cursor] == GREEN and is_warm(s[same]) and is_mesh_grey(s[next_one]),
            "one tinted square",
        )

    def test_holding_1_shows_a_wireframe(self):
        viewer = self.open_room()
        picked = self.assert_picks(viewer, START, centroid(WALL[37]))
        other = START.pixel(centroid(WALL[20]))
        viewer.xdotool("keydown", "1")
        viewer.wait_until(lambda shot: (shot[other], shot[picked]) == (SILVER, GREEN), "wires")
        viewer.xdotool("keyup", "1")
        viewer.wait_until(lambda shot: shot[other] != SILVER and shot[picked] == GREEN, "faces")

    def test_first_person_looks_and_walks(self):
        viewer = self.open_room("--camera", "walk")
        viewer.drag((400, 300), (420, 304), (440, 312))
        yaw, pitch = math.radians(40 * 0.25), math.radians(12 * 0.25)
        forward = (
            math.sin(yaw) * math.cos(pitch),
            -math.sin(pitch),
            -math.cos(yaw) * math.cos(pitch),
        )
        camera = replace(START, target=along(START.eye, forward))
        self.assert_picks(viewer, camera, centroid(WALL[26]))

        right = camera.axes()[0]
        backward, left = along((0, 0, 0), forward, -1), along((0, 0, 0), right, -1)
        for key, direction in [("w", forward), ("Down", backward), ("a", left), ("Right", right)]:
            viewer.key("--delay", 0, key)
            moved = wait_for(
                lambda old=camera: (new := self.camera_of(viewer)).eye != old.eye and new, "a step"
            )
            step = along(moved.eye, camera.eye, -1)
            self.assert_close(along((0, 0, 0), step, 1 / math.hypot(*step)), direction)
            camera = moved
        viewer.key("f")
        self.assert_picks(viewer, self.camera_of(viewer), centroid(WALL[26]))

    def test_a_held_key_keeps_walking(self):
        viewer = self.open_room("--camera", "walk")
        viewer.wait_for_color((400, 300), is_mesh_grey)
        viewer.xdotool("keydown", "s")
        viewer.wait_for_color(START.pixel((2, -1, 0)), SILVER)
        viewer.xdotool("keyup", "s")
        viewer.wait_until_idle()
        self.assertGreater(self.camera_of(viewer).eye[2], 23)

    def test_orbit_turns_zooms_and_pans(self):
        viewer = self.open_room("--camera", "walk")
        viewer.key("c")
        viewer.drag((400, 300), (480, 300))
        angle = math.radians(80 * 0.25)
        camera = replace(START, eye=(-12 * math.sin(angle), 0, 12 * math.cos(angle)))
        pixel = self.assert_picks(viewer, camera, centroid(WALL[26]))
        held = camera.on_plane(pixel, 2, 0)

        viewer.xdotool("click", "--repeat", 2, "--delay", 1, WHEEL_UP)
        zoomed = self.camera_of(viewer)
        self.assertLess(math.dist(zoomed.eye, held), 0.8 * math.dist(camera.eye, held))
        self.assert_close(viewer.click(pixel)[0]["position"], held)

        moved = (pixel[0] - 70, pixel[1] - 30)
        viewer.drag(pixel, moved, button=MIDDLE)
        self.assert_close(viewer.click(moved)[0]["position"], held)
        self.assert_picks(viewer, self.camera_of(viewer), centroid(WALL[27]))

    def test_orthographic(self):
        viewer = self.open_room()
        viewer.key("o")
        flat = replace(START, ortho=24 * math.tan(math.radians(22.5)))
        self.assert_picks(viewer, flat, centroid(ROOM["tile"][1]))
        viewer.key("o")
        self.assert_picks(viewer, START, centroid(ROOM["tile"][0]))

    def test_resizing(self):
        viewer = self.open_room()
        for size in [(1100, 700), (333, 451)]:
            viewer.resize(*size)
            camera = replace(START, size=size)
            inside, outside = camera.pixel((3.5, -2.9, 0)), camera.pixel((3.5, -3.1, 0))
            viewer.wait_until(
                lambda shot, a=inside, b=outside: shot[a] != SILVER == shot[b] and shot[a][0] > 100,
                "the wall's new edge",
            )
            self.assert_picks(viewer, camera, centroid(WALL[26]))

    def test_a_dense_display(self):
        viewer = self.open_room(size=(640, 480), scale=2)
        self.assert_picks(viewer, replace(START, size=(1280, 960)), centroid(WALL[26]))
        self.assertEqual(Camera.of_command(viewer.command()).size, (640, 480))

    def test_the_printed_command_repeats_the_pick(self):
        viewer = self.open_room("--clip", "0,0,-1,1", "--cull", "back")
        viewer.drag((400, 300), (371, 333))
        hits = viewer.click((510, 270))
        self.assertEqual([hit["name"] for hit in hits], ["wall"])
        self.assertEqual(answer(*viewer.command())["hits"], hits)

    def test_a_camera_of_matrices_can_be_steered(self):
        self.model = self.write("room.obj", obj_text(ROOM))
        zoom = 1 / math.tan(math.radians(22.5))
        projection = [zoom * 0.75, 0, 0, 0, 0, -zoom, 0, 0, 0, 0, 0, -1, 0, 0, 0.5, 0]
        view = ["--view", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,-12,1", "--projection", commas(projection)]
        viewer = self.open(self.model, *view, "--depth", "reversed", "--y-down", "--camera", "walk")
        self.assert_picks(viewer, START, centroid(WALL[37]))
        viewer.drag((400, 300), (360, 300))
        turned = replace(START, target=(-12 * math.tan(math.radians(10)), 0, 0))
        self.assert_picks(viewer, turned, centroid(WALL[37]))

    def test_the_classic_view(self):
        model = self.write("room.obj", obj_text(ROOM))
        flags = ["--transform", "0.5,0,0,0,0,0.5,0,0,0,0,0.5,0,0,1,0,1", "--left-handed"]
        flags += ["--eye", "0,2,-15", "--target", "0,2,0", "--near", 1, "--far", 1000]
        viewer = self.open(model, *flags, "--camera", "walk")
        step = 15 * START.step()
        self.assert_close(
            viewer.click((430, 340), RIGHT)[0]["position"], (30.5 * step, 2 - 40.5 * step, 0)
        )
        viewer.wait_for_color((430, 340), GREEN)
        viewer.drag((400, 300), (420, 300))
        self.assertAlmostEqual(
            viewer.click((400, 340))[0]["position"][0],
            15 * math.tan(math.radians(5) + math.atan(0.5 * START.step())),
        )

    def test_a_frozen_ray_stays_in_the_world(self):
        viewer = self.open_room()
        pixel = START.pixel((1.7, 0.3, 2))
        viewer.click(pixel)
        viewer.key("r")
        viewer.drag((400, 400), (200, 400))
        camera = self.camera_of(viewer)
        before, first, second = (camera.pixel(START.on_plane(pixel, 2, z)) for z in (3.5, 2, 0))
        magenta = (214, 40, 160)
        viewer.wait_until(
            lambda shot: [shot[before], shot[first], shot[second]] == [magenta, GREEN, magenta],
            "the ray and its hits",
        )
        viewer.key("r")
        viewer.wait_for_color(before, lambda color: color[0] == color[1])

    def test_a_point_cloud_can_be_picked(self):
        viewer = self.open(self.write("cloud.obj", "v 0 0 0\nv 2 -1 0\nv -3 2 1\n"), *START.flags())
        x, y = START.pixel((2, -1, 0))
        hit = viewer.click((x + 3, y))[0]
        self.assertEqual((hit["kind"], hit["vertex"]), ("point", 1))
        viewer.wait_for_color((x, y), GREEN)

    def test_a_splat_is_picked_away_from_its_centre_and_through_a_floater(self):
        def row(z, opacity):
            return struct.pack(
                "<6f8B", 0, 0, z, 0.5, 0.5, 0.1, 200, 0, 0, opacity, 255, 128, 128, 128
            )

        model = self.folder / "two.splat"
        model.write_bytes(row(1, 40) + row(0, 255))
        hit = self.open(model, *START.flags()).click(START.pixel((0.4, 0, 0)))[0]
        self.assertEqual((hit["kind"], hit["vertex"]), ("splat", 1))

    def test_hover_follows_an_animation(self):
        model = self.write("slide.gltf", sliding_gltf())
        self.need_gltf(model)
        viewer = self.open(model, *START.flags())
        start, end = START.pixel((-2.5, -0.5, 0)), START.pixel((3.5, -0.5, 0))
        viewer.move(end)
        viewer.wait_until(lambda shot: shot[end] == SILVER and is_mesh_grey(shot[start]), "rest")
        viewer.key("space")
        viewer.wait_until(lambda shot: (shot[start], shot[end]) == (SILVER, AMBER), "the slide")
        viewer.key("space")
        hits = viewer.click(end)
        self.assertEqual(answer(*viewer.command())["hits"], hits)
        viewer.wait_until_idle()


class OpeningTest(WindowTest):
    def drop(self, viewer, path):
        if "DROP_FILE" not in os.environ:
            self.skipTest("drop_file was not built")
        command = [os.environ["DROP_FILE"], viewer.window, path.as_uri()]
        subprocess.run(command, env=self.screen.environment, check=True, timeout=PATIENCE)

    def test_dropped_files(self):
        viewer = self.open(self.write("room.obj", obj_text(ROOM)), *START.flags())
        middle = (430, 330)
        viewer.wait_for_color(middle, is_mesh_grey)
        self.drop(viewer, self.write("bad.obj", "v 0 0 0\nf 1 2 3\n"))
        viewer.next_error("bad.obj:2:")
        viewer.wait_until(
            lambda shot: len(shot.where(lambda c: c[0] > 150 and c[1] < 60)) > 2000, "a red message"
        )
        self.assertEqual(viewer.click(middle)[0]["name"], "wall")

        self.drop(viewer, self.write("far away.obj", obj_text({"new": grid(500, 70, 3, 3)})))
        wait_for(lambda: "far away" in viewer.xdotool("getwindowname", viewer.window), "the title")
        hits = viewer.click(middle)
        self.assertEqual(hits[0]["name"], "new")
        viewer.wait_for_color(middle, GREEN)
        self.assertEqual(answer(*viewer.command())["hits"], hits)

    def test_a_slow_load_shows_a_bar(self):
        viewer = self.open("-", *START.flags())
        viewer.wait_until(lambda shot: shot[SKY] == SILVER and shot[400, 285][0] < 60, "the bar")
        viewer.move((420, 290))
        viewer.process.stdin.write(obj_text(ROOM))
        viewer.process.stdin.close()
        viewer.wait_for_color((420, 290), AMBER)
        self.assertEqual(viewer.click((400, 285))[0]["name"], "wall")

    def test_closing_does_not_wait_for_a_load(self):
        viewer = self.open("-")
        viewer.wait_for_color(SKY, SILVER)
        self.assertEqual(viewer.close(), 0)

    def test_a_large_model_answers_alike_before_and_after_its_index(self):
        side = 400
        lines = [f"v {x} {y} 0" for y in range(side) for x in range(side)]
        cells = (y * side + x + 1 for y in range(side - 1) for x in range(side - 1))
        lines += [f"f {v} {v + 1} {v + side + 1} {v + side}" for v in cells]
        camera = Camera((200, 200, 12), (200, 200, 0))
        viewer = self.open(self.write("large.obj", "\n".join(lines)), *camera.flags())
        pixel = camera.pixel((202.7, 199.3, 0))
        viewer.wait_for_color(pixel, is_mesh_grey)
        first = viewer.click(pixel)
        self.assertEqual(first[0]["face"], 199 * (side - 1) + 202)
        viewer.wait_until_idle()
        self.assertEqual(viewer.click(pixel), first)

    def test_errors(self):
        for arguments, env, status, words in [
            ([self.folder / "absent.obj"], self.screen.environment, 1, "absent.obj"),
            (["--eye", "1,2,3", "--target", "1,2,3"], self.screen.environment, 2, "--eye"),
            ([], environment(SDL_VIDEODRIVER="dummy"), 1, "no display"),
        ]:
            result = run("view", *arguments, env=env)
            self.assertEqual((result.returncode, result.stdout), (status, ""))
            self.assertIn(words, result.stderr)


if __name__ == "__main__":
    run_window_tests()
