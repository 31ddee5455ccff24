import numpy as np
import pytest
from raypick import Camera, Filter, Heightfield, Mesh, Region, Scene, Shape, Splats, Volume
from shapes import QUAD, square, square_corners, translation

CORNERS = square_corners(1, 0)
EYE = Camera.look_at((0, 0, 5))
NAN = float("nan")

REFUSALS = [
    (lambda s: Mesh(CORNERS, [[0, 1, 4]]), ValueError, r"triangles\[0, 2\] is 4.*below 4"),
    (lambda s: Mesh(CORNERS, [[0, 1, -1]]), ValueError, "is -1"),
    (lambda s: Mesh(CORNERS, [[0, 1, 2**32 + 2]]), ValueError, "is 4294967298"),
    (lambda s: Mesh(CORNERS, [[0, 1, 2.5]]), TypeError, "integers"),
    (lambda s: Mesh(CORNERS, [3, 0, 1, 2]), ValueError, r"shape \(N, 3\)"),
    (lambda s: Mesh(CORNERS, np.empty((0, 3), int)), ValueError, "no triangles"),
    (lambda s: Mesh(CORNERS), ValueError, "4 vertices"),
    (lambda s: Mesh(CORNERS.T, QUAD), ValueError, r"not \(3, 4\)"),
    (lambda s: Mesh(CORNERS, QUAD, faces=[0]), ValueError, "faces"),
    (lambda s: Mesh(CORNERS * 1e39, QUAD), ValueError, "float32"),
    (lambda s: Mesh(CORNERS * 1j, QUAD), TypeError, "complex"),
    (lambda s: Mesh(np.ma.masked_less(CORNERS, 0), QUAD), TypeError, "masked"),
    (lambda s: s[0].mesh.update(CORNERS[:3]), ValueError, r"shape \(4, 3\)"),
    (lambda s: Heightfield([[1, 2, 3]]), ValueError, "two rows"),
    (lambda s: Shape.sphere(-1), ValueError, "shape|size|radius"),
    (lambda s: s.add(CORNERS), TypeError, "Geometry"),
    (lambda s: s.add(Shape.sphere(1), translation(1, 2, 3).T), ValueError, "last column"),
    (lambda s: s.add(Shape.sphere(1), np.zeros((4, 4))), ValueError, "last row"),
    (lambda s: s.add(Shape.sphere(1), layers=2**32), ValueError, "32 bits"),
    (lambda s: s.move(0, translation(NAN, 0, 0)), ValueError, "finite"),
    (lambda s: s.move_many([0, 7], [translation(0, 0, 1)] * 2), KeyError, "object 7"),
    (lambda s: s.remove(-1), KeyError, "object -1"),
    (lambda s: s.pick(EYE, (NAN, 0)), ValueError, "point"),
    (lambda s: s.pick(None, (0, 0)), TypeError, "Camera"),
    (lambda s: s.pick(EYE, (0, 0), where=Filter(ignore=[3])), KeyError, "object 3"),
    (lambda s: s.pick_many(EYE, [(0, 0), (1, NAN)]), ValueError, r"points\[1\]"),
    (lambda s: s.pick_many(EYE, [("1", "2")]), TypeError, "real numbers"),
    (lambda s: s.cast((0, 0, 0), (0, 0, 0)), ValueError, "direction"),
    (lambda s: s.cast_many((0, 0, 0), [(0, 0, 1), (0, 0, 0)]), ValueError, r"directions\[1\]"),
    (lambda s: s.cast_many((0, 0, 0), (0, 0, 1), [0, 3], 2), ValueError, r"\[1\] is \[3.0, 2.0\]"),
    (lambda s: s.snap(EYE, (0, 0), -1), ValueError, "radius"),
    (lambda s: s.snap(EYE, (0, 0), to="corner"), ValueError, "'corner'"),
    (lambda s: s.nearest((0, 0, 0), NAN), ValueError, "max_distance"),
    (lambda s: s.select(EYE, Region.circle((0, 0), 1), "sides"), ValueError, "'sides'"),
    (lambda s: Region.lasso([(0, 0), (1, 1)]), ValueError, "at least 3"),
    (lambda s: Region.circle((0, 0), -1), ValueError, "radius"),
    (lambda s: Filter(clip=(0, 0, 0, 1)), ValueError, "normal"),
    (lambda s: Camera.look_at((1, 1, 1), (1, 1, 1)), ValueError, "eye"),
    (lambda s: Camera.look_at((0, 5, 0)), ValueError, "parallel"),
    (lambda s: Camera.look_at((0, 0, 5), near=9, far=2), ValueError, "near"),
    (lambda s: Camera.look_at((0, 0, 5), size=(0, 100)), ValueError, "size"),
    (lambda s: Camera(np.eye(4), np.zeros((4, 4)), (9, 9), depth="gl"), ValueError, "projection"),
    (lambda s: Camera.from_opencv([[9, 0, 0], [0, 9, 0], [5, 5, 1]], (9, 9)), ValueError, "row"),
    (lambda s: Camera.from_vtk("window"), TypeError, "vtkRenderer"),
    (lambda s: Camera.from_opencv(np.eye(3), (9, 9), distortion=(1, 2)), ValueError, "4, 5, 8"),
    (lambda s: Camera.from_opencv(np.eye(3), (9, 9), distortion=[NAN] * 4), ValueError, "finite"),
    (lambda s: s.cast_many((0, 0, 0), (0, 0, 1), invalid="skip"), ValueError, "'skip'"),
    (lambda s: s.cast_all_many([(0, 0, 0), (NAN, 0, 0)], (0, 0, 1)), ValueError, r"origins\[1\]"),
    (lambda s: s.cast_ball_many((0, 0, 0), (0, 0, 1), [1, -1]), ValueError, r"radius\[1\]"),
    (lambda s: s.pick_many(EYE, [(0, 0)], fields=["uv"]), ValueError, "'uv'"),
    (lambda s: list(s.pick_many(EYE, [(0, 0)], fields="t")), TypeError, "every field"),
    (lambda s: s.contains([(0, 0, 0), (0, NAN, 0)]), ValueError, r"points\[1\]"),
    (lambda s: s.section((0, 0, 0, 1)), ValueError, "normal"),
    (lambda s: s.gap([]), ValueError, "body"),
    (lambda s: s.slide(0, (1, 0, 0), others=[]), ValueError, "others"),
    (lambda s: s.set_parent(0, 0), ValueError, "parent|below|itself"),
    (lambda s: s.add(Shape.sphere(1), parent=5), KeyError, "object 5"),
    (lambda s: s[0].mesh.update(CORNERS[:1], at=[4]), ValueError, r"at\[0\] is 4"),
    (lambda s: s[0].mesh.update(CORNERS, at=[1]), ValueError, r"shape \(1, 3\)"),
    (lambda s: s[0].mesh.replace(CORNERS, [[0, 1, 4]]), ValueError, "below 4"),
    (lambda s: s.select_at(EYE, (400, 300)).grow("flat"), ValueError, "not of objects"),
    (lambda s: s.select_volume(Volume.sphere((0, 0, 0), -1)), ValueError, "radius"),
    (lambda s: Splats(CORNERS, 1, opacities=[0, 1, 2, 0]), ValueError, r"opacities\[2\]"),
    (lambda s: Splats(CORNERS, [1, 1]), ValueError, r"deviations.*\(4, 3\)"),
]


@pytest.mark.parametrize(("misuse", "exception", "pattern"), REFUSALS)
def test_a_refusal_names_its_cause_and_changes_nothing(misuse, exception, pattern):
    scene = Scene(square(4, -10))
    with pytest.raises(exception, match=pattern):
        misuse(scene)
    assert list(scene) == [0]
    assert [hit.distance for hit in scene.cast_all((0, 0, 0), (0, 0, -1))] == [10]
