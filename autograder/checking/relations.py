"""Diagnoses of an output that is a simple function of the right one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from autograder.checking.patterns import Attempts, Finding, main_attempts, mended_by, place
from autograder.checking.values import entries, is_finite, same

# What may have been done to the right result, the mistake's name, and how the advice goes on.
_STEPS: tuple[tuple[Callable[[Any], Any], str, str], ...] = (
    (np.abs, "sign lost", "is the absolute value of the right one. Keep the sign."),
    (np.sign, "only the sign", "is only ever -1, 0 or 1. See where its size is lost."),
    (partial(np.maximum, 0), "clipped at 0", "is 0 where the right one is negative."),
    (np.square, "squared", "is the square of the right one. Look for a missing root."),
    (np.sqrt, "square root taken", "is the square root of the right one."),
    (np.reciprocal, "upside down", "is 1 over the right one. Turn the fraction over."),
    (np.log, "logarithm of the result", "is the logarithm of the right one. Is `np.exp` missing?"),
    (np.exp, "exponential of the result", "is exp of the right one. Is `np.log` missing?"),
    (partial(np.subtract, 1), "complement", "is 1 minus the right one."),
    (np.trunc, "cut to integers", "has lost its fractions. Look for `int` or an integer array."),
    (np.floor, "rounded down", "is rounded down. `//` does that, where `/` does not."),
    *(
        (partial(np.round, decimals=places), "rounded", "is rounded. Return it as it is.")
        for places in range(5)
    ),
    (np.flip, "reversed", "has the right entries in reverse order."),
    (np.sort, "sorted", "has the right entries, but sorted. Keep the order of the input."),
    (np.cumsum, "running total", "is a running total of the right one. Start each entry afresh."),
)


class Portion(NamedTuple):
    """The whole output or one of several returned values, over the main cases."""

    part: int | slice | None
    subject: str
    ours: list[np.ndarray]
    theirs: list[np.ndarray]

    def is_right_after(self, step: Callable[..., Any], *operands: list[float]) -> bool:
        """Whether it turns the reference's numbers into the student's. Operands go by case."""
        return all(map(same, self.ours, map(step, self.theirs, *operands)))


def off_by_a_constant(attempts: Attempts) -> Finding:
    """A flipped sign, a factor or an offset, in the whole result or in one of its parts."""
    for part, subject, *sides in _portions(attempts):
        ours, theirs = map(np.concatenate, sides)
        if mended_by(attempts, partial(_adjusted, part, np.negative)):
            return "flipped sign", f"{subject} has the right size and the wrong sign."
        factor = ours @ theirs / (theirs @ theirs) if theirs.any() else 0
        if abs(factor) > 1e-6 and mended_by(
            attempts, partial(_adjusted, part, partial(np.multiply, 1 / factor))
        ):
            return "constant factor", (
                f"{subject} is always {factor:.4g} times the right one. "
                "Compare the constants in your code with the formula's."
            )
        offset = np.mean(ours - theirs)
        if mended_by(attempts, partial(_adjusted, part, partial(np.add, -offset))):
            return "constant offset", (
                f"{subject} is always {abs(offset):.4g} too {'high' if offset > 0 else 'low'}. "
                "Look for a constant term that is missing or extra."
            )
    return None


def off_by_a_quantity(attempts: Attempts) -> Finding:
    """A factor or a term that is one of the arguments, or the size of one."""
    quantities = [dict(_quantities(attempt.trial.case)) for attempt in main_attempts(attempts)]
    for portion in _wrong_portions(attempts):
        for label in (label for label in quantities[0] if all(label in q for q in quantities)):
            for operation, name, words in (
                (np.multiply, "extra factor", "multiplied by"),
                (np.divide, "missing factor", "divided by"),
                (np.add, "extra term", "plus"),
                (np.subtract, "missing term", "minus"),
            ):
                if portion.is_right_after(operation, [each[label] for each in quantities]):
                    return name, (
                        f"{portion.subject} is always the right one {words} {label}. "
                        "Find where that enters your code, and compare with the formula."
                    )
    return None


def one_step_off(attempts: Attempts) -> Finding:
    for portion in _wrong_portions(attempts):
        for step, name, words in _STEPS:
            if portion.is_right_after(step):
                return name, f"{portion.subject} {words}"
    return None


def some_entries_wrong(attempts: Attempts) -> Finding:
    """Which entries are at fault, when that is the same on every case."""
    for portion in _wrong_portions(attempts):
        if isinstance(portion.part, slice):  # several values in a row have no first or last entry
            continue
        pairs = [p for p in zip(portion.ours, portion.theirs, strict=True) if p[0].size > 2]
        if len(pairs) < 2 or all(same(*pair) for pair in pairs):
            continue
        recurs = sum(not same(*pair) for pair in pairs) > 1  # once, any entry may be the last
        for kept, end in ((slice(1, None), "first"), (slice(-1), "last")):
            if recurs and all(same(ours[kept], theirs[kept]) for ours, theirs in pairs):
                return f"{end} entry wrong", (
                    f"{portion.subject} is right but for its {end} entry. Check where your loop "
                    "starts and stops: `range(n)` runs from 0 to n − 1."
                )
        if all(np.ptp(ours) == 0 for ours, _ in pairs):
            return "one value for all", (
                f"{portion.subject} has the same number in every entry. Look for a sum, a test or "
                "an `@` that takes in all the rows at once, or an index that never changes."
            )
    return None


def _quantities(case: dict[str, Any]) -> Iterator[tuple[str, float]]:
    for name, value in case.items():
        if isinstance(value, int | float):
            yield f"`{name}`", value
        elif isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "biuf":
            yield f"the number of entries of `{name}`", len(value)
            yield f"the norm of `{name}`", float(np.linalg.norm(value))
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            yield f"the number of rows of `{name}`", len(value)
            yield f"the number of columns of `{name}`", value.shape[1]


def _adjusted(part: int | slice | None, change: Callable[[Any], Any], value: Any) -> Any:
    if part is None:
        return change(np.asarray(value, dtype=float))
    chosen = range(len(value))[part] if isinstance(part, slice) else [part]
    return tuple(_adjusted(None, change, v) if i in chosen else v for i, v in enumerate(value))


def _portions(attempts: Attempts) -> Iterator[Portion]:
    expected = attempts[0].trial.expected
    if not all(attempt.trial.is_numeric for attempt in attempts) or isinstance(expected, bool):
        return
    pairs = [(a.trial.shaped(a.outcome.value), a.trial.expected) for a in main_attempts(attempts)]
    if any(ours is None or not is_finite(ours) for ours, _ in pairs):
        return
    parts: dict[str, int | slice | None] = {"Your result": None}
    if isinstance(expected, tuple):
        parts = {f"The {place(index)} value you return": index for index in range(len(expected))}
        parts["Your result"] = slice(None)
    for subject, part in parts.items():
        ours, theirs = (
            [entries(value if part is None else value[part]) for value in side]
            for side in zip(*pairs, strict=True)
        )
        yield Portion(part, subject, ours, theirs)


def _wrong_portions(attempts: Attempts) -> Iterator[Portion]:
    return (p for p in _portions(attempts) if not all(map(same, p.ours, p.theirs)))
