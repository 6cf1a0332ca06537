import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from scipy.spatial import ConvexHull, Voronoi
from scipy.spatial.distance import cdist

import classifierlab as cl
from figures.neighbours import area, cells, voronoi_explorer

FRAME = (0, 10), (0, 6)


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


def test_areas_match_scipys_border_cells_included():
    points = np.random.default_rng(0).uniform((0, 0), (10, 6), (80, 2))
    # Mirror images in the four sides turn the frame into cell walls, which bounds every cell.
    mirrors = [(-1, 1) * points, (1, -1) * points, (-1, 1) * points + (20, 0), (1, -1) * points + (0, 12)]
    diagram = Voronoi(np.vstack([points, *mirrors]))
    expected = [ConvexHull(diagram.vertices[diagram.regions[r]]).volume for r in diagram.point_region[:80]]
    assert [area(cell) for cell in cells(points, *FRAME)] == pytest.approx(expected)


def test_clicks_add_rows_and_the_buttons_take_them_away():
    def ask(query, X, labels, k):
        return cl.KNN(k).fit(X, labels).predict([query])[0]

    explorer = voronoi_explorer(ask, pd.DataFrame({"a": [0, 4], "b": [0, 4]}), ["female", "male"])
    box, (undo, start_again), start = explorer.figure.axes[0].get_position(), explorer.buttons, explorer.text
    place = box.x0 + 0.8 * box.width, box.y0 + 0.8 * box.height
    explorer.click(*place)
    first = explorer.text
    assert "Bird 3 is a female at (4.3, 3.6), where 1-NN used to say “male”" in first
    explorer.click(*place)
    assert "used to say “female”. Its cell takes 0.0%" in explorer.text
    undo.click()
    assert explorer.text == first
    start_again.click()
    undo.click()
    assert explorer.text == start
