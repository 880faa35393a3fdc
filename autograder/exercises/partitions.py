"""The two exercises that deal out rows at random: `minibatches` (04) and `kfold` (08)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from autograder.checking.exercise import Case, Edge, Exercise, Mistake, Seed
from autograder.exercises import draws
from autograder.exercises.draws import Rng
from autograder.exercises.judges import by_traits, numbers
from autograder.exercises.slips import Part, Slip, variants
from svmkit.arrays import Indices

MANY = 60  # from this many rows on, luck cannot pass for a missing shuffle, or hide a repeat


def seed(rng: Rng) -> Seed:
    return Seed(int(rng.integers(10_000)))


def index_arrays(output: Any) -> list[Indices] | None:
    """The output as a list of flat arrays of integers, if it is one."""
    if not (isinstance(output, list | tuple) or np.ndim(output) > 0):
        return None
    arrays = [numbers(part, 1) for part in output]
    kept = [
        rows for rows in arrays if rows is not None and (rows.dtype.kind in "iu" or not rows.size)
    ]
    return [rows.astype(int) for rows in kept] if kept and len(kept) == len(arrays) else None


def index_pairs(output: Any) -> list[list[Indices]] | None:
    if not (isinstance(output, list | tuple) or np.ndim(output) > 0):
        return None
    pairs = [pair for pair in map(index_arrays, output) if pair and len(pair) == 2]
    return pairs if pairs and len(pairs) == len(output) else None


def coverage_fault(parts: Sequence[Indices], N: int, where: str) -> str | None:
    rows = np.concatenate(parts)
    if outside := [row for row in rows if not 0 <= row < N]:
        return f"{outside[0]} is not a row number: with N = {N} they run from 0 to {N - 1}."
    counts = np.bincount(rows, minlength=N)
    if (counts == 1).all():
        return None
    row = np.flatnonzero(counts != 1)[0]
    return (
        f"Row {row} appears {counts[row]} times in the {where}, not once. "
        f"Of {N} rows, {np.sum(counts == 0)} are missing and {np.sum(counts > 1)} repeated."
    )


def patterned(parts: Sequence[Indices], N: int) -> bool:
    """Whether the parts are runs of neighbours or evenly spaced rows, as without a shuffle."""
    gaps = np.concatenate([np.diff(np.sort(part)) for part in parts])
    return N >= MANY and gaps.size > 0 and np.unique_counts(gaps).counts.max() > 0.7 * gaps.size


def part_traits(parts: Sequence[Indices], N: int) -> tuple[bool, ...]:
    rows = np.concatenate(parts)
    if N < MANY or not rows.size:
        return ()
    return len(np.unique(rows)) < len(rows), patterned(parts, N), rows.max() >= N


def batch_cases(rng: Rng) -> Iterator[Case]:
    sizes = [(draws.pick(rng, 5, 8), 3), (6, 2), (4, 1), (5, 5), (1, 1), (7, 6)]
    sizes += [(10 * int(rng.integers(9, 13)) + 3, 10), (16 * int(rng.integers(6, 9)), 16)]
    for N, M in sizes:
        yield {"N": N, "M": M, "rng": seed(rng)}


def judge_batches(case: Case, output: Any) -> str | None:
    N, M = case["N"], case["M"]
    if (batches := index_arrays(output)) is None:
        return "The result must be a list of batches, each a flat array of integer row numbers."
    if fault := coverage_fault(batches, N, "batches"):
        return fault
    sizes, wanted = [len(rows) for rows in batches], [min(M, N - at) for at in range(0, N, M)]
    if sizes != wanted:
        return f"The batches have sizes {sizes[:20]}, not {wanted}."
    if patterned(batches, N):
        return "The batches hold neighbouring or evenly spaced rows, so they were not shuffled."
    return None


def batch_traits(case: Case, output: Any) -> Any:
    if (batches := index_arrays(output)) is None:
        return None
    return [len(rows) for rows in batches], part_traits(batches, case["N"])


def fold_cases(rng: Rng) -> Iterator[Case]:
    sizes = [(draws.pick(rng, 5, 8), 3), (6, 2), (4, 4), (2, 2), (9, 4)]
    sizes += [(5 * int(rng.integers(18, 25)) + 3, 5), (10 * int(rng.integers(9, 13)), 10)]
    for N, k in sizes:
        yield {"N": N, "k": k, "rng": seed(rng)}


def judge_folds(case: Case, output: Any) -> str | None:
    N, k = case["N"], case["k"]
    if (pairs := index_pairs(output)) is None:
        return "The result must be a list of (train, validation) pairs of integer row numbers."
    if len(pairs) != k:
        return f"There are {len(pairs)} folds, not {k}."
    held_out = [validation for _, validation in pairs]
    if fault := coverage_fault(held_out, N, "validation sets"):
        return fault
    sizes = [len(rows) for rows in held_out]
    if max(sizes) - min(sizes) > 1:
        return f"The validation sets have sizes {sizes}, which differ by more than 1."
    for number, pair in enumerate(pairs):
        if fault := coverage_fault(pair, N, f"training and validation sets of fold {number}"):
            return fault
    if patterned(held_out, N):
        return (
            "The validation sets hold neighbouring or evenly spaced rows: they were not shuffled."
        )
    return None


def fold_traits(case: Case, output: Any) -> Any:
    if (pairs := index_pairs(output)) is None:
        return None
    N, held_out = case["N"], [validation for _, validation in pairs]
    leaks = N >= MANY and any(np.isin(train, rows).any() for train, rows in pairs)
    all_train = N >= MANY and sorted(len(train) for train, _ in pairs)
    return sorted(map(len, held_out)), part_traits(held_out, N), leaks, all_train


def uses_rng(**size: int) -> Edge:
    def cases(rng: Rng) -> Iterator[Case]:
        first = seed(rng)
        for each in (first, first, Seed(first.value + 1)):
            yield {"N": 40, **size, "rng": each}

    def across(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
        first, again, other = (
            [sorted(part if "M" in size else part[1]) for part in output] for output in outputs
        )
        if first != again:
            return "Two generators with the same seed gave different shuffles."
        return "Generators with different seeds gave the same shuffle." if first == other else None

    return Edge(
        "the use of `rng`",
        "Shuffle with the `rng` that you are given, not with `np.random` or a generator of your "
        "own. Then the caller decides when a shuffle repeats.",
        cases,
        unique=False,
        across=across,
    )


ORDER_SLIPS = (
    Slip(
        "not shuffled",
        "Neighbouring rows stay together, so data sorted by label would give parts with one "
        "class only. Shuffle all the row numbers before you cut them up.",
        order=lambda N, rng: np.arange(N),
        common=True,
    ),
    Slip(
        "drawn with replacement",
        "Some rows come up twice and others never, as happens when they are drawn "
        "independently. Shuffle once, and cut that one order into pieces.",
        order=lambda N, rng: rng.integers(N, size=N),
    ),
    Slip(
        "rows counted from 1",
        "Your row numbers run from 1 to N. NumPy counts from 0.",
        order=lambda N, rng: rng.permutation(N) + 1,
    ),
)


def shuffled(N: int, rng: Rng) -> Indices:
    return rng.permutation(N)


def slices(rows: Indices, M: int) -> list[Indices]:
    return [rows[start : start + M] for start in range(0, len(rows), M)]


minibatches = Exercise(
    "minibatches",
    points=1,
    hints=(
        "Think of dealing cards: shuffle the deck once, then take M from the top "
        "until none is left.",
        "`rng.permutation(N)` gives the row numbers in a random order. A slice that runs past "
        "the end of an array just comes out shorter.",
        "Let `start` run over `range(0, N, M)`, and collect the slices from `start` to "
        "`start + M` of the shuffled order in a list.",
    ),
    cases=batch_cases,
    edges=(uses_rng(M=8),),
    judge=judge_batches,
    any_shape=True,
    mistakes=by_traits(
        batch_traits,
        *variants(
            lambda N, M, rng, order=shuffled, cut=slices: cut(order(N, rng), M),
            *ORDER_SLIPS,
            Slip(
                "last batch dropped",
                "The rows left over after the last full batch are lost. They form a shorter one.",
                cut=lambda rows, M: slices(rows, M)[: len(rows) // M],
                common=True,
            ),
            Slip(
                "empty last batch",
                "When M divides N you add an empty batch at the end, whose mean would be NaN.",
                cut=lambda rows, M: [rows[at : at + M] for at in range(0, len(rows) + 1, M)],
            ),
            Slip(
                "M batches",
                "You make M batches. M is the size of each batch, not their number.",
                cut=np.array_split,
            ),
            Slip(
                "sizes evened out",
                "The rows are spread evenly, as `np.array_split` does when given a count. Every "
                "batch but the last must have exactly M.",
                cut=lambda rows, M: np.array_split(rows, -(-len(rows) // M)),
            ),
            Slip(
                "leftovers spread over the batches",
                "The leftover rows make some batches larger than M. They should form a shorter "
                "batch of their own.",
                cut=lambda rows, M: np.array_split(rows, len(rows) // M),
            ),
            Slip(
                "leftovers joined to the last batch",
                "The leftover rows make the last batch larger than M. They should form a "
                "shorter batch of their own.",
                cut=lambda rows, M: np.split(rows, range(M, len(rows) - M + 1, M)),
            ),
            Slip(
                "batches one short",
                "Each full batch lacks one row. A slice already stops before its end index.",
                cut=lambda rows, M: [rows[at : at + M - 1] for at in range(0, len(rows), M)],
            ),
            Slip(
                "only one batch",
                "Only the first batch is returned. Is your `return` inside the loop?",
                cut=lambda rows, M: [rows[:M]],
            ),
            Mistake(
                "each batch sampled afresh",
                "Each batch is a fresh sample of M rows, so some rows repeat and others are "
                "missed. Shuffle once, and cut that one order into pieces.",
                lambda N, M, rng: [rng.choice(N, M, replace=False) for _ in range(0, N, M)],
            ),
        ),
    ),
)


def split(
    N: int,
    k: int,
    rng: Rng,
    order: Part = shuffled,
    cut: Part = np.array_split,
    pair: Part = lambda rows, held_out: (np.setdiff1d(rows, held_out), held_out),
) -> list[Any]:
    rows = order(N, rng)
    return [pair(rows, held_out) for held_out in cut(rows, k)]


kfold = Exercise(
    "kfold",
    points=3,
    hints=(
        "Shuffle the row numbers once and cut them into k parts. Each part has one turn as the "
        "validation set.",
        "`np.array_split` cuts an array into k parts whose sizes differ by at most 1. A fold "
        "trains on all the rows that it does not hold out.",
        "Split `rng.permutation(N)` into k parts. For each part, pair the other parts, joined "
        "by `np.concatenate`, with that part: training rows first.",
    ),
    cases=fold_cases,
    edges=(uses_rng(k=4),),
    judge=judge_folds,
    any_shape=True,
    mistakes=by_traits(
        fold_traits,
        *variants(
            split,
            ORDER_SLIPS[0],
            ORDER_SLIPS[2],
            Slip(
                "pair reversed",
                "Each pair has the validation rows first. The order is (train, validation).",
                pair=lambda rows, held_out: (held_out, np.setdiff1d(rows, held_out)),
            ),
            Slip(
                "validation rows also trained on",
                "The training set holds every row, so the model has seen what it is tested on. "
                "Leave the validation rows out.",
                pair=lambda rows, held_out: (rows, held_out),
            ),
            Slip(
                "positions for row numbers",
                "The training set has the right size but shares rows with the validation set. "
                "After a shuffle a row's position is not its number, and `np.delete` goes by "
                "position.",
                pair=lambda rows, held_out: (np.delete(rows, held_out), held_out),
            ),
            Slip(
                "leftover rows never validated",
                "When k does not divide N, the leftover rows are never held out. Give one each "
                "to some of the folds.",
                cut=lambda rows, k: slices(rows, len(rows) // k)[:k],
                common=True,
            ),
            Slip(
                "leftovers all in the last fold",
                "All the leftover rows land in one fold. Spread them, so that sizes differ by at "
                "most 1.",
                cut=lambda rows, k: np.split(rows, len(rows) // k * np.arange(1, k)),
                common=True,
            ),
            Slip(
                "fold size rounded up",
                "Rounding the size up leaves too few rows for the last fold. Only some folds "
                "should get an extra row.",
                cut=lambda rows, k: np.split(rows, -(-len(rows) // k) * np.arange(1, k)),
            ),
            Slip(
                "leftovers make extra folds",
                "The leftover rows form folds of their own, so there are more than k. Spread "
                "them over the k folds.",
                cut=lambda rows, k: slices(rows, len(rows) // k),
            ),
            Slip(
                "folds of size k",
                "Your folds hold k rows each. k is the number of folds.",
                cut=slices,
            ),
            Mistake(
                "shuffled for every fold",
                "Each fold comes from a new shuffle, so some rows are held out twice and others "
                "never. Shuffle once, before the loop.",
                lambda N, k, rng: [split(N, k, rng)[fold] for fold in range(k)],
            ),
            Mistake(
                "leftover rows dropped",
                "When k does not divide N, the leftover rows appear in no set at all. Give one "
                "each to some of the folds.",
                lambda N, k, rng: split(N - N % k, k, rng),
            ),
        ),
    ),
)
