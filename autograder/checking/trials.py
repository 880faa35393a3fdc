"""An exercise's cases, grouped by aspect, and the judging of one output on one case."""

import copy
import functools
import warnings
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from autograder.checking.calls import Outcome
from autograder.checking.portable import Portable, seed_of
from autograder.checking.values import conform, form, is_finite, plain, same
from autograder.declare import Case, Edge, Exercise

VISIBLE_SEED = 0
MAIN = "the main case"
INTEGERS = "integer arrays"


@dataclass(eq=False)
class Trial:
    exercise: Exercise
    case: Case
    unseen: Case = field(default_factory=dict)
    _outcomes: dict[Callable[..., Any], Outcome] = field(default_factory=dict)

    def outcome_of(self, function: Callable[..., Any]) -> Outcome:
        """What one of our own functions does with this case: the reference, or a known mistake."""
        if function not in self._outcomes:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                self._outcomes[function] = run(self.exercise.applied(function), self.case)
        return self._outcomes[function]

    @functools.cached_property
    def expected(self) -> Any:
        outcome = self.outcome_of(self.exercise.reference)
        if outcome.status != "returned":
            raise RuntimeError(f"The reference `{self.exercise.name}` failed: {outcome.error}")
        return outcome.value

    @property
    def given(self) -> Case:
        """The whole case as a judge gets it, with each generator as the answer got it."""
        rngs = {k: argument(v) for k, v in self.case.items() if isinstance(v, np.random.Generator)}
        return self.case | rngs | self.unseen

    def shaped(self, value: Any) -> Any:
        """`value` as a judge receives it, or None if its shape is wrong."""
        return conform(value, self.expected) if self.is_numeric else value

    @functools.cached_property
    def is_numeric(self) -> bool:
        """Whether a right output is numbers in fixed shapes, and not text or ragged lists."""
        return not self.exercise.any_shape and conform(self.expected, self.expected) is not None

    def complaint(self, value: Any) -> str | None:
        """None for a right output. Otherwise what is wrong, or "" if it simply differs."""
        shaped = self.shaped(value)
        if value is None:
            return ""
        if shaped is None:
            return f"It is {form(value)}, where {form(self.expected)} is wanted."
        if not is_finite(shaped):
            return "It holds NaN or infinity."
        if self.exercise.judge is None:
            return None if same(shaped, self.expected) else ""
        return _verdict(self.exercise.judge, self.given, self.for_judge(value))

    def for_judge(self, value: Any) -> Any:
        """`value` in floats, but whole or boolean where both it and the reference's are."""
        return _typed(self.shaped(value), self.expected) if self.is_numeric else value

    def accepts(self, outcome: Outcome) -> bool:
        return outcome.status == "returned" and self.complaint(outcome.value) is None


@dataclass(frozen=True, eq=False)
class Aspect:
    name: str
    trials: tuple[Trial, ...]
    edge: Edge | None = None


@dataclass(frozen=True)
class Attempt:
    """A student's outcome on one trial."""

    aspect: Aspect
    trial: Trial
    outcome: Outcome
    right: bool
    joint_fault: str | None = None
    """What is wrong with it in the light of the aspect's other outcomes."""


def judged(aspect: Aspect, outcomes: Sequence[Outcome]) -> list[Attempt]:
    attempts = [
        Attempt(aspect, trial, outcome, trial.accepts(outcome))
        for trial, outcome in zip(aspect.trials, outcomes, strict=False)
    ]
    if aspect.edge and aspect.edge.across and all(attempt.right for attempt in attempts):
        values = [attempt.trial.for_judge(attempt.outcome.value) for attempt in attempts]
        if fault := _verdict(aspect.edge.across, [each.given for each in aspect.trials], values):
            attempts[-1] = replace(attempts[-1], right=False, joint_fault=fault)
    return attempts


@np.errstate(all="ignore")
def _verdict(judge: Callable[..., str | None], *given: Any) -> str | None:
    try:
        return judge(*given)
    except (ImportError, OSError):  # no fault of the output's
        raise
    except Exception as error:
        return f"The check cannot make sense of it ({type(error).__name__}: {error})."[:300]


