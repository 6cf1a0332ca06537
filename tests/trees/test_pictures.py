"""The pictures of trees, measured on the drawn figure."""

import subprocess
import sys
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import same_color

import classifierlab as cl
from classifierlab.plots.style import RED
from classifierlab.plots.tree import draw_tree, show_tree, tree_and_regions


@pytest.fixture(autouse=True)
def off_screen():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def legible_texts(least_size=7.5):
    """The labels of the current figure's tree, after checking that none is tiny, cut off or overlapped."""
    canvas = plt.gcf()
    canvas.canvas.draw()
    texts = canvas.axes[0].texts
    boxes = [text.get_bbox_patch().get_window_extent() for text in texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(canvas.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert min(text.get_fontsize() for text in texts) >= least_size
    return [text.get_text() for text in texts]


def test_sixty_leaves_are_all_drawn_apart():
    X, y = np.arange(60.0)[:, None], np.arange(60)
    show_tree(cl.ID3().fit(X, y), "Sixty leaves")
    texts = legible_texts()
    assert sum("→" in text for text in texts) == 60 and not any("folded" in text for text in texts)


def test_a_larger_tree_folds_and_accounts_for_every_leaf():
    tree = cl.CART().fit(*cl.load("credit-g"))
    show_tree(tree)
    ends = [text for text in legible_texts() if "→" in text]
    sizes = [int(text.split("+ ")[-1].split()[0]) if "folded" in text else 1 for text in ends]
    assert (len(ends), sum(sizes)) == (60, tree.n_leaves_)


def test_a_root_with_too_many_branches_folds_some():
    X = pd.DataFrame({"price": [f"${i}_^$" for i in range(300)]})
    show_tree(cl.ID3().fit(X, np.arange(300) % 2), max_leaves=5)
    assert "+ 295 leaves folded" in legible_texts()[0]


@pytest.mark.parametrize("size", [(3, 2), (5, 4), (12, 7)])
def test_a_tree_fits_the_axes_it_is_given(size):
    draw_tree(plt.subplots(figsize=size, layout="constrained")[1], cl.C45().fit(*cl.load("iris")))
    assert "50 Iris-setosa" in legible_texts(least_size=2)[0]


def test_the_path_of_a_row_is_marked():
    X, y = cl.load("weather.nominal")
    show_tree(cl.ID3().fit(X, y), row=X.iloc[0])
    marked = [t.get_text() for t in plt.gca().texts if same_color(t.get_bbox_patch().get_edgecolor(), RED)]
    assert marked == ["outlook?\n5 no\n9 yes", "humidity?\n3 no\n2 yes", "→ no\n3 no"]
    assert "sunny" in legible_texts()


def test_the_cuts_in_the_plane_are_the_thresholds():
    X, y = pd.DataFrame({"a": [0, 0, 2, 2], "b": [0, 4, 0, 4]}), [0, 0, 0, 1]
    tree_and_regions(cl.CART().fit(X, y), X, y, "One corner", row=X.iloc[3])
    legible_texts()
    across, up = plt.gcf().axes[1].collections[0].get_segments()
    assert (across[:, 0].tolist(), up[:, 1].tolist(), up[0, 0]) == ([1, 1], [2, 2], 1)


def test_in_ipython_a_fitted_tree_shows_its_picture_after_a_bare_import():
    code = """
from IPython.core.interactiveshell import InteractiveShell
shown = InteractiveShell.instance().display_formatter.format
import sys, classifierlab as cl
assert "numpy" not in sys.modules
assert set(shown(cl.C45())[0]) == {"text/plain", "text/html"}
bundle = shown(cl.C45().fit(*cl.load("iris")))[0]
assert set(bundle) == {"text/plain", "image/png"} and bundle["text/plain"] == "C45() with 5 leaves"
assert bundle["image/png"][1:4] == b"PNG" and not sys.modules["matplotlib.pyplot"].get_fignums()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_importing_the_trees_loads_no_plotting():
    code = "import sys, classifierlab.trees; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
