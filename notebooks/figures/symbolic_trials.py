"""Lesson 19's objects, and its method in a form that is quick enough for hundreds of splits.

Each attribute's distances are worked out once, and kNN answers for all the objects at a time.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

import classifierlab as cl
from classifierlab import symbolic
from classifierlab.ensembles.adaboost import reweight, vote_weight, weighted_error, weighted_sample
from classifierlab.evaluation.splitters import fold_splits, stratified_folds
from classifierlab.symbolic.cells import as_plain
from classifierlab.symbolic.knn import class_scores

N_TRAINING, N_ROUNDS, K = 75, 50, 3
SPLITS_OF_A_GROUPING = 10
K_TO_TRY = [1, 3, 5, 7, 9, 11, 15, 21]


@cache
def _rows(name: str) -> pd.DataFrame:
    return cl.load_table(name).drop_duplicates()


def credit_objects(seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    """100 groups of ten similar applicants. A group has class 1 if four or more of them are bad."""
    applicants, bad = _rows("credit-g").iloc[:, :-1], _rows("credit-g").iloc[:, -1] == "bad"
    keys = ["checking_status", "credit_history", "savings_status"]
    groups = symbolic.equal_groups(applicants, keys, size=10, random_state=seed)
    return symbolic.group(applicants, groups), (bad.groupby(groups).sum() >= 4).to_numpy(int)


def segment_objects(seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    """100 pairs of patches of photographs: 50 pairs show foliage (class 0), and 50 a window (class 1)."""
    patches, shows = _rows("segment").iloc[:, :-1], _rows("segment").iloc[:, -1]
    drawn = pd.concat(patches[shows == name].sample(100, random_state=seed) for name in ["foliage", "window"])
    return symbolic.group(drawn.loc[:, drawn.nunique() > 1], np.arange(200) // 2), np.repeat([0, 1], 50)


@cache
def _measured(data: str, seed: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray, np.ndarray]:
    """The objects, their classes, their cells as tuples and sets, and each attribute's own distances."""
    objects, classes = {"credit": credit_objects, "segment": segment_objects}[data](seed)
    unscaled = [symbolic.dissimilarity(objects[[name]], normalise=False) for name in objects]
    return objects, classes, objects.map(as_plain).to_numpy(), np.array(unscaled)


def _domain_size(cells: np.ndarray) -> float:
    if isinstance(cells[0], tuple):
        return max(high for _, high in cells) - min(low for low, _ in cells)
    return len(set().union(*cells))


@dataclass
class Split:
    """75 training objects, and then 25 test objects.

    `parts[j, a, b]` is the scaled dissimilarity, on attribute j, between object a and training object b.
    """

    objects: pd.DataFrame
    parts: np.ndarray
    y: np.ndarray
    y_test: np.ndarray

    @cached_property
    def squares(self) -> np.ndarray:
        return self.parts**2

    @cached_property
    def D(self) -> np.ndarray:
        return np.sqrt(self.squares.sum(axis=0))

    def test_error(self, answers: np.ndarray) -> np.ndarray:
        """The error on the test objects, of answers for all the objects; or of each row of such answers."""
        return (answers[..., len(self.y) :] != self.y_test).mean(axis=-1)


