"""C45 against Weka's J48, and ID3 against its Id3."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import classifierlab as cl
from classifierlab.tables.encoding import encode
from classifierlab.tables.labels import encode_labels
from j48 import FIXTURES, SETTINGS, STORED, assert_same_tree, j48, messy, needs_weka, tree_lines
from reference import REFERENCE, needs_reference

WEKA = REFERENCE / "weka"


def reference_data(name):
    table = cl.read_table(WEKA / f"{name}.arff")
    return table.iloc[:, :-1], table.iloc[:, -1]


def stored_tree(file):
    return tree_lines((WEKA / file).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "ending"), STORED)
def test_j48_trees_on_the_course_data(name, ending):
    expected = (FIXTURES / f"{name}.{ending}.txt").read_text(encoding="utf-8").rstrip()
    assert_same_tree(cl.C45(**SETTINGS[ending][1]).fit(*cl.load(name)).to_text(), expected)


@needs_reference
@pytest.mark.parametrize("name", sorted(file.stem for file in WEKA.glob("*.arff")))
def test_j48_trees_probabilities_and_cross_validation(name):
    X, y = reference_data(name)
    summary = pd.read_csv(WEKA / "summary.csv", index_col=0).loc[name]
    tree = cl.C45().fit(X, y)
    assert_same_tree(tree.to_text(), stored_tree(f"{name}.j48.txt"))
    assert_same_tree(cl.C45(prune=False).fit(X, y).to_text(), stored_tree(f"{name}.j48-unpruned.txt"))
    assert (tree.n_leaves_, tree.n_nodes_) == (summary.j48_leaves, summary.j48_size)

    stored = pd.read_csv(WEKA / f"{name}.j48-predictions.csv", dtype={"predicted": str})
    np.testing.assert_allclose(tree.predict_proba(X), stored[[f"p_{c}" for c in tree.classes_]], atol=1e-9)
    assert tree.predict(X).tolist() == stored.predicted.tolist()

    folds, table, labels = (
        pd.read_csv(WEKA / f"{name}.folds.csv").fold.to_numpy(),
        encode(X),
        encode_labels(y),
    )
    for prune, accuracy in [(False, summary.cv_j48_unpruned), (True, summary.cv_j48)]:
        predicted = np.empty(len(y), dtype=object)
        for fold in range(10):
            tree = cl.C45(prune=prune).fit(table.take(folds != fold), labels.take(folds != fold))
            predicted[folds == fold] = tree.predict(table.take(folds == fold))
        assert 100 * np.mean(predicted == y) == pytest.approx(accuracy, abs=1e-4)
    if name == "bank":
        assert cohen_kappa_score(y, predicted) == pytest.approx(0.3576, abs=5e-5)


@needs_reference
@pytest.mark.parametrize("name", ["weather.nominal", "contact-lenses", "kr-vs-kp"])
def test_id3_trees(name):
    text = cl.ID3().fit(*reference_data(name)).to_text().replace("|   ", "|  ")
    text = re.sub(r" \([\d./]+\)", "", re.sub(r"\S+ \(0\.0\)", "null", text))
    assert text == stored_tree(f"{name}.id3.txt")


@needs_weka
@pytest.mark.parametrize(
    ("seed", "n_rows", "options", "parameters"),
    [
        (0, 60, [], {}),
        (1, 900, [], {}),
        (2, 400, ["-U", "-M", "1"], {"prune": False, "min_branch_weight": 1}),
        (3, 600, ["-C", "0.1", "-M", "5"], {"confidence": 0.1, "min_branch_weight": 5}),
        (4, 500, ["-S"], {"subtree_raising": False}),
    ],
)
def test_j48_itself_on_messy_data(seed, n_rows, options, parameters, tmp_path):
    X, y = messy(seed, n_rows)
    assert_same_tree(cl.C45(**parameters).fit(X, y).to_text(), j48(X, y, tmp_path, *options))


@needs_reference
@pytest.mark.parametrize(
    ("name", "tolerance", "depths"),
    [
        ("credit-g", 0.015, ["unlimited", "5", "10", "15", "20"]),
        ("kr-vs-kp", 0.015, ["unlimited", "5", "10", "15", "20"]),
        ("segment", 0.02, ["unlimited"]),
        ("audiology", 0.04, ["unlimited"]),
    ],
)
def test_single_trees_of_andruszkiewicz(name, tolerance, depths):
    X, y = reference_data(name)
    paper = cl.load_table("andruszkiewicz-tables")
    paper = paper[(paper.dataset == name) & (paper.method == "none") & paper.max_depth.isin(depths)]
    assert len(paper) == 3 * len(depths)
    for n_folds, cells in paper.groupby("folds"):
        block, accuracies = np.arange(len(y)) // (len(y) // n_folds), []
        for fold in range(n_folds):
            filled = X.fillna(X[block != fold].mode().iloc[0]) if X.isna().any(axis=None) else X
            table, labels = encode(filled), encode_labels(y)
            training, test = (
                (table.take(block != fold), labels.take(block != fold)),
                table.take(block == fold),
            )
            limits = [None if depth == "unlimited" else int(depth) + 1 for depth in cells.max_depth]
            trees = [cl.CART(max_depth=limit, reuse_attributes=False).fit(*training) for limit in limits]
            accuracies.append([np.mean(tree.predict(test) == y[block == fold]) for tree in trees])
        np.testing.assert_allclose(np.mean(accuracies, axis=0), cells.accuracy, atol=tolerance, rtol=0)
