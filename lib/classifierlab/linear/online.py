"""What the perceptron and Winnow share: one weight vector for each class, corrected mistake by mistake."""

from typing import Any

import numpy as np
from scipy import sparse

from ..classifier import VectorClassifier
from ..tables.labels import Labels


def one_vs_rest(labels: Labels) -> list[np.ndarray]:
    """For each class, +1 on its own rows and -1 on the rest. Two classes need only the second one's."""
    n_classes = len(labels.classes)
    return [np.where(labels.codes == c, 1.0, -1.0) for c in ([1] if n_classes == 2 else range(n_classes))]


def shuffled(vectors: Any, labels: Labels, random_state: int | None) -> tuple[Any, Labels]:
    """The rows and their labels in one random order."""
    rows = np.random.default_rng(random_state).permutation(len(labels))
    return vectors[rows], labels.take(rows)


def nonzeros(X: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values that are not 0, and their columns. Row i has those from `starts[i]` to `starts[i + 1]`."""
    return X.data, X.indices.astype(np.uint32), X.indptr.astype(np.int64)  # so numba compiles one version


class MistakeDriven(VectorClassifier):
    """After `fit`, `coef_[k] @ x + intercept_[k]` is the score of the k-th problem of `one_vs_rest`."""

    coef_: np.ndarray
    intercept_: np.ndarray
    mistakes_: list[list[int]]  # for each problem, the number of mistakes in each epoch

    @property
    def converged_(self) -> bool:
        """Whether every problem ended with an epoch that had no mistake."""
        return all(mistakes[-1] == 0 for mistakes in self.mistakes_)

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for each row and class. With two classes, one score: above 0 means `classes_[1]`."""
        scores = self._query_vectors(X) @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        """The class with the highest score."""
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int)] if scores.ndim == 1 else self._best_class(scores)

    def report(self) -> str:
        """In words, how training ended."""
        self._refuse_unfitted()
        names = [f"{label} against the rest" for label in self.classes_]
        if len(self.classes_) == 2:
            names = [f"{self.classes_[1]} against {self.classes_[0]}"]
        lines = []
        for name, mistakes in zip(names, self.mistakes_):
            if mistakes[-1] == 0:
                lines.append(f"{name}: converged in epoch {len(mistakes)} (updates: {sum(mistakes)}).")
            else:
                lines.append(f"{name}: did not converge (mistakes in epoch {len(mistakes)}: {mistakes[-1]}).")
        return "\n".join(lines)
