"""Paths, info --tree, --hide and --only."""

import base64
import json
import struct
import unittest
from pathlib import Path

from harness import CommandTest, column

DOWN = "--all --ray 0.25,0.25,9,0,0,-1"
HOUSE = Path("/usr/share/assimp/models/IFC/AC14-FZK-Haus.ifc")


def gltf(nodes):
    """Mesh 0 is a triangle over the origin."""
    data = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "nodes": nodes,
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": f"data:;base64,{data}"}],
        }
    )


def step(name, *children, **fields):
    below = {"children": children} if children else {}
    return {"name": name, "translation": [0, 0, -1], **below, **fields}


class Trees(CommandTest):
    def setUp(self):
        super().setUp()
        hidden = {"KHR_node_visibility": {"visible": False}}
        nodes = [
            step("car", 1, 4, mesh=0),
            step("axle", 2),
            step("wheel", 3, mesh=0),
            step('nut "a"\n', mesh=0),
            step("spare", mesh=0, extensions=hidden),
        ]
        self.write("car.gltf", gltf(nodes))
        if self.run_line("info car.gltf")[0]:
            self.skipTest("this build reads no glTF")

    def objects(self, flags):
        return column(self.hits(f"cast car.gltf {DOWN} {flags}"), "object")

    def test_a_hit_has_its_path(self):
        paths = column(self.hits(f"cast room.obj car.gltf {DOWN}"), "path")
        wheel = ["car", "axle", "wheel"]
        self.assertEqual(paths, [["car"], wheel, [*wheel, 'nut "a"\n'], ["wall"]])
        self.assertIn(
            '  path      "car" / "axle" / "wheel"\n', self.output(f"cast car.gltf {DOWN}")
        )
        self.assertNotIn("path", self.output(f"cast room.obj {DOWN}"))

    def test_info_lists_the_nodes_of_all_files(self):
        (info,) = self.answers("info room.obj car.gltf --tree")
        self.assertEqual(column(info["tree"], "parent"), [None, None, None, 2, 3, 4, 2])
        self.assertEqual(column(info["tree"], "objects"), [[0], [1], [2], [], [3], [4], [5]])
        self.assertEqual([node["name"] for node in info["tree"] if node["hidden"]], ["spare"])
        self.assertEqual(
            self.output("info car.gltf --tree").splitlines()[1:6],
            [
                '  "car", object 0: 1 face',
                '    "axle"',
                '      "wheel", object 1: 1 face',
                '        "nut \\"a\\"\\u000a", object 2: 1 face',
                '    "spare", object 3: 1 face (hidden)',
            ],
        )

    def test_only_keeps_a_node_and_not_those_above_it(self):
        self.assertEqual(self.objects("--only wheel"), [1, 2])
        self.assertEqual(self.objects("--only 'nut \"a\"\n'"), [2])
        self.assertEqual(self.objects("--only spare"), [])
        self.assertEqual(self.objects("--only wheel --hide axle"), [])
        self.assertEqual(self.objects("--hide wheel"), [0])
        self.assertEqual(self.objects("room.obj --only wall"), [4])
        (answer,) = self.answers("select car.gltf --rect 0,0,800,600 --only axle")
        self.assertEqual(column(answer["selected"], "object"), [1, 2])

    def test_an_unknown_name_is_wrong_usage(self):
        self.assert_refused(2, "--only 'Car': no node", "info car.gltf --hide car --only Car")
        self.assert_refused(2, "takes no --tree", f"cast car.gltf {DOWN} --tree")

    def test_a_tree_of_any_depth(self):
        for depth in (1022, 1023, 20000):
            nodes = [step(f"n{i}", i + 1) for i in range(depth - 1)] + [step("leaf", mesh=0)]
            self.write("car.gltf", gltf(nodes))
            (hit,) = self.hits(f"cast car.gltf {DOWN} --only n7")
            self.assertEqual((len(hit["path"]), hit["distance"]), (depth, depth + 9))
            self.assertEqual(self.objects("--hide n1000"), [])
            self.assertIn(f'(level {depth - 1}) "leaf"', self.output("info car.gltf --tree"))

    @unittest.skipUnless(HOUSE.exists(), "assimp-testmodels is not installed")
    def test_a_hit_on_a_house_leads_to_its_door_or_window(self):
        if self.run_line(f"info {HOUSE}")[0]:
            self.skipTest("this build reads no IFC")
        rays = "".join(f"{x / 2},1.5,9,0,0,-1\n" for x in range(24))
        hits = [
            each
            for answer in self.answers(f"cast {HOUSE} --all --rays -", rays)
            for each in answer["hits"]
            if each["name"] == "IfcMappedItem"
        ]
        owners = {hit["path"][-2].split("_")[0] for hit in hits}
        self.assertEqual(owners, {"IfcDoor", "IfcWindow"})
