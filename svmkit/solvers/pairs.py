"""More than two classes: one SVM for each pair, stored as scikit-learn stores them.

The pairs run (0, 1), (0, 2), …, (1, 2), …, and a positive score is a vote for the first of the two.
Each point meets k − 1 other classes, so its βs fit in a column of k − 1 rows.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from svmkit.arrays import Indices, Labels, Matrix, Vector
from svmkit.solvers.kernels import Gram, Precision


def split(classes: Indices, k: int) -> Iterator[tuple[Indices, Vector]]:
    """For each pair, the rows that take part and their labels ±1."""
    members = [np.flatnonzero(classes == each) for each in range(k)]
    for first, second in combinations(members, 2):
        yield np.concatenate([first, second]), np.repeat([1.0, -1.0], [len(first), len(second)])


def pack(classes: Indices, k: int, alphas: Sequence[Vector]) -> tuple[Indices, Matrix]:
    """The support vectors of any pair, class by class, and their columns of βs."""
    table = np.zeros((k - 1, len(classes)))
    pairs = zip(combinations(range(k), 2), split(classes, k), alphas, strict=True)
    for (first, second), (rows, y), alpha in pairs:
        table[np.where(y > 0, second - 1, first), rows] = y * alpha
    support = np.flatnonzero(table.any(axis=0))
    support = support[np.argsort(classes[support], kind="stable")]
    return support, table[:, support]


def scores(
    gram: Gram, rows: Indices, betas: Matrix, counts: Labels, precision: Precision
) -> Matrix:
    """Every pair's score before its bias, for these rows of K(new points, support vectors).

    Each class's support vectors, `counts` of them, add to the k − 1 pairs that the class is in.
    """
    first, second = np.triu_indices(len(counts), 1)
    total = np.zeros((len(rows), len(first)))
    for each, own in enumerate(np.split(np.arange(betas.shape[1]), counts.cumsum()[:-1])):
        share = gram.times(betas[:, own].T, rows, own, precision)
        total[:, (first == each) | (second == each)] += share
    return total


def votes(scores: Matrix, k: int) -> Matrix:
    """How many of its pairs each class wins."""
    return _by_class(scores > 0, scores <= 0, k)


def one_versus_rest(scores: Matrix, k: int) -> Matrix:
    """The votes, with the summed scores squeezed into (−⅓, ⅓) so that they only settle ties."""
    confidence = _by_class(scores, -scores, k)
    return votes(scores, k) + confidence / (3 * (np.abs(confidence) + 1))


def _by_class(for_first: np.ndarray, for_second: np.ndarray, k: int) -> Matrix:
    first, second = np.triu_indices(k, 1)
    return for_first @ np.eye(k)[first] + for_second @ np.eye(k)[second]
