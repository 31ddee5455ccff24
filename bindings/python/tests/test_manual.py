import re
import runpy
import subprocess
import sys

import numpy as np
import pytest
import raypick
from shapes import ROOT

EXAMPLE = str(ROOT / "bindings/python/examples/lift_mask.py")
PAGES = [ROOT / "docs/python.md", *ROOT.glob("README.md")]
SNIPPETS = [
    code
    for page in PAGES
    for code in re.findall(r"(?s)```python\n(.*?)```", page.read_text("utf-8"))
]


@pytest.mark.parametrize("code", SNIPPETS, ids=range(len(SNIPPETS)))
def test_a_snippet_prints_what_its_comments_say(code, tmp_path):
    if "vtkmodules" in code:
        pytest.importorskip("vtkmodules")
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    for promised in re.findall(r"(?m)^print\(.*  # (.*)$", code):
        assert promised in done.stdout.splitlines()


def test_the_reference_names_everything():
    page = PAGES[0].read_text("utf-8")
    for name in raypick.__all__:
        owner = getattr(raypick, name)
        own = [
            each for each in getattr(owner, "__mro__", ()) if each.__module__.startswith("raypick")
        ]
        members = [member for each in own for member in vars(each) if not member.startswith("_")]
        assert [each for each in (name, *members) if not re.search(rf"\b{each}\b", page)] == []


@pytest.mark.parametrize("steps", [40, 300], ids=["large faces", "faces smaller than a pixel"])
def test_the_example_lifts_a_disc_onto_a_cap(steps):
    example = runpy.run_path(EXAMPLE)
    ball = example["ball"](steps)
    intrinsics = [[200, 0, 59.5], [0, 200, 59.5], [0, 0, 1]]
    camera = raypick.Camera.from_opencv(intrinsics, (120, 120), translation=(0, 0, 4))
    disc = np.hypot(*np.mgrid[-59.5:60, -59.5:60]) < 30
    labels = example["lift"](raypick.Scene(ball), 0, camera, disc)

    x, y, z = ball.vertices[ball.indices].mean(axis=1).T
    radius, facing = 200 * np.hypot(x, y) / (z + 4), z < -0.35  # the outline is at z = -0.25
    has_area = abs(y) < 0.99
    assert set(labels[facing & (radius < 28)]) == {1}
    assert set(labels[facing & (radius > 32) & has_area]) == {0}
    assert set(labels[z > -0.15]) == {-1}


def test_the_example_labels_a_file_behind_another_object(tmp_path):
    """Three squares side by side. The mask shows the first, and a wall hides the third."""
    corners = "".join(f"v {x} {y} 0\n" for x in (-3, -1, 1, 3) for y in (-1, 1))
    wall = "o wall\nv 0.8 -2 -1\nv 9 -2 -1\nv 9 2 -1\nv 0.8 2 -1\nf 9 10 11 12\n"
    (tmp_path / "row.obj").write_text(f"o row\n{corners}f 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\n{wall}")
    np.save(tmp_path / "mask.npy", np.mgrid[0:40, 0:80][1] < 30)
    line = "--model row.obj --mask mask.npy --intrinsics 100 100 39.5 19.5 --translation 0 0 10"
    subprocess.run([sys.executable, EXAMPLE, *line.split()], cwd=tmp_path, check=True)
    assert np.load(tmp_path / "labels.npy").tolist() == [1, 0, -1]


def test_the_example_labels_the_roof_of_a_scan_and_not_the_ground_below(tmp_path):
    laspy = pytest.importorskip("laspy")
    place = np.array([500_000, 4_500_000, 0])
    x, y = np.mgrid[-20:20.1:0.25, -20:20.1:0.25].reshape(2, -1)
    covered = np.maximum(abs(x), abs(y)) <= 5
    ground = np.stack([x, y, 0 * x], axis=1)
    scan = laspy.create(point_format=3)
    scan.header.offsets, scan.header.scales = place, [0.001] * 3
    scan.xyz = np.concatenate([ground, ground[covered] + (0, 0, 8)]) + place
    scan.write(tmp_path / "in.las")

    # From 100 above the roof, 90 degrees span 200 units and 1000 pixels: so this is 3.1 each way.
    line = (
        "in.las out.las --eye 500000 4500000 108 --target 500000 4500000 0 --up 0 1 0 --fov 90"
        " --size 1000 1000 --lasso 484.5 484.5 515.5 484.5 515.5 515.5 484.5 515.5 --label 6"
    )
    example = ROOT / "bindings/python/examples/label_scan.py"
    subprocess.run([sys.executable, example, *line.split()], cwd=tmp_path, check=True)
    in_lasso = np.maximum(abs(x), abs(y))[covered] <= 3.1
    expected = np.concatenate([np.zeros(len(ground)), 6 * in_lasso])
    assert np.array_equal(laspy.read(tmp_path / "out.las").classification, expected)