@np.errstate(all="ignore")
def _typed(value: Any, model: Any) -> Any:
    if isinstance(model, tuple):
        return tuple(map(_typed, value, model))
    cast = np.asarray(value).astype(np.asarray(model).dtype)
    return value if (cast != value).any() else cast if cast.ndim else cast.item()


@functools.lru_cache(maxsize=128)
@np.errstate(all="ignore")  # a notebook may have told NumPy to raise, even on underflow
def aspects(exercise: Exercise, seed: int) -> tuple[Aspect, ...]:
    """The main case, then each stated edge, then the main case again on integer arrays.

    On any seed but the visible one, the exercise's `hidden` cases count among the main ones.
    """
    rng = np.random.default_rng([seed, zlib.crc32(exercise.name.encode())])
    main = [_trial(exercise, case) for case in exercise.cases(rng)]
    if exercise.hidden and seed != VISIBLE_SEED:
        main += [_trial(exercise, case) for case in exercise.hidden(rng)]
    found = [Aspect(MAIN, tuple(main))]
    for edge in exercise.edges:
        found.append(Aspect(edge.name, tuple(_trial(exercise, c) for c in edge.cases(rng)), edge))
    found.append(Aspect(INTEGERS, tuple(filter(None, map(_on_integers, main)))[:4]))
    return tuple(aspect for aspect in found if aspect.trials)


def _trial(exercise: Exercise, case: Case) -> Trial:
    arguments = {name: stored((exercise.defaults | case)[name]) for name in exercise.parameters}
    return Trial(exercise, arguments, {key: case[key] for key in case if key not in arguments})


def stored(value: Any) -> Any:
    """A copy of an argument that can be sent as data, and that `cases` cannot go on to change."""
    if isinstance(value, np.random.Generator):
        seed = seed_of(value)
        fresh = np.random.default_rng(seed)
        if np.ndim(seed) == 0 and fresh.bit_generator.state == value.bit_generator.state:
            return fresh
        return np.random.default_rng(int(value.integers(10_000)))
    if callable(value):
        return Portable.of(value)
    if type(value) in (list, tuple):
        return type(value)(map(stored, value))
    return value.item() if isinstance(value, np.generic) else copy.deepcopy(value)


def _on_integers(trial: Trial) -> Trial | None:
    arrays = {name: np.asarray(trial.case[name]) for name in trial.exercise.integers}
    if not arrays or any((array % 1).any() for array in arrays.values()):
        return None
    whole = {name: array.astype(np.int64) for name, array in arrays.items()}
    return Trial(trial.exercise, trial.case | whole, trial.unseen)


def run(
    function: Callable[..., Any], case: Case, locate: Callable[[BaseException], str] = lambda _: ""
) -> Outcome:
    """Call `function` on a private copy of `case`. `locate` finds the line behind an error."""
    arguments = {key: argument(value) for key, value in case.items()}
    try:
        value = plain(function(*arguments.values()))
    except (Exception, SystemExit) as error:
        unwritten = isinstance(error, NotImplementedError)
        message = f"{type(error).__name__}: {error}"[:500]
        return Outcome("unwritten" if unwritten else "raised", error=message, line=locate(error))
    changed = tuple(key for key in case if _changed(case[key], arguments[key]))
    return Outcome("returned", value, changed=changed)


def argument(value: Any) -> Any:
    """What a function receives for one entry of a case: a copy of its own."""
    if isinstance(value, np.random.Generator):
        return np.random.default_rng(seed_of(value))
    return value.copy() if isinstance(value, np.ndarray) else copy.deepcopy(value)


def _changed(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        resized = not isinstance(after, list | tuple) or len(before) != len(after)
        return resized or any(map(_changed, before, after))
    if isinstance(before, str):
        return not isinstance(after, str) or before != after
    if not isinstance(before, np.ndarray) or not isinstance(after, np.ndarray):
        return isinstance(before, np.ndarray)
    is_untouched = (before.shape, before.tobytes()) == (after.shape, after.tobytes())  # and quick
    return not (is_untouched or np.array_equal(before, after, before.dtype.kind == "f"))
