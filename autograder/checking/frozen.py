"""An instructor's exercise as JSON data, which judges and diagnoses without its solution.

The reference and each mistake become a table of calls. What judges an output goes as source.
"""

import hashlib
import inspect
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from autograder.checking.calls import Outcome
from autograder.checking.diagnosis import GUESS_SECONDS, combined
from autograder.checking.packing import pack, unpack
from autograder.checking.portable import (
    NotPortable,
    Portable,
    pack_arguments,
    seed_of,
    unpack_arguments,
)
from autograder.checking.quiet import quiet
from autograder.checking.trials import MAIN, VISIBLE_SEED, Trial, aspects
from autograder.checking.undeclared import general_mistakes
from autograder.checking.values import is_finite, show, show_case
from autograder.declare import Case, Cases, Edge, Exercise, Mistake, Rng
from autograder.declare.loading import Fault, FaultyExercises
from autograder.declare.source import function_of
from autograder.errors import CourseError
from svmkit.timer import OutOfTime, within

FORMAT = 2
MAX_BYTES = 5_000_000
MAX_GUESS_BYTES = 300_000
_SETTINGS = (
    *("points", "hints", "integers", "where_to_look", "seconds", "any_library"),
    *("any_shape", "after"),
)
_CODE = ("judge", "picture", "call")
Calls: TypeAlias = dict[str, dict[str, Any]]
"""A function without its code: what it did with each set of arguments, by their digest."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Thawed(Exercise):
    """Its reference and mistakes are replays, which take a case's arguments even under a `call`."""

    stand_in: Portable | None = None
    guesses: Mapping[str, Sequence[Mistake]] = field(default_factory=dict)

    def applied(self, answer: Any) -> Any:
        return answer

    def _taken(self) -> list[inspect.Parameter]:
        return [*inspect.signature(self.reference).parameters.values()]


def freeze(
    exercise: Exercise,
    hidden_seeds: Sequence[int] = (),
    others: Iterable[Exercise] = (),
    stands_in: bool = False,
) -> dict[str, Any]:
    """JSON data for `thaw`. Raises `FaultyExercises`, as it does if a solution would go with it.

    Students get the visible cases. A grader's copy also has those of the hidden seeds and, if it
    `stands_in` for a student's function, the reference. `others` are the course's exercises.
    """
    sent: list[tuple[str, Any, Portable]] = []

    def code(what: str, value: Any) -> Any:
        try:
            sent.append((what, value, Portable.of(value)))
        except NotPortable as error:
            message = f"{what} goes to students. {error}"
            raise FaultyExercises([Fault.at(exercise, value, message)]) from None
        return sent[-1][2].data if value else None

    judges = [exercise.judge, exercise.picture, *(edge.across for edge in exercise.edges)]
    is_judged = any(judges) or any(mistake.recognise for mistake in exercise.mistakes)

    def row(trial: Trial) -> list[Any]:
        for name, value in trial.case.items():
            for function in _functions(value):
                code(f"A case's `{name}`", function)
        extra = [code("All of a case", trial.unseen)] if is_judged and trial.unseen else []
        return [*pack_arguments([*trial.case.values()]), *extra]

    def cases(name: str) -> dict[int, list[Any]]:
        return {
            seed: [row(trial) for aspect in each if aspect.name == name for trial in aspect.trials]
            for seed, each in drawn.items()
        }

    def described(each: Any, field: str) -> dict[str, Any]:
        function = code(f"`{field}`", getattr(each, field))
        return {"name": each.name, "advice": each.advice, field: function}

    with quiet(), np.errstate(all="ignore"):
        drawn = {seed: aspects(exercise, seed) for seed in (VISIBLE_SEED, *hidden_seeds)}
        main = drawn[VISIBLE_SEED][0].trials
        visible = [trial for aspect in drawn[VISIBLE_SEED] for trial in aspect.trials]
        trials = [trial for each in drawn.values() for aspect in each for trial in aspect.trials]
        tests = [each for each in exercise.mistakes if not (each.function or each.edit)]
        data = {
            "format": FORMAT,
            "name": exercise.name,
            "parameters": exercise.parameters,
            **{name: getattr(exercise, name) for name in _SETTINGS},
            **{name: code(f"`{name}`", getattr(exercise, name)) for name in _CODE},
            "hidden": exercise.hidden is not None,
            "cases": cases(MAIN),
            "edges": [described(e, "across") | {"cases": cases(e.name)} for e in exercise.edges],
            "reference": _calls(exercise.reference, trials),
            "mistakes": [
                *(described(m, "recognise") | _record(m, visible) for m in exercise.wrong_answers),
                *(described(each, "recognise") for each in tests),
            ],
            "guesses": {
                "general": _guesses(general_mistakes(exercise), main),
                "combined": _guesses(combined(exercise), main),
            },
        }
        faults = [*_leaks(exercise, others, sent), *_unrecordable(exercise, trials)]
    if (size := len(json.dumps(data, default=float))) > MAX_BYTES * len(drawn):
        message = (
            f"The cases and outputs come to {size / 1e6:.0f} MB, and students get at most "
            f"{MAX_BYTES / 1e6:.0f} MB of an exercise. Yield smaller cases."
        )
        faults.append(Fault.at(exercise, exercise.cases, message))
    if faults:
        raise FaultyExercises(dict.fromkeys(faults))
    if stands_in:
        with suppress(NotPortable):
            data["stand_in"] = Portable.of(exercise.reference).data
    return dict(json.loads(json.dumps(data, default=float)))


