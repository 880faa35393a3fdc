"""Name the mistake behind a failed check, but only when every case bears the name out."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, combinations
from typing import Any

import numpy as np

from autograder.checking import patterns, relations
from autograder.checking.calls import Outcome, Profile
from autograder.checking.patterns import Attempts, Finding, main_attempts, place
from autograder.checking.report import code_list
from autograder.checking.trials import MAIN, Attempt, Trial, argument, judged
from autograder.checking.undeclared import general_mistakes
from autograder.checking.values import as_array, entries, is_finite, plain, same
from autograder.declare import Exercise, Mistake
from autograder.declare.source import Edited
from svmkit.timer import for_a_while
from svmkit.tolerance import allowed_error

COMMON = 6
GUESS_SECONDS = 1  # of a reference that loops, many slips use up all their steps


@dataclass(frozen=True)
class Diagnosis:
    name: str | None
    advice: str
    example: Attempt | None = field(default=None, compare=False)


def diagnose(exercise: Exercise, profile: Profile, attempts: Sequence[Attempt]) -> Diagnosis:
    """The most specific explanation that fits, for attempts of which at least one failed."""
    with np.errstate(all="ignore"):  # an output may be large enough to overflow
        found = _broken_call(exercise, profile, attempts) or _first_of(_EXACT + _CLUES, attempts)
    if found:
        return Diagnosis(*found)
    first = next(attempt for attempt in attempts if not attempt.right)
    if first.outcome.status != "returned":
        return Diagnosis(None, "Your function stopped with an error. Start from the line below.")
    if first.aspect.name != MAIN:
        return Diagnosis(None, f"The main case is right. It goes wrong for {first.aspect.name}.")
    return Diagnosis(None, f"This is not a mistake we recognise. {exercise.where_to_look}")


def _first_of(finders: Iterable[Callable[[Attempts], Finding]], attempts: Attempts) -> Finding:
    return next(filter(None, (find(attempts) for find in finders)), None)


def _broken_call(exercise: Exercise, profile: Profile, attempts: Attempts) -> Finding:
    """The faults that make the outputs themselves beside the point."""
    ended = {attempt.outcome.status: attempt for attempt in attempts}
    if "forbidden" in ended:
        allowed = "each imported building block" if exercise.may_call else "any earlier exercise"
        return "calls the reference", (
            f"Your function calls `{ended['forbidden'].outcome.error}`, which does the exercise "
            f"for you and so earns nothing. Write it with NumPy. You may call {allowed} "
            "by its plain name, without `svmkit.` in front."
        )
    if not profile.fits_signature:
        wanted = ", ".join(exercise.parameters)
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
        if first.outcome.status == "timeout" and (edge := first.aspect.edge):
            cure = f"The main case is right, but it never ends for {edge.name}. {edge.advice}"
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


def _known_mistake(attempts: Attempts) -> Finding:
    """One that behaves like the answer on the main case or, where that is right, on an edge.

    Answers with the same mistake may differ at an edge, so the other edges only break ties.
    """
    ordered = sorted(attempts, key=lambda attempt: attempt.right)  # a wrong one rules out most
    main = main_attempts(ordered)
    failed = dict.fromkeys(a.aspect for a in ordered if not a.right)
    if not failed:
        groups = [ordered]
    elif not main[0].right:
        groups = [main]
    else:
        groups = [
            [a for a in ordered if a.aspect is edge or a.aspect not in failed] for edge in failed
        ]
    best, fewest = None, len(attempts)
    for mistake in attempts[0].trial.exercise.wrong_answers:
        if shown := next((g for g in groups if all(_shows(a, mistake) for a in g)), None):
            unlike = sum(not _shows(a, mistake) for a in attempts if a.aspect.edge)
            if unlike < fewest:
                best, fewest = (mistake.name, mistake.advice, shown[0]), unlike
            if not unlike:
                break
    return best


def _shows(attempt: Attempt, mistake: Mistake) -> bool:
    trial, outcome = attempt.trial, attempt.outcome
    value = trial.shaped(outcome.value) if outcome.status == "returned" else None
    if mistake.recognise is None or value is None or not is_finite(value):
        return _behaves_like(attempt, mistake)
    recognised = mistake.recognise(trial.given, value)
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


def _several_mistakes(attempts: Attempts) -> Finding:
    found = _first_alike(attempts, combined(attempts[0].trial.exercise))
    return found and (_general_slip(attempts) or found)  # two can add up to one plain slip


def _behind_the_shape(attempts: Attempts) -> Finding:
    """A fault in the form of what is returned, and the mistake that it would hide."""
    main = main_attempts(attempts)
    if not (outer := patterns.wrong_shape(attempts)) or not main[0].trial.is_numeric:
        return outer
    for forms in zip(*(_reshaped(a.outcome.value, a.trial.expected) for a in main), strict=True):
        outcomes = [replace(a.outcome, value=form) for a, form in zip(main, forms, strict=True)]
        inner = judged(main[0].aspect, outcomes)
        if all(a.trial.shaped(a.outcome.value) is not None for a in inner):
            if all(a.right for a in inner):
                break
            if found := _first_of([*_EXACT, _mistake_in_one_value, _general_slip], inner):
                return (
                    f"{outer[0]} + {found[0]}",
                    f"Two things are off. (1) {outer[1]} (2) {found[1]}",
                )
    return outer


def _reshaped(value: Any, expected: Any) -> list[Any]:
    """What the output may have been meant to be. Some of these are None."""
    array, several = as_array(value), isinstance(value, tuple) and value
    if not isinstance(expected, tuple):
        fits = array is not None and array.size == np.size(expected)
        flat = array.reshape(np.shape(expected)) if array is not None and fits else None
        return [flat, getattr(array, "T", None), value[0] if several else None]
    parts = value if several else (value, *expected[1:])
    fitted = tuple(_reshaped(*pair)[0] for pair in zip(parts, expected, strict=False))
    return [fitted, parts[::-1], None]


def combined(exercise: Exercise) -> Iterator[Mistake]:
    """Any two of its edits, or three of which two are among the first few, the commonest."""
    edited = [mistake for mistake in exercise.wrong_answers if mistake.edit]
    triples = (
        (one, other, third)
        for (_, one), (place, other) in combinations(enumerate(edited[:COMMON]), 2)
        for third in edited[place + 1 :]
    )
    groups = chain(combinations(edited, 2), triples)
    made = (_together(exercise, g) for g in groups if len({each.name for each in g}) == len(g))
    return chain(made, exercise.guesses.get("combined", ()))


@lru_cache(maxsize=20_000)
def _together(exercise: Exercise, group: tuple[Mistake, ...]) -> Mistake:
    count = "Two" if len(group) == 2 else "Three"
    advice = " ".join(f"({number}) {each.advice}" for number, each in enumerate(group, 1))
    return Mistake(
        " + ".join(each.name for each in group),
        f"{count} things are off. {advice}",
        Edited(exercise.reference, [edit for each in group for edit in each.edits]),
    )


def _mistake_in_one_value(attempts: Attempts) -> Finding:
    """Of several returned values, each wrong one is that of some known mistake."""
    main, exercise = main_attempts(attempts), attempts[0].trial.exercise
    values = [attempt.trial.shaped(attempt.outcome.value) for attempt in main]
    if not all(a.trial.is_numeric for a in main) or not all(isinstance(v, tuple) for v in values):
        return None

    def agree(function: Callable[..., object], index: int) -> bool:
        return all(
            (ours := attempt.trial.shaped(attempt.trial.outcome_of(function).value)) is not None
            and same(value[index], ours[index])
            for attempt, value in zip(main, values, strict=True)
        )

    found = {
        index: next((each for each in exercise.wrong_answers if agree(each.function, index)), None)
        for index in range(len(values[0]))
        if not agree(exercise.reference, index)
    }
    known = {index: mistake for index, mistake in found.items() if mistake}
    if not known or len(known) < len(found):
        return None
    return " + ".join(dict.fromkeys(mistake.name for mistake in known.values())), " ".join(
        f"The {place(index)} value that you return is what this mistake gives: “{mistake.advice}”"
        for index, mistake in known.items()
    )


def _general_slip(attempts: Attempts) -> Finding:
    guesses = general_mistakes(attempts[0].trial.exercise)
    return _first_alike(attempts, for_a_while(guesses, GUESS_SECONDS))


def has_one_answer(exercise: Exercise) -> bool:
    """Whether outputs on the main case can be compared as they are."""
    return not any(mistake.recognise for mistake in exercise.wrong_answers)


def _first_alike(attempts: Attempts, suspects: Iterable[Mistake]) -> Finding:
    """The first of many guesses that gives the student's very output on every main case."""
    main = main_attempts(attempts)
    wrong = [a for a in main if not a.right and a.outcome.value is not None]
    wrong = [attempt for attempt in wrong if is_finite(attempt.outcome.value)]
    if not wrong or not has_one_answer(attempts[0].trial.exercise):
        return None
    probe = wrong[len(wrong) // 2]
    numbers = entries(probe.outcome.value)
    total, leeway = numbers.sum(), 2 * allowed_error(numbers).sum()
    with warnings.catch_warnings(action="ignore"):
        for suspect in suspects:
            is_near = abs(_total(probe.trial, suspect.function) - total) <= leeway
            if is_near and all(_behaves_like(a, suspect) for a in (probe, *main)):
                return suspect.name, suspect.advice
    return None


@lru_cache(maxsize=50_000)
def _total(trial: Trial, function: Callable[..., Any]) -> float:
    """The sum of its output, which rules out nearly every guess, for a whole class."""
    try:
        output = trial.exercise.applied(function)(*map(argument, trial.case.values()))
        return float(entries(plain(output)).sum())
    except Exception:
        return np.nan


# These account for every output. The more particular come first.
_EXACT = (
    _known_mistake,
    patterns.changes_argument,
    patterns.integer_truncation,
    patterns.edge_case,
    patterns.swapped,
    patterns.transposed,
    patterns.only_two_features,
    patterns.only_square,
    patterns.returns_too_early,
    patterns.constant,
    relations.off_by_a_constant,
    _several_mistakes,
    patterns.returns_none,
    patterns.works_on_a_changed_argument,
)
# These say less, or only point the way.
_CLUES = (
    _behind_the_shape,
    patterns.not_finite,
    patterns.familiar_error,
    _mistake_in_one_value,
    relations.off_by_a_quantity,
    relations.some_entries_wrong,
    relations.one_step_off,
    patterns.symptom,
    _general_slip,
    patterns.one_part_wrong,
)
