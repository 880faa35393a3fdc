"""A feature map is judged by its dot products alone, and so are its mistakes."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

import svmkit
from autograder.declare import Case, Drawn, Edge, Exercise, Mistake, Rng
from autograder.exercises.common import draws
from autograder.exercises.common.judges import dot_products, worst_pair
from svmkit.arrays import Matrix
from svmkit.tolerance import close


def cases(rng: Rng) -> Drawn:
    yield {"X": draws.until(lambda: draws.whole(rng, 2, 2), np.all)}
    for N, d in ((1, 2), (3, 1), (3, 3), (2, 5), (20, 4)):
        yield {"X": draws.nonzero(rng, N * d).reshape(N, d)}


def judge(case: Case, output: Any) -> str | None:
    X, found = case["X"], dot_products(case, output)
    if found is None:
        return (
            f"The result must be a matrix of numbers with one row for each of the {len(X)} points."
        )
    wanted = (1 + X @ X.T) ** 2
    return None if close(found, wanted) else worst_pair(found, wanted, "(1 + x·z)²")


def across(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    if len({np.shape(features)[1] for features in outputs}) > 1:
        return "The number of features depends on the number of rows."
    together = {"X": np.vstack([case["X"] for case in cases])}
    if judge(together, np.vstack(outputs)):
        return "Between rows from different calls, Φ(x)·Φ(z) is not (1 + x·z)²."
    return None


def has_weights(case: Case, output: Any, *weights: float) -> bool:
    """Of the constant, linear terms, squares and cross terms in Φ(x)·Φ(z): rightly 1, 2, 1, 2."""
    X, found = case["X"], dot_products(case, output)
    dots, squares = X @ X.T, X**2 @ X.T**2
    terms = np.dstack([np.ones_like(dots), dots, squares, (dots**2 - squares) / 2])
    return X.shape[1] > 2 and found is not None and close(found, terms @ weights)


def neighbours_only(X: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(X)), 2**0.5 * X, X**2, 2**0.5 * X[:, 1:] * X[:, :-1]])


def crosses_neighbours(case: Case, output: Any) -> bool:
    found, features = dot_products(case, output), neighbours_only(case["X"])
    return found is not None and close(found, features @ features.T)


exercise = Exercise(
    "quadratic_features",
    points=2,
    reference=svmkit.quadratic_features,
    integers=("X",),
    hints=(
        "Multiply out (1 + x₁z₁ + x₂z₂)², and write each term as something in x times the same "
        "thing in z.",
        "You get a constant, linear terms, squares and cross terms. A term with a factor 2 needs "
        "√2 in the feature, since both sides bring one.",
        "Use the columns 1, √2·xₖ, xₖ², and √2·xₖxₗ for each k < l. Or put a 1 in front of x and "
        "take every product of two entries, in both orders.",
    ),
    cases=cases,
    edges=(
        Edge(
            "points that arrive in separate calls",
            "Φ must treat each row on its own and in the same way every time, or training and new "
            "points would land in different spaces.",
            lambda rng: ({"X": draws.nonzero(rng, 2 * N).reshape(N, 2)} for N in (3, 3, 2)),
            across=across,
        ),
    ),
    judge=judge,
    any_shape=True,
    where_to_look="Multiply out (1 + x·z)² for two features, and find each term among your "
    "columns: the constant, the linear terms, the squares and the cross terms.",
    mistakes=(
        Mistake(
            "kernel for features",
            "This is the table of kernel values. Φ gives each point coordinates whose dot products "
            "make that table.",
            lambda X: (1 + X @ X.T) ** 2,
        ),
        Mistake(
            "only neighbouring features crossed",
            "Each feature is multiplied only by the next. Every pair needs its term.",
            neighbours_only,
            crosses_neighbours,
        ),
        Mistake(
            "no √2",
            "The right terms are there, but unweighted. The expansion has a 2 in front of the "
            "linear and the cross terms, and each side must bring its root.",
            recognise=lambda case, output: has_weights(case, output, 1, 1, 1, 1),
        ),
        Mistake(
            "2 for √2",
            "A feature with a factor 2 gives 4 in the dot product, since both sides bring it.",
            recognise=lambda case, output: has_weights(case, output, 1, 4, 1, 4),
        ),
        Mistake(
            "no √2 on the linear terms",
            "The linear terms give x·z, but the expansion has twice that.",
            recognise=lambda case, output: has_weights(case, output, 1, 1, 1, 2),
        ),
        Mistake(
            "no √2 on the cross terms",
            "Each cross term counts once, but it appears twice in the expansion.",
            recognise=lambda case, output: has_weights(case, output, 1, 2, 1, 1),
        ),
        Mistake(
            "cross terms counted twice",
            "The cross terms weigh twice too much. Use each pair once with √2, or in both orders "
            "without it.",
            recognise=lambda case, output: has_weights(case, output, 1, 2, 1, 4),
        ),
        Mistake(
            "√2 on the squares",
            "The squares carry a √2 too. They appear only once in the expansion.",
            recognise=lambda case, output: has_weights(case, output, 1, 2, 2, 2),
        ),
        Mistake(
            "not a row for each point",
            "The result must have one row for each point, with its features as the columns. Check "
            "along which axis you stack them.",
            recognise=lambda case, output: dot_products(case, output) is None,
        ),
        Mistake(
            "terms missing",
            "Some features are missing, or always 0. With d columns the expansion has a constant, "
            "d linear terms, d squares and a cross term for every pair.",
            recognise=lambda case, output: (
                np.any(output, 0).sum() < comb(case["X"].shape[1] + 2, 2)
            ),
        ),
    ),
)
