"""A verdict that luck can hardly earn: the corrected t-test on the folds, and a second test on the groups."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import signal, stats

from ..evaluation import Comparison

ALPHA = 0.01  # stricter than the usual 5%, which lets pure noise win now and then
FEWEST_GROUPS_TO_WIN = 8  # a coin falls the same way 7 times with a chance of 1.6%, which is above ALPHA


def sign_flip_test(leads: np.ndarray) -> float:
    """The exact two-sided p that the leads add up to this much, if a coin gave each lead its sign.

    A lead is how many more of one group's rows a model gets right than its rival does. If each group is one
    row, this is McNemar's test.
    """
    chances = np.ones(1)  # chances[s] is the chance that the positive leads add up to s
    for size, count in zip(*np.unique(np.abs(leads[leads != 0]), return_counts=True)):
        of_this_size = np.zeros(size * count + 1)
        of_this_size[::size] = stats.binom.pmf(np.arange(count + 1), count, 0.5)
        chances = signal.convolve(chances, of_this_size)
    smaller = min(leads[leads > 0].sum(), -leads[leads < 0].sum())
    return float(np.clip(2 * chances[: smaller + 1].sum(), 0, 1))


@dataclass(eq=False, repr=False)
class StrictComparison(Comparison):
    """A mark must also pass the sign-flip test. A few folds can agree by chance, and fool a t-test."""

    groups: np.ndarray = field(kw_only=True)

    @property
    def table(self) -> pd.DataFrame:
        """The table of a `Comparison`, without the marks that the groups do not bear out."""
        table = super().table
        for row in table[table.verdict.isin(["better", "worse"])].itertuples():
            leads = self._leads(row.model)
            if (leads.sum() > 0) != (row.verdict == "better") or sign_flip_test(leads) >= self.alpha:
                table.loc[row.Index, "verdict"] = "unclear"
        return table

    def _leads(self, name: Any) -> np.ndarray:
        """The model's lead over the reference in each group, from the first time that each row was tested."""
        ours, theirs = self.results["data"][name], self.results["data"][self.reference]
        rows, first = np.unique(ours.rows, return_index=True)
        lead = ours.right[first].astype(int) - theirs.right[first]
        return np.bincount(self.groups[rows], lead).astype(int)
