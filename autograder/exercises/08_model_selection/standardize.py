import numpy as np

import svmkit
from autograder.declare import Drawn, Edge, Exercise, Mistake, Rng
from autograder.exercises.common import draws, pictures


@draws.shuffled
def tables(rng: Rng) -> Drawn:
    centre, spread = rng.integers(3, 9, 2), rng.permutation([2.0, 4.0])
    X_test = centre + np.array([[1.0, 3], [4, -2]])
    yield {"X_train": centre + np.outer([-1, 1], spread), "X_test": X_test}
    for N, new, d in ((4, 2, 1), (3, 3, 3), (3, 2, 5), (30, 12, 2)):
        scale = rng.permutation(np.geomspace(0.05, 40, d))
        X = scale * (draws.nonzero(rng, d) + rng.normal(size=(N + new, d)))
        X[:N] += scale * np.linspace(-3, 3, N)[:, None]
        yield {"X_train": X[:N].round(3), "X_test": X[N:].round(3)}


@draws.shuffled
def constant_columns(rng: Rng) -> Drawn:
    """Exactly constant; constant but for rounding; and a single row, where every column is."""
    value = float(rng.integers(2, 6))
    X_test = np.array([[value + 2, 4.0], [value, 0.0]])
    for wobble in (0, 1e-14):
        yield {"X_train": np.array([[value, 1.0], [value + wobble, 5.0]]), "X_test": X_test}
    yield {"X_train": np.array([[value, 1.0]]), "X_test": X_test}


@draws.shuffled
def tiny_columns(rng: Rng) -> Drawn:
    yield {name: rng.normal(0, [1e-10, 1], (N, 2)) for name, N in (("X_train", 6), ("X_test", 2))}


CONSTANT = (
    "A column whose standard deviation is under 1e-12 is only centred, and not divided at all."
)

OWN_STATISTICS = (
    "test set scaled by its own statistics",
    "The same value must mean the same in both sets. So scale the test set by the training set's "
    "mean and standard deviation, and not by its own.",
)

exercise = Exercise(
    "standardize",
    points=3,
    reference=svmkit.standardize,
    integers=("X_train", "X_test"),
    hints=(
        "Measure on the training set only, one mean and one standard deviation for each column. "
        "Apply those same numbers to both sets.",
        "`axis=0` gives one value per column. A constant column has deviation 0: what could you "
        "divide it by instead?",
        "Replace each deviation below 1e-12 by 1, with `np.where`. Return (X − mean)/deviation for "
        "the training set and then for the test set.",
    ),
    cases=tables,
    edges=(
        Edge("a constant column", CONSTANT, constant_columns),
        Edge(
            "a column of very small numbers",
            "A standard deviation of 1e-10 is small but real, so that column is scaled like any "
            "other. Only one under 1e-12 counts as 0, and nothing is added to the rest.",
            tiny_columns,
        ),
    ),
    mistakes=(
        Mistake(*OWN_STATISTICS, edit=("X_test, by=X_train", "X_test, by=X_test")),
        Mistake(
            "fitted on both sets",
            "The mean and standard deviation include the test rows, which leaks them into "
            "training. Use the training rows alone.",
            edit=[
                (f"({X}, by=X_train", f"({X}, by=np.vstack([X_train, X_test])")
                for X in ("X_train", "X_test")
            ],
        ),
        Mistake(
            "deviation with N − 1",
            "Your standard deviation divides by N − 1. Here it divides by N, which is NumPy's "
            "default.",
            edit=("std(axis=0)", "std(axis=0, ddof=1)"),
        ),
        Mistake(
            "one mean for all columns",
            "One mean and one standard deviation serve the whole table. Each column needs its own: "
            "look at `axis`.",
            edit=("by.mean(axis=0), by.std(axis=0)", "by.mean(), by.std()"),
        ),
        Mistake(
            "rows for columns",
            "Each row is standardized. It is the features, the columns, that need a common scale: "
            "look at `axis`.",
            lambda *tables: tuple(((X.T - X.mean(axis=1)) / X.std(axis=1)).T for X in tables),
        ),
        Mistake(
            "not centred",
            "The columns are divided, but their means are not subtracted.",
            edit=("(X - mean)", "X"),
        ),
        Mistake(
            "test set left as it is",
            "The test set comes back unscaled, or scaled by a training set that was already "
            "standardized. Measure first, then transform both.",
            edit=("_scaled(X_test, by=X_train)", "X_test"),
        ),
        Mistake(
            *OWN_STATISTICS,
            recognise=lambda case, both: len(both[1]) > 2 and abs(both[1].mean(0)).max() < 1e-6,
        ),
        Mistake(
            "training set not centred",
            "The training columns do not come out with mean 0. Subtract each column's own mean, "
            "and then divide.",
            recognise=lambda case, both: np.abs(both[0].mean(axis=0)).max() > 1e-3,
        ),
        Mistake(
            "training set not scaled to 1",
            "The training columns do not come out with standard deviation 1. Print what you divide "
            "by, beside `X_train.std(axis=0)`.",
            recognise=lambda case, both: np.abs(both[0].std(axis=0) - 1).max() > 1e-3,
        ),
        Mistake(
            "test set scaled differently",
            "The training set is right. The test set needs the very same mean and standard "
            "deviation, measured before the training set was changed.",
            recognise=lambda case, both: True,
        ),
    ),
    picture=pictures.standardized,
)
