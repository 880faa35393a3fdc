"""Diagnoses that serve every exercise. Each gives a name and advice, or None."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np

from autograder.checking.report import code_list
from autograder.checking.stumbles import explain
from autograder.checking.trials import INTEGERS, MAIN, Attempt
from autograder.checking.values import as_array, conform, form, is_finite, same

Attempts: TypeAlias = Sequence[Attempt]
Finding: TypeAlias = tuple[str, str] | None
_PLACES = ("first", "second", "third")


def returns_none(attempts: Attempts) -> Finding:
    if not all(a.outcome.status == "returned" and a.outcome.value is None for a in attempts):
        return None
    if attempts[0].outcome.printed:
        return "returns none", "Your function prints, but returns nothing. End it with `return`."
    return "returns none", "Your function returns nothing. Hand the result back with `return`."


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
    return "edge case", f"Your function is right except for {edge.name}. {edge.advice}{more}"


def only_two_features(attempts: Attempts) -> Finding:
    sized = [(_features(attempt), attempt.right) for attempt in _main(attempts)]
    two = [right for d, right in sized if d == 2]
    more = [right for d, right in sized if d > 2]
    if not (len(two) > 1 and all(two) and more and not any(more)):
        return None
    return "only two features", (
        "Your function is right with two features and wrong with more. "
        "Take d from the shape of the input, and use every column."
    )


def only_square(attempts: Attempts) -> Finding:
    sized = [(_sides(attempt), attempt.right) for attempt in _main(attempts)]
    square = [right for (rows, columns), right in sized if rows == columns > 1]
    oblong = [right for (rows, columns), right in sized if 1 < rows != columns > 1]
    if not (square and all(square) and oblong and not any(oblong)):
        return None
    return "only square", (
        "Your function is right only when the input's two sizes happen to be equal. "
        "Somewhere one size stands in for the other: check each `len`, `shape` and `range`."
    )


def swapped(attempts: Attempts) -> Finding:
    if not isinstance(attempts[0].trial.expected, tuple):
        return None
    size = len(attempts[0].trial.expected)
    for order in list(permutations(range(size)))[1:]:
        if _mended_by(attempts, partial(_reordered, order)):
            return "swapped return values", (
                "The values are right, but returned in the wrong order. See the docstring."
            )
    return None


def transposed(attempts: Attempts) -> Finding:
    if not _mended_by(attempts, lambda value: np.transpose(as_array(value))):  # type: ignore[arg-type]
        return None
    return "transposed", "Your result is the transpose of the right one: rows and columns swapped."


def returns_too_early(attempts: Attempts) -> Finding:
    def first_only(attempt: Attempt) -> bool:
        value, expected = attempt.outcome.value, attempt.trial.expected
        rows = isinstance(expected, np.ndarray)
        return rows and (same(value, expected[0]) or same(value, expected[:1]))

    if not all(map(first_only, attempts)):
        return None
    return "returns too early", (
        "You return the right answer for the first row only. Is `return` inside the loop?"
    )


def wrong_shape(attempts: Attempts) -> Finding:
    wrong = _wrong(attempts)
    for attempt in wrong:
        value = attempt.outcome.value
        if value is None or attempt.trial.shaped(value) is not None:
            return None
    value, expected = wrong[0].outcome.value, wrong[0].trial.expected
    subject = "Your function returns"
    if isinstance(expected, tuple) and isinstance(value, tuple) and len(value) == len(expected):
        index = next(i for i, part in enumerate(value) if conform(part, expected[i]) is None)
        subject = f"The {_PLACES[index]} value that you return is"
        value, expected = value[index], expected[index]
    array = None if isinstance(expected, tuple) else as_array(value)
    if array is None:
        cure = "The docstring says what to return."
    elif array.ndim < np.ndim(expected):
        cure = "Has a sum, mean or maximum run over an axis that should stay? See `axis=`."
    elif array.size == np.size(expected):
        cure = "An axis of length 1 still counts."
    elif array.ndim == 2 and np.ndim(expected) == 1 and array.shape[0] == array.shape[1]:
        cure = "A column of shape (N, 1) combined with shape (N,) broadcasts to (N, N)."
    else:
        cure = "Print the `.shape` of each step to see where it goes astray."
    return "wrong shape", f"{subject} {form(value)}, not {form(expected)}. {cure}"


def not_finite(attempts: Attempts) -> Finding:
    overflow = ("OverflowError", "ZeroDivisionError", "FloatingPointError")
    outcomes = [attempt.outcome for attempt in _wrong(attempts)]
    if any(is_finite(o.value) and not o.error.startswith(overflow) for o in outcomes):
        return None
    return "NaN or overflow", (
        "Your result is not a finite number. Look for a division by zero, the mean of an empty "
        "selection, the root or logarithm of a negative number, or a value that grows unchecked."
    )


def familiar_error(attempts: Attempts) -> Finding:
    return explain(_wrong(attempts)[0].outcome.error)


def off_by_a_constant(attempts: Attempts) -> Finding:
    """A flipped sign, a factor or an offset, in the whole result or in one of its parts."""
    for part, subject, ours, theirs in _numeric_parts(attempts):
        if _mended_by(attempts, partial(_adjusted, part, np.negative)):
            return "flipped sign", f"{subject} has the right size and the wrong sign."
        factor = ours @ theirs / (theirs @ theirs) if theirs.any() else 0
        if abs(factor) > 1e-6 and _mended_by(
            attempts, partial(_adjusted, part, partial(np.multiply, 1 / factor))
        ):
            return "constant factor", (
                f"{subject} is always {factor:.4g} times the right one. "
                "Compare the constants in your code with the formula's."
            )
        offset = np.mean(ours - theirs)
        if _mended_by(attempts, partial(_adjusted, part, partial(np.add, -offset))):
            return "constant offset", (
                f"{subject} is always {abs(offset):.4g} too {'high' if offset > 0 else 'low'}. "
                "Look for a constant term that is missing or extra."
            )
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
    pairs = [(a.trial.shaped(a.outcome.value), a.trial.expected) for a in _main(attempts)]
    if not all(isinstance(ours, tuple) and isinstance(theirs, tuple) for ours, theirs in pairs):
        return None
    wrong = [
        place
        for index, place in enumerate(_PLACES[: len(pairs[0][1])])
        if not all(same(ours[index], theirs[index]) for ours, theirs in pairs)
    ]
    if len(wrong) != 1:
        return None
    return "one part wrong", (
        f"Only the {wrong[0]} value that you return is wrong. Follow that one on this example."
    )


PATTERNS: tuple[Callable[[Attempts], Finding], ...] = (
    returns_none,
    changes_argument,
    integer_truncation,
    edge_case,
    swapped,
    transposed,
    only_two_features,
    only_square,
    returns_too_early,
    wrong_shape,
    not_finite,
    off_by_a_constant,
    familiar_error,
    works_on_a_changed_argument,
    one_part_wrong,
)


def _wrong(attempts: Attempts) -> list[Attempt]:
    return [attempt for attempt in attempts if not attempt.right]


def _changed(attempts: Attempts) -> list[str]:
    return sorted({name for attempt in attempts for name in attempt.outcome.changed})


def _main(attempts: Attempts) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.aspect.name == MAIN]


def _features(attempt: Attempt) -> int:
    case = attempt.trial.case
    return next((case[key].shape[-1] for key in ("X", "X_train", "A", "w", "n") if key in case), 0)


def _sides(attempt: Attempt) -> tuple[int, int]:
    case = attempt.trial.case
    if "A" in case:
        return len(case["A"]), len(case["B"])
    return next((case[key].shape for key in ("X", "X_train", "K_new") if key in case), (0, 0))


def _mended_by(attempts: Attempts, mend: Callable[[Any], Any]) -> bool:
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


def _adjusted(part: int | slice | None, change: Callable[[Any], Any], value: Any) -> Any:
    if part is None:
        return change(np.asarray(value, dtype=float))
    chosen = range(len(value))[part] if isinstance(part, slice) else [part]
    return tuple(_adjusted(None, change, v) if i in chosen else v for i, v in enumerate(value))


def _numeric_parts(
    attempts: Attempts,
) -> Iterator[tuple[int | slice | None, str, np.ndarray, np.ndarray]]:
    """Each part of the output, with the student's and the reference's numbers over all cases."""
    expected = attempts[0].trial.expected
    if attempts[0].trial.exercise.any_shape or isinstance(expected, bool):
        return
    pairs = [(a.trial.shaped(a.outcome.value), a.trial.expected) for a in _main(attempts)]
    if any(ours is None or not is_finite(ours) for ours, _ in pairs):
        return
    parts: dict[str, int | slice | None] = {"Your result": None}
    if isinstance(expected, tuple):
        places = zip(_PLACES, range(len(expected)), strict=False)
        parts = {f"The {place} value you return": index for place, index in places}
        parts["Your result"] = slice(None)
    for subject, part in parts.items():
        ours, theirs = (
            np.concatenate([_flat(value if part is None else value[part]) for value in side])
            for side in zip(*pairs, strict=True)
        )
        yield part, subject, ours, theirs


def _flat(value: Any) -> np.ndarray:
    parts = value if isinstance(value, tuple) else (value,)
    return np.concatenate([np.ravel(part) for part in parts]).astype(float)
