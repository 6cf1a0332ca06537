"""Memory on columns with many values, and one compiled form of each loop."""

import tracemalloc

import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import classifierlab as cl
from classifierlab.plots.tree import as_png
from classifierlab.trees import branching, c45, cart, counting, id3, predicting


def shops_and_towns(n_rows, rows_per_value, seed):
    """Each shop sells in two towns, so that under every shop the town is worth a test."""
    rng = np.random.default_rng(seed)
    shop, y = rng.integers(n_rows // rows_per_value, size=n_rows), rng.integers(2, size=n_rows)
    town = rng.integers(n_rows // rows_per_value, size=(n_rows, 2))[shop, y]
    return pd.DataFrame({"shop": shop, "town": town}).astype(str), y


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", [cl.ID3, cl.CART, cl.C45])
@settings(max_examples=3)
@given(
    seed=st.integers(0, 1000), rows_per_value=st.integers(6, 12), dtype=st.sampled_from(["str", "category"])
)
def test_memory_grows_in_proportion_to_the_rows(kind, seed, rows_per_value, dtype):
    def peak(n_rows):
        X, y = shops_and_towns(n_rows, rows_per_value, seed)
        X = X.astype(dtype).assign(size=np.arange(n_rows) % 3)
        return peak_bytes(lambda: kind().fit(X, y).predict(X))

    peak(100)  # loads the compiled code
    assert peak(3200) < 1.5 * 8 * peak(400)


def test_a_subset_test_keeps_only_the_categories_at_its_node():
    X, _ = shops_and_towns(600, 5, seed=0)
    tree = cl.CART().fit(X, np.random.default_rng(0).integers(2, size=600))
    assert all(len(p.node.split.sides) <= p.node.weight for p in tree.walk() if p.children)


def test_empty_leaves_are_counted_and_printed():
    tree = cl.ID3().fit(*shops_and_towns(100, 10, seed=0))
    assert (tree.n_leaves_, tree.n_nodes_) == (len(tree.rules()), len(tree.walk()))
    assert tree.to_text().count("(0.0)") > tree.n_leaves_ / 2


def test_a_picture_and_a_path_do_not_list_every_empty_leaf():
    X, y = shops_and_towns(10_000, 10, seed=0)
    tree = cl.ID3().fit(X, y)
    assert tree.n_leaves_ > 400_000
    assert peak_bytes(lambda: tree.explain(X.iloc[0])) < 10e6
    assert as_png(tree).startswith(b"\x89PNG")


def test_each_loop_is_compiled_for_one_signature(tmp_path):
    """Two processes that save different signatures of one function can corrupt numba's cache."""
    numbers = np.random.default_rng(0).integers(5, size=(40, 4))
    read_only = numbers.astype(float)
    read_only.flags.writeable = False
    tables = [numbers, np.asfortranarray(numbers, dtype=np.float32), read_only, read_only[:, ::2]]
    tables += [read_only[:, :1], pd.DataFrame(numbers).astype("category"), pd.DataFrame(read_only)]
    labels = [numbers[:, 0].astype(np.int8), pd.Categorical(numbers[:, 1], [4, 3, 2, 1, 0])]
    trees = [cl.ID3(), cl.C45(min_branch_weight=1), cl.CART(min_samples_leaf=np.int32(2), max_features=1)]
    for X in tables:
        for y, weights in zip(labels, [None, read_only[:, 2]]):
            for tree in trees:
                tree.fit(X, y, weights).pruned_on(X, y).predict(X)
                tree.predict(X)
                joblib.dump(tree, file := tmp_path / f"{len(list(tmp_path.iterdir()))}.joblib")
                for model in (tree, joblib.load(file, mmap_mode="r")):
                    model.predict(X)
                    model.path(X[:1])
    modules = branching, c45, cart, counting, id3, predicting
    kernels = [f for module in modules for f in vars(module).values() if hasattr(f, "signatures")]
    assert len(kernels) >= 9 and {len(kernel.signatures) for kernel in kernels} == {1}
