"""Any shuffle is right, so the folds are judged by their properties, and so are mistakes."""

from typing import Any

import numpy as np

import svmkit
from autograder.declare import Case, Drawn, Exercise, Mistake, Rng
from autograder.exercises.common import draws, partitions
from autograder.exercises.common.judges import numbers
from svmkit.arrays import Indices


def index_pairs(output: Any) -> list[list[Indices]] | None:
    if not (isinstance(output, list | tuple) or np.ndim(output) > 0):
        return None
    pairs = [pair for pair in map(partitions.index_arrays, output) if pair and len(pair) == 2]
    return pairs if pairs and len(pairs) == len(output) else None


def fold_cases(rng: Rng) -> Drawn:
    sizes = [(draws.pick(rng, 5, 8), 3), (6, 2), (4, 4), (2, 2), (9, 4)]
    sizes += [(5 * int(rng.integers(18, 25)) + 3, 5), (10 * int(rng.integers(9, 13)), 10)]
    return ({"N": N, "k": k, "rng": rng} for N, k in sizes)


def judge_folds(case: Case, output: Any) -> str | None:
    N, k = case["N"], case["k"]
    if (pairs := index_pairs(output)) is None:
        return "The result must be a list of (train, validation) pairs of integer row numbers."
    if len(pairs) != k:
        return f"There are {len(pairs)} folds, not {k}."
    held_out = [validation for _, validation in pairs]
    if fault := partitions.coverage_fault(held_out, N, "validation sets"):
        return fault
    sizes = [len(rows) for rows in held_out]
    if max(sizes) - min(sizes) > 1:
        return f"The validation sets have sizes {sizes}, which differ by more than 1."
    for number, pair in enumerate(pairs):
        where = f"training and validation sets of fold {number}"
        if fault := partitions.coverage_fault(pair, N, where):
            return fault
    if partitions.patterned(held_out, N):
        return (
            "The validation sets hold neighbouring or evenly spaced rows: they were not shuffled."
        )
    return None


def set_sizes(output: Any, side: int) -> list[int]:
    """Of the training sets, on side 0, or of the validation sets, on side 1."""
    return sorted(len(pair[side]) for pair in index_pairs(output) or ())


def leftovers_together(case: Case, output: Any) -> bool:
    size, left = divmod(case["N"], case["k"])
    return left > 1 and set_sizes(output, 1) == [size] * (case["k"] - 1) + [size + left]


def shares_rows(case: Case, output: Any) -> bool:
    return any(
        len(train) + len(held_out) == case["N"] and np.isin(train, held_out).any()
        for train, held_out in output
    )


exercise = Exercise(
    "kfold",
    points=3,
    reference=svmkit.kfold,
    hints=(
        "Shuffle the row numbers once and cut them into k parts. Each part has one turn as the "
        "validation set.",
        "`np.array_split` cuts an array into k parts whose sizes differ by at most 1. A fold "
        "trains on all the rows that it does not hold out.",
        "Cut `rng.permutation(N)` into parts. For a list, `parts[:i] + parts[i + 1:]` is all but "
        "part i, and `np.concatenate` joins arrays. Which of the pair comes first?",
    ),
    cases=fold_cases,
    edges=(partitions.uses_rng(k=4),),
    judge=judge_folds,
    any_shape=True,
    mistakes=(
        Mistake(
            "masks for row numbers",
            "These are masks of True and False. Return the row numbers, as `np.flatnonzero` gives "
            "them.",
            recognise=lambda case, output: (
                (masks := numbers(output, 3)) is not None and masks.dtype == bool
            ),
        ),
        Mistake(
            "only the validation sets",
            "These are the validation sets alone. Pair each with the rows to train on.",
            lambda N, k, rng: np.array_split(rng.permutation(N), k),
            lambda case, output: len(partitions.index_arrays(output) or ()) == case["k"],
        ),
        Mistake(
            "not pairs of row numbers",
            "Each fold must be a pair of flat arrays of integers, and the result a list of those.",
            recognise=lambda case, output: index_pairs(output) is None,
        ),
        Mistake(
            "wrong number of folds",
            "There are not k folds. k is their number, not their size. `range(k)` runs from 0 to k "
            "− 1, and `return` belongs after the loop.",
            recognise=lambda case, output: len(output) != case["k"],
        ),
        Mistake(
            "pair reversed",
            "Your training sets are the smaller ones. Is each pair (train, validation), as asked?",
            recognise=lambda case, output: (
                case["k"] > 2 and sum(set_sizes(output, 0)) == case["N"] < sum(set_sizes(output, 1))
            ),
        ),
        Mistake(
            "trained on one part",
            "Each fold trains on a single other part. It should train on all the rows that it does "
            "not hold out.",
            recognise=lambda case, output: (
                case["k"] > 2 and set_sizes(output, 0) == set_sizes(output, 1)
            ),
        ),
        Mistake(
            "leftovers all in the last fold",
            "All the leftover rows land in one fold. Spread them, so that sizes differ by at most "
            "1.",
            recognise=leftovers_together,
        ),
        Mistake(
            "positions for row numbers",
            "A training set shares rows with its validation set. After a shuffle a row's position "
            "is not its number, and `np.delete` goes by position. `rng.choice` can repeat a row.",
            recognise=shares_rows,
        ),
        Mistake(
            "shuffled for every fold",
            "Each fold comes from a new shuffle, so some rows are held out twice and others never. "
            "Shuffle once, before the loop.",
            recognise=partitions.drawn_independently,
        ),
        *partitions.IN_THE_SHUFFLE,
        Mistake(
            "wrong training rows",
            "A fold must train on exactly the rows that it does not hold out: those before its "
            "part, and those after it.",
            recognise=lambda case, output: any(
                partitions.coverage_fault(pair, case["N"], "") for pair in index_pairs(output) or ()
            ),
        ),
        Mistake(
            "uneven folds",
            "The validation sets differ in size by more than 1. Spread the leftover rows.",
            recognise=lambda case, output: np.ptp(set_sizes(output, 1)) > 1,
        ),
    ),
)