def thaw(data: dict[str, Any]) -> Exercise:
    """The exercise that `freeze` recorded. Frozen with no hidden seed, it has no other cases."""
    if data.get("format") not in (1, FORMAT):
        raise CourseError("This exercise was released by a newer svmkit. Upgrade yours.")
    names = data["parameters"]

    def code(owner: dict[str, Any], name: str) -> Any:
        return Portable(owner[name]).value if owner.get(name) else None

    def cases(by_seed: dict[str, list[Any]]) -> Cases:
        def draw(rng: Rng) -> Iterator[Case]:
            for row in by_seed[str(seed_of(rng)[0] if len(by_seed) > 1 else VISIBLE_SEED)]:
                case = dict(zip(names, unpack_arguments(row[: len(names)]), strict=True))
                yield case | (Portable(row[-1]).value if len(row) > len(names) else {})

        return draw

    def mistake(each: dict[str, Any]) -> Mistake:
        function = _replaying(data["reference"] | each["calls"], names) if "calls" in each else None
        recognise = code(each, "recognise")
        return Mistake(each["name"], each["advice"], function, recognise and _forgiving(recognise))

    return Thawed(
        data["name"],
        reference=_replaying(data["reference"], names),
        cases=cases(data["cases"]),
        hidden=(lambda rng: ()) if data.get("hidden") else None,  # they are among a seed's cases
        edges=[
            Edge(each["name"], each["advice"], cases(each["cases"]), code(each, "across"))
            for each in data["edges"]
        ],
        mistakes=[*map(mistake, data["mistakes"])],
        guesses={kind: [*map(mistake, found)] for kind, found in data.get("guesses", {}).items()},
        **{name: code(data, name) for name in ("judge", "picture")},
        call=Portable(data["call"]) if data.get("call") else None,
        stand_in=Portable(data["stand_in"]) if "stand_in" in data else None,
        **{name: data[name] for name in _SETTINGS if name in data},
    )


def _forgiving(recognise: Callable[[Case, Any], Any]) -> Callable[[Case, Any], Any]:
    def shows(case: Case, output: Any) -> Any:
        with suppress(Exception):  # its author never saw this output
            return recognise(case, output)

    return shows


def _functions(value: Any) -> list[Portable]:
    if isinstance(value, list | tuple):
        return [function for item in value for function in _functions(item)]
    return [value] if isinstance(value, Portable) else []


def _leaks(
    exercise: Exercise, others: Iterable[Exercise], sent: Sequence[tuple[str, Any, Portable]]
) -> Iterator[Fault]:
    """Code for students that reaches a reference, or the hidden cases."""

    def place(value: Any) -> Any:
        """Not its identity, since each exercise imports a copy of its own."""
        function = function_of(getattr(value, "func", value))
        code = function and function.__code__
        return code and (Path(code.co_filename).resolve(), code.co_firstlineno)

    if not any(portable.reached for _, _, portable in sent):
        return
    secrets = {
        place(getattr(each, name)): f"the `{name}` of `{each.name}`"
        for each in (*others, exercise)
        for name in ("hidden", "reference")
    }
    for what, value, portable in sent:
        for reached in portable.reached:
            if secret := secrets.get(place(reached)):
                message = (
                    f"{what} goes to students with all that it uses, and it uses "
                    f"`{reached.__name__}`, which is {secret}. Work out what it needs in `cases`, "
                    "and put that value in the case."
                )
                yield Fault.at(exercise, value, message)


