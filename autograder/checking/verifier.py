"""Try out declarations: the reference passes, a stub fails, and each mistake is named as itself."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from autograder.checking.calls import Profile
from autograder.checking.diagnosis import diagnose
from autograder.checking.frozen import freeze
from autograder.checking.packing import pack
from autograder.checking.portable import NotPortable, pack_arguments
from autograder.checking.quiet import quiet
from autograder.checking.trials import (
    VISIBLE_SEED,
    Aspect,
    Attempt,
    Trial,
    argument,
    aspects,
    judged,
    stored,
)
from autograder.checking.values import MAX_ENTRIES, is_finite, plain, same, show_case
from autograder.declare import Cases, Catalogue, Exercise, Mistake
from autograder.declare.loading import Fault, FaultyExercises, line_of
from autograder.declare.source import BadEdit, Edited
from svmkit.timer import OutOfTime, within
from svmkit.tolerance import ABSOLUTE_TOLERANCE

T = TypeVar("T")
MAX_CASES = 200
_PLAIN = "numbers, text, arrays, and lists and tuples of those"


def verify(
    catalogue: Catalogue, names: Iterable[str] | None = None, seeds: Iterable[int] = range(20)
) -> list[Fault]:
    """The faults of these exercises, or of all. Each is given once, for the first seed with it."""
    faults: list[Fault] = []
    seeds = list(seeds)
    for name in catalogue if names is None else names:
        exercise = catalogue[name]
        unsound: dict[Mistake, Fault] = {}
        try:
            for seed in seeds:
                # Where many outputs are right, a wrong answer can be lucky on a seed. It must
                # pass the visible one too, which is all that an instructor's students can try.
                strict = seed == VISIBLE_SEED or not (exercise.judge and name in catalogue.own)
                drawn = try_out(exercise, seed, strict)
                if exercise.picture and seed == VISIBLE_SEED:
                    _attempt(exercise, exercise.picture, seed, _check_pictures, exercise, drawn)
                for mistake in exercise.wrong_answers if strict else ():
                    judging = (mistake.recognise, seed, _misjudged, exercise, drawn, mistake)
                    if mistake not in unsound and (why := _attempt(exercise, *judging)):
                        message = f"On seed {seed}, the mistake “{mistake.name}” {why}"
                        unsound[mistake] = Fault.at(exercise, mistake.function, message)
            if name in catalogue.own:
                freeze(exercise)
        except FaultyExercises as error:
            faults += error.faults
        faults += unsound.values()
    return faults


def try_out(exercise: Exercise, seed: int, strict: bool = True) -> tuple[Aspect, ...]:
    """The cases of one seed, if they can judge an answer. Otherwise raises `FaultyExercises`."""
    edges = (edge.cases for edge in exercise.edges)
    for cases in filter(None, (exercise.cases, exercise.hidden, *edges)):
        _attempt(exercise, cases, seed, _check_cases, exercise, cases, seed)
    drawn = _attempt(exercise, exercise.cases, seed, aspects, exercise, seed)
    _attempt(exercise, exercise.reference, seed, _check_reference, drawn)
    if not strict:
        return drawn
    _attempt(exercise, exercise.cases, seed, _check_stub, drawn[0].trials)
    for mistake in exercise.wrong_answers:
        _attempt(exercise, mistake.function, seed, _run_mistake, drawn, mistake)
    return drawn


def fooled_by_copying(exercise: Exercise, seeds: Iterable[int]) -> int:
    """On how many of these seeds the visible outputs, and the commonest of them, are enough."""

    def trials(seed: int) -> list[Trial]:
        with quiet():
            found = [trial for aspect in aspects(exercise, seed) for trial in aspect.trials]
            return [trial for trial in found if trial.expected is not None]

    def key(value: Any) -> str:
        return repr(pack_arguments(value))

    known = {key([*trial.case.values()]): trial.expected for trial in trials(VISIBLE_SEED)}
    counts = Counter(map(key, known.values()))
    guess = max(known.values(), key=lambda value: counts[key(value)])
    return sum(
        all(t.complaint(known.get(key([*t.case.values()]), guess)) is None for t in trials(seed))
        for seed in seeds
    )


class _Unfit(Exception):
    """What to change in the function that is being tried."""


def _attempt(
    exercise: Exercise, blamed: object, seed: int, step: Callable[..., T], *arguments: Any
) -> T:
    """`step(*arguments)`, with whatever goes wrong laid at the line of the function `blamed`."""
    seconds, line = 3 * exercise.seconds, None
    try:
        with quiet():
            return within(seconds, np.errstate(all="ignore")(lambda: step(*arguments)))
    except (_Unfit, NotPortable) as error:
        message = str(error)
    except OutOfTime:
        message = f"This function was stopped after {seconds:g} s. Look for an endless loop."
    except (Exception, SystemExit) as error:
        line = line_of(error, exercise.place[0])
        message = f"This raises {type(error).__name__}: {error}. Mend it, or the case that it gets."
    fault = Fault.at(exercise, blamed, f"On seed {seed}: {message}" if seed else message)
    raise FaultyExercises([fault._replace(line=line or fault.line)])


def _check_cases(exercise: Exercise, cases: Cases, seed: int) -> None:
    names = exercise.parameters

    def fits(case: object) -> bool:
        if not isinstance(case, dict):
            return False
        missing, stray = set(names) - case.keys(), case.keys() - set(names)
        misspelt = missing and stray and not exercise.judge
        return missing <= exercise.defaults.keys() and not misspelt

    def draw() -> list[Any]:
        found = cases(np.random.default_rng(seed))
        drawn = list(islice(found, MAX_CASES + 1)) if isinstance(found, Iterable) else []
        if not 0 < len(drawn) <= MAX_CASES or not all(map(fits, drawn)):
            form = ", ".join(f'"{name}": …' for name in names)
            raise _Unfit(
                f"This function must yield from 1 to {MAX_CASES} cases, each a dict of arguments. "
                f"The exercise takes ({', '.join(names)}), so write `yield {{{form}}}`."
            )
        return [_packed(name, (exercise.defaults | case)[name]) for case in drawn for name in names]

    if draw() != draw():
        raise _Unfit("The same seed gave other cases. Draw from `rng` only, not from `np.random`.")


def _packed(name: str, value: Any) -> Any:
    try:
        return pack_arguments(stored(value))
    except TypeError as error:
        raise _Unfit(f"A case's `{name}` holds a {error}. Pass functions, or {_PLAIN}.") from None


def _check_reference(drawn: Sequence[Aspect]) -> None:
    reference = drawn[0].trials[0].exercise.reference
    for trial in (trial for aspect in drawn for trial in aspect.trials):
        exercise, given = trial.exercise, show_case(trial.case)
        # Not in a trial, for the traceback.
        value = exercise.applied(reference)(*map(argument, trial.case.values()))
        if value is None:
            raise _Unfit(f"The reference returns nothing for {given}. Return {_PLAIN}.")
        try:
            pack(value)
        except TypeError as error:
            raise _Unfit(f"The reference returns a {error}. Return only {_PLAIN}.") from None
        if not same(plain(value), value):
            raise _Unfit(
                f"The reference's output is too large for {given}. A check compares at most "
                f"{MAX_ENTRIES:,} numbers, each below 2⁶³ if whole, or 200 characters: yield "
                "smaller cases."
            )
        if changed := trial.outcome_of(reference).changed:
            raise _Unfit(f"The reference alters its argument `{changed[0]}`. Work on a copy.")
        if (complaint := trial.complaint(plain(value))) is not None:
            if exercise.judge and is_finite(value):
                exercise.judge(trial.given, trial.for_judge(plain(value)))  # for the traceback
            if not isinstance(complaint, str):
                raise _Unfit("`judge` must return None for a right output, or else the advice.")
            why = complaint or "Its output changes from call to call."
            raise _Unfit(f"The reference fails its check for {given}. {why} Mend it or the case.")
    for attempt in _attempts(drawn, reference):
        if attempt.joint_fault:
            raise _Unfit(f"The reference fails for {attempt.aspect.name}. {attempt.joint_fault}")


def _check_pictures(exercise: Exercise, drawn: Sequence[Aspect]) -> None:
    """A report leaves out a picture that cannot be drawn, and says nothing."""
    from svmkit.explore import picture, scene, style

    for trial in (trial for aspect in drawn for trial in aspect.trials):
        panel = exercise.picture and exercise.picture(trial.given, trial.for_judge(trial.expected))
        if not isinstance(panel, scene.Panel | None):
            raise _Unfit("`picture` must return None, or a `Panel` of `svmkit.explore.scene`.")
        if panel:
            if any(mark.colour not in style.LIGHT for mark in panel.marks):
                raise _Unfit(f"A mark's colour must be one of: {', '.join(style.LIGHT)}.")
            picture.html(scene.Scene([panel], ""), "")


def _check_stub(main: Sequence[Trial]) -> None:
    """An answer that does no work must not pass the main case."""
    exercise = main[0].exercise
    if all(trial.is_numeric and trial.complaint(_zeros(trial.expected)) is None for trial in main):
        raise _Unfit(
            "A stub that returns zeros passes. Yield a case with a larger output: one within "
            f"{ABSOLUTE_TOLERANCE:g} of 0 counts as 0."
        )
    stubs = {"the same output every time": [main[0].expected] * len(main)} if len(main) > 1 else {}
    stubs |= {
        f"`{name}` unchanged": [plain(t.case[name]) for t in main] for name in exercise.parameters
    }
    for what, outputs in stubs.items():
        if all(trial.complaint(value) is None for trial, value in zip(main, outputs, strict=True)):
            raise _Unfit(f"A stub that returns {what} passes. Yield a case where that is wrong.")


def _zeros(value: Any) -> Any:
    return tuple(map(_zeros, value)) if isinstance(value, tuple) else np.zeros(np.shape(value))


def _run_mistake(drawn: Sequence[Aspect], mistake: Mistake) -> None:
    first = drawn[0].trials[0]
    function = first.exercise.applied(mistake.function)
    try:
        if isinstance(mistake.function, Edited):
            _ = mistake.function.built
        inspect.signature(function).bind(*first.case)
    except BadEdit as error:
        raise _Unfit(f"The edit of the mistake “{mistake.name}” does not fit. {error}") from None
    except TypeError:
        names = ", ".join(first.case)
        raise _Unfit(f"The mistake “{mistake.name}” must take the parameters: ({names}).") from None
    except ValueError:  # a built-in, which has no signature to read
        pass
    for attempt in _attempts(drawn, mistake.function):
        if attempt.outcome.error.startswith("NameError"):  # the author's slip, not the student's
            function(*map(argument, attempt.trial.case.values()))


def _misjudged(exercise: Exercise, drawn: Sequence[Aspect], mistake: Mistake) -> str | None:
    attempts = _attempts(drawn, mistake.function)
    if all(attempt.right and not attempt.outcome.changed for attempt in attempts):
        return "passes the check. Yield a case that shows it, or remove it if it is right."
    found = diagnose(exercise, Profile(defined=True), attempts).name
    if found == mistake.name:
        return None
    return f"is named “{found}”. Yield a case on which the two differ, or keep only one of them."


def _attempts(drawn: Sequence[Aspect], function: Callable[..., Any]) -> list[Attempt]:
    return [
        attempt
        for aspect in drawn
        for attempt in judged(aspect, [trial.outcome_of(function) for trial in aspect.trials])
    ]
