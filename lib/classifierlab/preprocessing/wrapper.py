"""Feature selection by the wrapper method: try subsets of the columns on a classifier."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from ..evaluation.cv_option import make_splits
from ..evaluation.parallel import warning_once
from ..evaluation.progress import progress_bar
from ..evaluation.validation import cross_validate
from ..parameters import require_choice, require_count
from ..tables.table import Table
from .search import exhaustive_search, stepwise_search
from .selection import Selector

MAX_EXHAUSTIVE_COLUMNS = 12
SEARCHES: dict[str, Callable] = {
    "forward": partial(stepwise_search, add=1, drop=0),
    "backward": partial(stepwise_search, add=0, drop=1),
    "combined": partial(stepwise_search, add=1, drop=1),
    "exhaustive": exhaustive_search,
}


class SearchSelector(Selector):
    """Keep the subset on which a classifier does best, by cross-validation inside the training set.

    `scores_` has the accuracy of each subset tried. The best of many is flattering, so do not report it.

    Parameters
    ----------
    estimator : the classifier or pipeline that judges a subset.
    search : "forward", "backward", "combined", "exhaustive", or (j, k) to add j and drop k in each turn.
    cv, random_state, progress : as in `cross_validate`. Every subset meets the same folds.
    """

    def __init__(
        self,
        estimator: Any,
        search: str | tuple[int, int] = "forward",
        cv: Any = 5,
        random_state: int | None = 0,
        progress: bool = True,
    ) -> None:
        self.estimator = estimator
        self.search = search
        self.cv = cv
        self.random_state = random_state
        self.progress = progress

    def _select(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        search = self._search()
        splits = make_splits(self.cv, frame, y, groups=None, repeats=1, random_state=self.random_state)
        options: dict = {"random_state": self.random_state, "probabilities": False, "progress": False}
        self.scores_: dict[tuple, float] = {}

        def score(subset: frozenset) -> float:
            names = tuple(name for name in self.columns_ if name in subset)
            if names not in self.scores_:
                result = cross_validate(self.estimator, frame[list(names)], y, splits, **options)
                self.scores_[names] = result.accuracy
                bar.update()
            return self.scores_[names]

        with progress_bar(show=self.progress) as bar, warning_once():
            best = search(score, self.columns_)
        return [name for name in self.columns_ if name in best]

    def _search(self) -> Callable:
        """The function that `search` names."""
        if isinstance(self.search, tuple | list) and len(self.search) == 2:
            add, drop = self.search
            require_count("The number of columns to add", add, least=0)
            require_count("The number of columns to drop", drop, least=0 if add else 1)
            return partial(stepwise_search, add=add, drop=drop)
        require_choice("search, unless it is a pair (j, k),", self.search, SEARCHES)
        if self.search == "exhaustive" and len(self.columns_) > MAX_EXHAUSTIVE_COLUMNS:
            raise ValueError(
                f"An exhaustive search takes at most {MAX_EXHAUSTIVE_COLUMNS} columns, as each one doubles "
                f"the work, but X has {len(self.columns_)}. Use search='forward'."
            )
        return SEARCHES[str(self.search)]
