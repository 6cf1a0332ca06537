"""Ten-fold cross-validation and the transformers, beside scikit-learn's."""

from functools import partial

import numpy as np
from sklearn import decomposition, dummy, impute, preprocessing, tree
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab.preprocessing import SVD, Imputer, OneHot, Scaler
from timing import heading, race, synthetic


def folds() -> None:
    """The dummy is the same in both, so its row times cross-validation itself."""
    heading("Ten folds, 1,000 rows")
    X, y = synthetic(1_000, columns=10)
    cv = StratifiedKFold(10, shuffle=True, random_state=0)
    for name, ours, peer in [
        ("CART", cl.CART(), tree.DecisionTreeClassifier()),
        ("The same dummy in both", dummy.DummyClassifier(), dummy.DummyClassifier()),
    ]:
        race(
            name,
            partial(cl.cross_validate, ours, X, y, progress=False),
            partial(cross_val_score, peer, X, y, cv=cv),
        )


def transformers() -> None:
    heading("fit_transform")
    X = synthetic(100_000)[0]
    incomplete = X.mask(np.random.default_rng(0).random(X.shape) < 0.02)
    nominal = cl.load("mushroom")[0].sample(len(X), replace=True, random_state=0)
    for name, ours, peer, data in [
        ("z-scores", Scaler(), preprocessing.StandardScaler(), X),
        ("Fill with the mean", Imputer(), impute.SimpleImputer(), incomplete),
        ("Fill by kNN", Imputer("knn"), impute.KNNImputer(), incomplete[:5_000]),
        ("One-hot", OneHot(), preprocessing.OneHotEncoder(sparse_output=False), nominal),
        ("SVD", SVD(5), make_pipeline(preprocessing.StandardScaler(), decomposition.PCA(5)), X),
    ]:
        peer.set_output(transform="pandas")
        race(f"{name}, {len(data):,} rows", *(partial(step.fit_transform, data) for step in (ours, peer)))


if __name__ == "__main__":
    folds()
    transformers()
