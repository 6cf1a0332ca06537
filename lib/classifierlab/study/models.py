"""The course's classifiers, each with the preparation that it needs and a limit on what it may cost."""

from dataclasses import dataclass
from math import ceil, log2
from typing import Any

import pandas as pd
from sklearn.pipeline import make_pipeline

from ..bayes import NaiveBayes
from ..ensembles import AdaBoost, Bagging
from ..linear.perceptron import Perceptron
from ..linear.rocchio import Rocchio
from ..linear.winnow import Winnow
from ..neighbours.knn import KNN
from ..preprocessing import Imputer, Scaler
from ..preprocessing.frames import FrameTransformer
from ..tables.table import Table
from ..trees import C45, CART, ID3
from .data import Data

SMALL_TREE = "Small tree"
MOST_CATEGORIES = 50
USUAL_WIDTH = 20  # the limits on rows below are for this many attributes, and shrink for more


@dataclass
class Entrant:
    """A model in the contest. It learns from a random `most_rows` of each training part, if that is fewer."""

    model: Any
    about: str = ""
    most_rows: int | None = None


class CommonCategories(FrameTransformer):
    """Keep the commonest training categories of each categorical column, and merge the others into one."""

    _kinds = ("nominal",)

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        self.common_ = {name: frame[name].value_counts().index[:MOST_CATEGORIES] for name in self.columns_}
        return self.columns_

    def _apply(self, table: Table, frame: pd.DataFrame) -> dict:
        return {
            name: frame[name].where(frame[name].isin(common) | frame[name].isna(), "(other)")
            for name, common in self.common_.items()
        }


def crowded_columns(X: pd.DataFrame) -> list:
    """The categorical columns that have too many categories to give each a weight or a branch."""
    return [
        name for name, cells in X.items() if cells.dtype.kind != "f" and cells.nunique() > MOST_CATEGORIES
    ]


def choose_models(data: Data) -> dict[str, Entrant]:
    """Every classifier of the course for an ordinary table. No setting is tuned to the data's scores."""
    merge = [CommonCategories()] if crowded_columns(data.X) else []
    fill = [Imputer()] if data.X.isna().any(axis=None) else []
    scale = [*fill, Scaler()]
    depth = ceil(log2(data.y.nunique()))  # the least at which a tree has a leaf for each class
    small = CART(max_depth=min(max(3, depth), 5), min_samples_leaf=min(max(2, len(data.y) // 100), 50))

    def enter(steps: list, model: Any, about: str, most_rows: int) -> Entrant:
        affordable = max(1000, most_rows * USUAL_WIDTH // max(USUAL_WIDTH, data.X.shape[1]) // depth)
        pipeline = make_pipeline(*merge, *steps, model) if merge or steps else model
        return Entrant(pipeline, about, round(affordable, -2))

    return {
        "Perceptron": enter(scale, Perceptron(20, average=True, shuffle=True), "averaged; z-scores", 100_000),
        "Winnow": enter(fill, Winnow(alpha=1.2, max_epochs=10), "balanced, factor 1.2", 50_000),
        "Rocchio": enter(scale, Rocchio(), "nearest centroid; z-scores", 200_000),
        "kNN": enter(scale, KNN(min(5, ceil(len(data.y) / 10))), "up to 5 neighbours; z-scores", 10_000),
        "Naive Bayes": enter([], NaiveBayes(), "counts and normal curves", 200_000),
        "ID3": enter([], ID3(), "unpruned, with thresholds", 50_000),
        "CART": enter([], CART(), "unpruned", 50_000),
        "C4.5": enter([], C45(), "pruned", 50_000),
        SMALL_TREE: enter([], small, f"CART of depth {small.max_depth}", 200_000),
        "Bagging": enter([], Bagging(CART(), n_estimators=25), "25 CART trees", 10_000),
        "AdaBoost": enter([], AdaBoost(CART(max_depth=depth)), f"50 trees of depth {depth}", 20_000),
    }
