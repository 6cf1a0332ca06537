import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from scipy.spatial import ConvexHull, Voronoi
from scipy.spatial.distance import cdist

from figures.neighbours import PIXELS, boxes, cells, trace, voronoi_explorer

FRAME = (0, 10), (0, 6)


def area(polygon):
    """By the shoelace formula."""
    x, y = (polygon - polygon[:1]).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize(
    ("points", "areas"),
    [
        pytest.param([[3, 3]], [60], id="single"),
        pytest.param([[1, 1], [5, 1]], [18, 42], id="two"),
        pytest.param([[1, 1], [5, 1], [1, 1], [5, 1]], [18, 42, 0, 0], id="duplicates"),
        pytest.param([[2, 2]] * 3, [60, 0, 0], id="all equal"),
        pytest.param([[1, 2], [3, 2], [9, 2]], [12, 24, 24], id="collinear"),
        pytest.param([[1, 1], [2, 2], [3, 3]], [4.5, 8, 47.5], id="diagonal"),
        pytest.param([[0, 0], [10, 0], [10, 6], [0, 6]], [15] * 4, id="corners, on one circle"),
        pytest.param([[5, 3], [5 + 1e-12, 3]], [30, 30], id="nearly equal"),
        pytest.param([[5, 3], [50, 3]], [60, 0], id="outside the frame"),
    ],
)
def test_areas_worked_by_hand(points, areas):
    assert [area(cell) for cell in cells(points, *FRAME)] == pytest.approx(areas)


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 10), st.integers(0, 6)), min_size=1, max_size=15))
def test_cells_fill_the_frame_and_each_place_belongs_to_its_nearest_row_alone(points):
    found = cells(points, *FRAME)
    assert sum(map(area, found)) == pytest.approx(60)
    places = np.random.default_rng(0).uniform((0, 0), (10, 6), (300, 2))
    owners = cdist(places, points).argmin(axis=1)
    for row, cell in enumerate(found):
        assert Path(cell).contains_points(places).tolist() == (owners == row).tolist()


def test_areas_match_scipys_outer_cells_included():
    points = np.random.default_rng(0).uniform((0, 0), (10, 6), (80, 2))
    # Mirror images in the four sides turn the frame into cell walls, which bounds every cell.
    mirrors = [(-1, 1) * points, (1, -1) * points, (-1, 1) * points + (20, 0), (1, -1) * points + (0, 12)]
    diagram = Voronoi(np.vstack([points, *mirrors]))
    expected = [ConvexHull(diagram.vertices[diagram.regions[r]]).volume for r in diagram.point_region[:80]]
    assert [area(cell) for cell in cells(points, *FRAME)] == pytest.approx(expected)


def test_tracing_gives_the_map_that_asking_everywhere_would():
    rng = np.random.default_rng(0)
    rows, classes = rng.random((30, 2)), rng.integers(0, 3, 30)
    places = np.stack(np.meshgrid(*[np.linspace(0, 1, PIXELS)] * 2), axis=2).reshape(-1, 2)
    traced = trace(lambda place: classes[cdist([place], rows).argmin()], places, rows)
    assert np.mean(traced == classes[cdist(places, rows).argmin(axis=1)]) > 0.999


def test_the_boxes_of_a_k_d_tree_fill_the_frame_and_share_out_the_rows():
    points = np.random.default_rng(0).uniform((0, 0), (10, 6), (40, 2))
    found = boxes(points, np.transpose(FRAME).astype(float), levels=3)
    assert [len(rows) for rows, _ in found] == [5] * 8
    assert sum(np.prod(high - low) for _, (low, high) in found) == pytest.approx(60)
    assert all(((low <= rows) & (rows <= high)).all() for rows, (low, high) in found)


def classify(X, y, query, k, p):
    voters = list(y[cdist([query], X)[0].argsort()[:k]])
    return max(voters, key=voters.count)


def three_birds(classify):
    birds = pd.DataFrame({"a": [0, 4, 4], "b": [0, 0, 4]})
    return voronoi_explorer(classify, birds, ["female", "male", "male"])


def test_the_map_follows_the_readers_function_for_any_k():
    explorer = three_birds(classify)
    assert "“female” in 0%" not in explorer.text
    explorer.controls["k"].value = 3
    assert "“female” in 0% and “male” in 100%" in explorer.text
    assert "“female” in 100% and “male” in 0%" in three_birds(lambda *_: "female").text
    assert "“female” in 0% and “male” in 0%" in three_birds(lambda *_: None).text


def test_a_click_or_a_double_click_adds_one_row_and_the_buttons_take_it_away():
    explorer = three_birds(classify)
    box, (undo, start_again), start = explorer.axes.get_position(), explorer.buttons, explorer.text
    across, up = box.x0 + 0.8 * box.width, box.y0 + 0.5 * box.height
    explorer.click(across, up)
    assert "Without the circled female, the answer at its place would be “male”" in explorer.text
    explorer.click(across + 0.002, up)
    assert explorer.axes.get_title("left") == "4 birds, k = 1"
    undo.click()
    assert explorer.text == start
    explorer.click(across, up)
    start_again.click()
    undo.click()
    assert explorer.text == start