def _unrecordable(exercise: Exercise, trials: Sequence[Trial]) -> Iterator[Fault]:
    """Why recorded outputs could not stand for the exercise's code."""
    for trial in trials:
        if not trial.accepts(outcome := trial.outcome_of(exercise.reference)):
            message = (
                f"For {show_case(trial.case)}, which `cases` drew, the reference gives "
                f"{outcome.error or show(outcome.value)}. Mend it, or draw no such case."
            )
            yield Fault.at(exercise, exercise.reference, message)
            break
    afresh = [Trial(exercise, trial.case) for trial in trials]
    compared = [each.function for each in exercise.wrong_answers if not each.recognise]
    for function in [] if exercise.judge else compared:
        if _calls(function, trials) != _calls(function, afresh):
            message = (
                "This function's output changes from call to call, so it cannot be recorded for "
                'students. Draw from an argument `rng`, and put `"rng": rng` in each case.'
            )
            yield Fault.at(exercise, function, message)


def _calls(answer: Any, trials: Sequence[Trial]) -> Calls:
    return {_key_of(t.case.values()): _entry(t.outcome_of(answer), [*t.case]) for t in trials}


def _record(mistake: Mistake, trials: Sequence[Trial]) -> dict[str, Calls]:
    """The calls on which it goes wrong. On the others, it replays the reference's."""
    calls = {}
    for trial in trials:
        outcome = trial.outcome_of(mistake.function)
        if outcome.changed or not trial.accepts(outcome):
            value = trial.shaped(outcome.value)
            if mistake.recognise and value is not None and is_finite(value):  # never compared
                outcome = Outcome("raised", error="KeyError: not recorded")
            calls[_key_of(trial.case.values())] = _entry(outcome, [*trial.case])
    return {"calls": calls}


def _guesses(guesses: Iterable[Mistake], main: Sequence[Trial]) -> list[dict[str, Any]]:
    """Mistakes that the engine made up, in their order, for as long as room and time last."""
    kept: list[dict[str, Any]] = []

    def record() -> None:
        room = MAX_GUESS_BYTES
        for guess in guesses:
            if all(trial.outcome_of(guess.function).status == "returned" for trial in main):
                entry = {"name": guess.name, "advice": guess.advice} | _record(guess, main)
                if (room := room - len(json.dumps(entry))) < 0:
                    return
                kept.append(entry)

    if not any(each.recognise for each in main[0].exercise.wrong_answers):  # else outputs vary
        with suppress(OutOfTime):  # changed code may never end
            within(GUESS_SECONDS, record)
    return kept


def _entry(outcome: Outcome, names: Sequence[str]) -> dict[str, Any]:
    if outcome.status != "returned":
        return {"error": outcome.error.split(": ", 1)}
    changed = [names.index(name) for name in outcome.changed]
    return {"value": pack(outcome.value)} | ({"changed": changed} if changed else {})


def _replaying(calls: Calls, names: Sequence[str]) -> Any:
    def replay(*arguments: Any) -> Any:
        call = calls[_key_of(arguments)]
        if "error" in call:
            kind, message = call["error"]
            raise type(kind, (Exception,), {})(message)
        for at in call.get("changed", ()):  # only that it was changed counts, and not how
            _spoil(arguments[at])
        return unpack(call["value"])

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    vars(replay)["__signature__"] = inspect.Signature([inspect.Parameter(n, kind) for n in names])
    return replay


def _key_of(arguments: Any) -> str:
    return hashlib.sha256(json.dumps(pack_arguments([*arguments])).encode()).hexdigest()[:16]


def _spoil(value: Any) -> None:
    if isinstance(value, np.ndarray):
        value[...] = value == 0
    elif isinstance(value, list):
        value.append(None)
    elif isinstance(value, tuple):
        for item in value:
            _spoil(item)