def make_split(data: str, seed: int, flipped: float = 0) -> Split:
    """A random split of the "credit" or "segment" objects, with a share of the training labels flipped."""
    objects, classes, cells, unscaled = _measured(data, seed // SPLITS_OF_A_GROUPING)
    order = np.random.default_rng(seed).permutation(len(classes))
    training, test = np.split(order, [N_TRAINING])
    sizes = np.array([_domain_size(column) or np.inf for column in cells[training].T])
    parts = unscaled.take(order, axis=1).take(training, axis=2) / sizes[:, None, None]
    y = np.where(
        np.arange(N_TRAINING) < round(flipped * N_TRAINING), 1 - classes[training], classes[training]
    )
    return Split(objects.iloc[order], parts, y, classes[test])


def knn(D: np.ndarray, y: np.ndarray, k: int = K) -> np.ndarray:
    """The class of each row of D, by equation 8. y holds the classes of its columns."""
    left, rows = D.copy(), np.arange(len(D))
    neighbours = np.empty((len(D), k), dtype=int)
    for place in range(k):  # for a small k, this is much quicker than a sort
        neighbours[:, place] = left.argmin(axis=1)
        left[rows, neighbours[:, place]] = np.inf
    return class_scores(D[rows[:, None], neighbours], y[neighbours], n_classes=2).argmax(axis=1)


def member(
    split: Split, weights: np.ndarray, n_attributes: int | None, rng: np.random.Generator
) -> np.ndarray:
    """The answers, for all the objects, of a kNN that knows a sample and some attributes (None for all)."""
    sample = weighted_sample(weights, rng)
    if n_attributes is None:
        return knn(split.D[:, sample], split.y[sample])
    attributes = rng.permutation(len(split.parts))[:n_attributes]
    return knn(np.sqrt(split.squares[attributes].sum(axis=0))[:, sample], split.y[sample])


def equal_weights(split: Split) -> np.ndarray:
    return np.full(len(split.y), 1 / len(split.y))


def bag(split: Split, seed: int, n_attributes: int | None = None) -> np.ndarray:
    """The answers `[member, object]` of members on plain bootstrap samples."""
    rng, weights = np.random.default_rng(seed), equal_weights(split)
    return np.array([member(split, weights, n_attributes, rng) for _ in range(N_ROUNDS)])


def boost(
    split: Split,
    seed: int,
    n_attributes: int | None = None,
    max_redraws: int = 0,
    weights: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The answers `[member, object]` of boosted members, and their vote weights."""
    rng, weights = np.random.default_rng(seed), equal_weights(split) if weights is None else weights
    kept: list[np.ndarray] = []
    alphas, redraws = [], 0
    while len(kept) < N_ROUNDS and redraws <= max_redraws:
        answers = member(split, weights, n_attributes, rng)
        wrong = answers[: len(split.y)] != split.y
        error = weighted_error(weights, wrong)
        if 0 < error < 0.5:
            kept.append(answers)
            alphas.append(vote_weight(error))
            weights, redraws = reweight(weights, wrong, alphas[-1]), 0
        else:
            redraws += 1
    return np.array(kept or [answers]), np.array(alphas or [1.0])


def stages(answers: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """The ensemble's answers `[T - 1, object]`, for T = 1 to 50. After an early stop they do not change."""
    leads = np.cumsum(alphas[:, None] * (2 * answers - 1), axis=0)
    return (leads > 0).astype(int).take(range(N_ROUNDS), axis=0, mode="clip")


def disagreement(answers: np.ndarray) -> float:
    """How often two members, each picked at random, give different classes to an object."""
    share = answers.mean(axis=0)
    return float(np.mean(2 * share * (1 - share)))


def choose_size(split: Split, seed: int) -> int:
    """The T with the fewest mistakes in 3-fold cross-validation on the training objects."""
    mistakes = np.zeros(N_ROUNDS)
    for kept, aside in fold_splits(stratified_folds(split.y, 3, np.random.default_rng(seed)), 3):
        order = np.concatenate([kept, aside])
        fold = Split(split.objects, split.D[None, order][:, :, kept], split.y[kept], split.y[aside])
        mistakes += len(aside) * fold.test_error(stages(*boost(fold, seed)))
    return int(mistakes.round().argmin()) + 1


def leave_one_out_error(D: np.ndarray, y: np.ndarray, k: int) -> float:
    """kNN's error on the training objects, if none may be its own neighbour."""
    others = D[: len(y)].copy()
    np.fill_diagonal(others, np.inf)
    return float(np.mean(knn(others, y, k) != y))


def tuned_knn(split: Split, select: bool = False) -> np.ndarray:
    """The answers of the kNN with the lowest leave-one-out error. It may also `select` attributes."""
    candidates = [split.D]
    if select:
        squares = np.cumsum(split.squares[_best_attributes_first(split)], axis=0)
        candidates += [np.sqrt(squares[n - 1]) for n in [12, 8, 5, 3, 2, 1]]
    choices = [(D, k) for D in candidates for k in K_TO_TRY]
    D, k = min(choices, key=lambda choice: leave_one_out_error(choice[0], split.y, choice[1]))
    return knn(D, split.y, k)


def _best_attributes_first(split: Split) -> np.ndarray:
    """An attribute is good if objects of one class are nearer on it than objects in general."""
    parts, same_class = split.parts[:, : len(split.y)], split.y[:, None] == split.y
    within, overall = parts[:, same_class].mean(axis=1), parts.mean(axis=(1, 2))
    return np.argsort(np.divide(within, overall, out=np.ones(len(parts)), where=overall > 0), kind="stable")
