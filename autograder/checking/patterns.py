"""Diagnoses that serve every exercise. Each gives a name and advice, or None."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np

from autograder.checking.report import code_list
from autograder.checking.stumbles import explain
from autograder.checking.trials import INTEGERS, MAIN, Attempt
from autograder.checking.values import as_array, conform, form, is_finite, same

Attempts: TypeAlias = Sequence[Attempt]
Finding: TypeAlias = tuple[str, str] | tuple[str, str, Attempt] | None
"""A name and advice, and the example to show if it is not the first that failed."""


def returns_none(attempts: Attempts) -> Finding:
    outcome = _wrong(attempts)[0].outcome
    if outcome.status != "returned" or outcome.value is not None:
        return None
    advice = "Your function returns nothing. Hand the result back with `return`."
    if any(a.outcome.status != "returned" or a.outcome.value is not None for a in attempts):
        advice = "On this example your function returns nothing. Every path needs a `return`."
    elif outcome.printed:
        advice = "Your function prints, but returns nothing. End it with `return`."
    return "returns none", advice


def changes_argument(attempts: Attempts) -> Finding:
    changed = _changed(attempts)
    if not changed or _wrong(attempts):
        return None
    return "changes argument", (
        f"The result is right, but your function alters the caller's {code_list(changed)}. "
        "`+=`, `*=` and assigning to an element all write into the array: work on a copy."
    )


def integer_truncation(attempts: Attempts) -> Finding:
    if {attempt.aspect.name for attempt in _wrong(attempts)} != {INTEGERS}:
        return None
    if changed := _changed(attempts):
        return "changes argument", (
            f"Your function alters the caller's {code_list(changed)}, which also goes wrong for an "
            "integer array. `*=` and `/=` write into the array: make a new one, as in `x = x / 2`."
        )
    return "integer truncation", (
        "Your function is right on floats but not on the same numbers stored as integers. An "
        "array made from an integer array (`zeros_like`, `copy`) cannot hold fractions."
    )


def edge_case(attempts: Attempts) -> Finding:
    wrong = _wrong(attempts)
    if not wrong or (edge := wrong[0].aspect.edge) is None:
        return None
    others = {attempt.aspect.name for attempt in wrong} - {edge.name}
    more = f" It also goes wrong for {' and '.join(sorted(others))}." if others else ""
    more += f" It also alters the caller's {code_list(c)}." if (c := _changed(attempts)) else ""
    return "edge case", f"Your function is right except for {edge.name}. {edge.advice}{more}"


def only_two_features(attempts: Attempts) -> Finding:
    sized = [(_shapes(attempt), attempt.right) for attempt in main_attempts(attempts)]
    two = [right for shapes, right in sized if shapes and shapes[0][-1] == 2]
    more = [right for shapes, right in sized if shapes and shapes[0][-1] > 2]
    if not (len(two) > 1 and all(two) and more and not any(more)):
        return None
    return "only two features", (
        "Your function is right with two features and wrong with any other number. "
        "Take d from the shape of the input, and use every column."
    )


def only_square(attempts: Attempts) -> Finding:
    main = main_attempts(attempts)
    matrices = [[shape for shape in _shapes(attempt) if len(shape) == 2] for attempt in main]
    rows_and_columns = [shapes[0] for shapes in matrices if shapes]
    rows_of_two = [(shapes[0][0], shapes[1][0]) for shapes in matrices if len(shapes) > 1]
    for sides in (rows_and_columns, rows_of_two):
        sized = list(zip(sides, main, strict=False))
        square = [attempt.right for (one, other), attempt in sized if one == other > 1]
        oblong = [attempt.right for (one, other), attempt in sized if 1 < one != other > 1]
        if square and all(square) and oblong and not any(oblong):
            return "only square", (
                "Your function is right only when the input's two sizes happen to be equal. "
                "Somewhere one size stands in for the other: check each `len`, `shape` and `range`."
            )
    return None


def constant(attempts: Attempts) -> Finding:
    first, *others = (attempt.outcome.value for attempt in main_attempts(attempts))
    if first is None or len(others) < 2 or not is_finite(first):
        return None
    if not all(same(value, first) for value in others):
        return None
    return "always the same", (
        "Your function returns the same thing whatever it is given. Is the value that you work "
        "out the one that you return, and can each of your tests come out either way?"
    )


def swapped(attempts: Attempts) -> Finding:
    expected = attempts[0].trial.expected
    if not isinstance(expected, tuple) or len(expected) > 5:
        return None
    for order in list(permutations(range(len(expected))))[1:]:
        if mended_by(attempts, partial(_reordered, order)):
            return "swapped return values", (
                "The values are right, but returned in the wrong order. See the docstring."
            )
    return None


def transposed(attempts: Attempts) -> Finding:
    if not mended_by(attempts, lambda value: np.transpose(as_array(value))):  # type: ignore[arg-type]
        return None
    return "transposed", "Your result is the transpose of the right one: rows and columns swapped."


def returns_too_early(attempts: Attempts) -> Finding:
    def first_only(attempt: Attempt) -> bool:
        value, expected = attempt.outcome.value, attempt.trial.expected
        rows = isinstance(expected, np.ndarray) and expected.size > 0
        return rows and (same(value, expected[0]) or same(value, expected[:1]))

    if not all(map(first_only, attempts)):
        return None
    return "returns too early", (
        "You return the right answer for the first row only. Is `return` inside the loop?"
    )


def wrong_shape(attempts: Attempts) -> Finding:
    first = _wrong(attempts)[0]
    value, expected = first.outcome.value, first.trial.expected
    if value is None or first.trial.shaped(value) is not None:
        return None
    subject = "Your function returns"
    if isinstance(expected, tuple) and isinstance(value, tuple) and len(value) == len(expected):
        index = next(i for i, part in enumerate(value) if conform(part, expected[i]) is None)
        subject = f"The {place(index)} value that you return is"
        value, expected = value[index], expected[index]
    array = None if isinstance(expected, tuple) else as_array(value)
    if array is None:
        cure = "The docstring says what to return."
    elif array.ndim < np.ndim(expected):
        cure = "Has a sum, mean or maximum run over an axis that should stay? See `axis=`."
    elif array.size == np.size(expected):
        cure = "The order of the axes counts, and so does an axis of length 1."
    elif array.ndim == 2 and np.ndim(expected) == 1 and array.shape[0] == array.shape[1]:
        cure = "Print each step's shape. (N, 1) combined with (N,) broadcasts to (N, N)."
    else:
        cure = "Print the `.shape` of each step to see where it goes astray."
    return "wrong shape", f"{subject} {form(value)}, not {form(expected)}. {cure}"


def not_finite(attempts: Attempts) -> Finding:
    overflow = ("OverflowError", "ZeroDivisionError", "FloatingPointError")
    outcome = _wrong(attempts)[0].outcome
    if is_finite(outcome.value) and not outcome.error.startswith(overflow):
        return None
    return "NaN or overflow", (
        "Your result is not a finite number. Look for a division by zero, the mean of an empty "
        "selection, the root or logarithm of a negative number, or a value that grows unchecked."
    )


def familiar_error(attempts: Attempts) -> Finding:
    for attempt in _wrong(attempts)[0], *main_attempts(attempts):
        if found := explain(attempt.outcome):
            return *found, attempt
    return None


def symptom(attempts: Attempts) -> Finding:
    """A property that the exercise says every right answer has, and this one lacks."""
    for each in attempts[0].trial.exercise.mistakes:
        if each.recognise and not (each.function or each.edit):
            for attempt in _wrong(main_attempts(attempts)):
                value = attempt.trial.shaped(attempt.outcome.value)
                usable = value is not None and is_finite(value)
                if usable and each.recognise(attempt.trial.given, value):
                    return each.name, each.advice, attempt
    return None


def works_on_a_changed_argument(attempts: Attempts) -> Finding:
    if not (changed := _changed(attempts)):
        return None
    return "changes argument", (
        f"Your function alters the caller's {code_list(changed)}, and may then be working with "
        "the altered values. After `g = w`, both names are one array: start from a copy."
    )


def one_part_wrong(attempts: Attempts) -> Finding:
    """Of several returned values, which is at fault."""
    pairs = [(a.trial.shaped(a.outcome.value), a.trial.expected) for a in main_attempts(attempts)]
    if not all(isinstance(ours, tuple) and isinstance(theirs, tuple) for ours, theirs in pairs):
        return None
    wrong = [
        place(index)
        for index in range(len(pairs[0][1]))
        if not all(same(ours[index], theirs[index]) for ours, theirs in pairs)
    ]
    if len(wrong) != 1:
        return None
    return "one part wrong", (
        f"Only the {wrong[0]} value that you return is wrong. Follow that one on this example."
    )


def _wrong(attempts: Attempts) -> list[Attempt]:
    return [attempt for attempt in attempts if not attempt.right]


def _changed(attempts: Attempts) -> list[str]:
    return sorted({name for attempt in attempts for name in attempt.outcome.changed})


def main_attempts(attempts: Attempts) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.aspect.name == MAIN]


def place(index: int) -> str:
    return ("first", "second", "third")[index] if index < 3 else f"{index + 1}th"


def _shapes(attempt: Attempt) -> list[tuple[int, ...]]:
    """The shapes of a case's arrays, those with the most axes first."""
    arrays = [value for value in attempt.trial.case.values() if isinstance(value, np.ndarray)]
    return sorted((array.shape for array in arrays if array.ndim), key=len, reverse=True)


def mended_by(attempts: Attempts, mend: Callable[[Any], Any]) -> bool:
    """Whether one change to the output makes it right on every case."""
    try:
        return all(
            attempt.outcome.value is not None
            and attempt.trial.complaint(mend(attempt.outcome.value)) is None
            for attempt in attempts
        )
    except (TypeError, ValueError, IndexError):  # the output has no such part
        return False


def _reordered(order: tuple[int, ...], value: Any) -> Any:
    return tuple(value[index] for index in order) if len(value) == len(order) else None
