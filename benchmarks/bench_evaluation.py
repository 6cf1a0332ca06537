"""Ten-fold cross-validation and the transformers, beside scikit-learn's."""

from functools import partial

import numpy as np
from sklearn import decomposition, dummy, impute, neighbors, preprocessing, tree
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab.preprocessing import SVD, Imputer, OneHot, Scaler
from timing import heading, race, synthetic


def folds() -> None:
    """One fit, and then ten folds: the second ratio should keep the lead of the first."""
    heading("Cross-validation")
    pairs = [
        ("Rocchio", cl.Rocchio(), neighbors.NearestCentroid(), (1_000, 100_000)),
        ("CART, depth 3", cl.CART(max_depth=3), tree.DecisionTreeClassifier(max_depth=3), (100_000,)),
        ("CART", cl.CART(), tree.DecisionTreeClassifier(), (1_000,)),
        ("kNN", cl.KNN(), neighbors.KNeighborsClassifier(), (1_000,)),
        ("The same dummy in both", dummy.DummyClassifier(), dummy.DummyClassifier(), (1_000,)),
    ]
    cv = StratifiedKFold(10, shuffle=True, random_state=0)
    for name, ours, peer, sizes in pairs:
        for rows in sizes:
            X, y = synthetic(rows, columns=10)
            race(f"{name}, {rows:,} rows: one fit", partial(ours.fit, X, y), partial(peer.fit, X, y))
            race(
                f"{name}, {rows:,} rows: ten folds",
                partial(cl.cross_validate, ours, X, y, progress=False),
                partial(cross_val_score, peer, X, y, cv=cv),
            )


def transformers() -> None:
    heading("fit_transform")
    standard_pca = make_pipeline(preprocessing.StandardScaler(), decomposition.PCA(5))
    for rows in (1_000, 100_000):
        X = synthetic(rows)[0]
        holes = X.mask(np.random.default_rng(0).random(X.shape) < 0.02)
        nominal = cl.load("mushroom")[0].sample(rows, replace=True, random_state=0)
        cases = [
            ("z-scores", Scaler(), preprocessing.StandardScaler(), X),
            ("Fill with the mean", Imputer(), impute.SimpleImputer(), holes),
            ("Fill by kNN", Imputer("knn"), impute.KNNImputer(), holes[:5_000]),
            ("One-hot", OneHot(), preprocessing.OneHotEncoder(sparse_output=False), nominal),
            ("SVD", SVD(5), standard_pca, X),
        ]
        for name, ours, peer, data in cases:
            peer.set_output(transform="pandas")
            works = [partial(step.fit_transform, data) for step in (ours, peer)]
            race(f"{name}, {len(data):,} rows", *works, goal=2)


if __name__ == "__main__":
    folds()
    transformers()
