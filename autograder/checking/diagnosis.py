"""Name the mistake behind a failed check, but only when every case bears the name out."""

import inspect
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from autograder.checking import patterns
from autograder.checking.calls import Outcome, Profile
from autograder.checking.exercise import Exercise, Mistake
from autograder.checking.report import code_list
from autograder.checking.trials import MAIN, Attempt
from autograder.checking.values import is_finite, same


class Diagnosis(NamedTuple):
    name: str | None
    advice: str


def diagnose(exercise: Exercise, profile: Profile, attempts: Sequence[Attempt]) -> Diagnosis:
    """The most specific explanation that fits, for attempts of which at least one failed."""
    found = _broken_call(exercise, profile, attempts) or _known_mistake(exercise, attempts)
    with np.errstate(all="ignore"):  # an output may be large enough to overflow
        for pattern in patterns.PATTERNS:
            found = found or pattern(attempts)
    if found:
        return Diagnosis(*found)
    first = next(attempt for attempt in attempts if not attempt.right)
    if first.outcome.status != "returned":
        return Diagnosis(None, "Your function stopped with an error. Start from the line below.")
    if first.aspect.name != MAIN:
        return Diagnosis(None, f"The main case is right. It goes wrong for {first.aspect.name}.")
    return Diagnosis(None, f"This is not a mistake we recognise. {exercise.where_to_look}")


def _broken_call(
    exercise: Exercise, profile: Profile, attempts: Sequence[Attempt]
) -> tuple[str, str] | None:
    """The faults that make the outputs themselves beside the point."""
    ended = {attempt.outcome.status: attempt for attempt in attempts}
    if "forbidden" in ended:
        return "calls the reference", (
            f"Your function calls `{ended['forbidden'].outcome.error}`, which does the exercise "
            "for you and so earns nothing. Write it with NumPy. You may call any earlier "
            "exercise by its plain name, without `svmkit.` in front."
        )
    if not profile.fits_signature:
        wanted = ", ".join(inspect.signature(exercise.reference).parameters)
        return "wrong signature", (
            f"The check calls `{exercise.name}({wanted})`. "
            "Give your function those parameters, in that order."
        )
    if "timeout" in ended:
        first = next(attempt for attempt in attempts if not attempt.right)
        cure = (
            "Look for a loop that never ends: does something change on every pass that brings "
            "its stopping condition closer?"
            if first.outcome.status == "timeout"
            else "It also gets the smaller example below wrong, perhaps for the same reason: "
            "start there."
        )
        return "too slow", (
            f"Your function was {ended['timeout'].outcome.error}, far longer than it should "
            f"need. {cure}"
        )
    if "crashed" in ended:
        return "crashed", (
            "Your function brought Python down. Look for a call that exits, an enormous array, "
            "or a function that calls itself without end."
        )
    if profile.reads:
        return "reads notebook variable", (
            f"Your function uses {code_list(profile.reads)} without receiving or setting it, so "
            "Python looks in the notebook. The check passes in other data: work only from the "
            "arguments."
        )
    return None


def _known_mistake(exercise: Exercise, attempts: Sequence[Attempt]) -> tuple[str, str] | None:
    # Where right answers differ, so do wrong ones: those cases count only if nothing else fails.
    telling = [a for a in attempts if a.aspect.edge is None or a.aspect.edge.unique]
    if all(attempt.right for attempt in telling):
        telling = list(attempts)
    telling.sort(key=lambda attempt: attempt.right)  # a wrong output rules most mistakes out
    for mistake in exercise.mistakes:
        if all(_shows(attempt, mistake) for attempt in telling):
            return mistake.name, mistake.advice
    return None


def _shows(attempt: Attempt, mistake: Mistake) -> bool:
    trial, outcome = attempt.trial, attempt.outcome
    value = trial.shaped(outcome.value) if outcome.status == "returned" else None
    if mistake.recognise is None or value is None or not is_finite(value):
        return _behaves_like(attempt, mistake)
    with np.errstate(all="ignore"):
        recognised = mistake.recognise(trial.case | trial.unseen, value)
    return recognised or (attempt.right and _behaves_like(attempt, mistake))


def _behaves_like(attempt: Attempt, mistake: Mistake) -> bool:
    ours, theirs = attempt.trial.outcome_of(mistake.function), attempt.outcome
    if attempt.right:
        return attempt.trial.accepts(ours) and bool(ours.changed) == bool(theirs.changed)
    return _same_outcome(ours, theirs)


def _same_outcome(ours: Outcome, theirs: Outcome) -> bool:
    if (ours.status, ours.error) != (theirs.status, theirs.error):
        return False
    return same(theirs.value, ours.value)
