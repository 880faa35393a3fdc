"""How many mistakes lie between some outputs and the right ones.

If a change in a student's function leaves just what one known mistake gives, it has mended the
others, although no output is right yet.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from autograder.checking.calls import MALFORMED, UNKNOWN, Judge, Outcome
from autograder.checking.diagnosis import combined, has_one_answer
from autograder.checking.trials import Aspect, Trial, judged
from autograder.checking.undeclared import general_mistakes
from autograder.checking.values import entries, is_finite, rounded
from autograder.declare import Exercise
from svmkit.timer import for_a_while


def judge_of(drawn: Sequence[Aspect], minds_arguments: bool, seconds: float) -> Judge:
    """It spends the `seconds` on running mistakes, on the first case that it is asked about."""
    trials = [trial for aspect in drawn for trial in aspect.trials]
    known: dict[Any, list[tuple[int, Any]]] = defaultdict(list)

    @np.errstate(all="ignore")
    def judge(outcomes: list[tuple[int, Outcome]]) -> int:
        given = {trials[number]: outcome for number, outcome in outcomes}
        first, value = next(iter(given)), outcomes[0][1].value
        for distance, wrong in () if known else for_a_while(_mistakes(first.exercise), seconds):
            known[first, rounded(first.outcome_of(wrong).value)].append((distance, wrong))
        if value is None:
            return MALFORMED
        if minds_arguments and any(outcome.changed for outcome in given.values()):
            return UNKNOWN
        if all(map(Trial.accepts, given, given.values())) and (
            len(given) < len(trials)  # or else some cases are also judged together
            or all(a.right for each in drawn for a in judged(each, [given[t] for t in each.trials]))
        ):
            return 0
        is_telling = set(entries(value)) != {0}  # a change that wipes it all out mends nothing
        # Answers with the same mistake may differ at an edge.
        main = {t: rounded(given[t].value) for t in drawn[0].trials if t in given}
        for distance, wrong in known.get((first, rounded(value)), ()) if is_telling else ():
            if all(rounded(t.outcome_of(wrong).value) == main[t] for t in main):
                return distance
        return UNKNOWN if first.shaped(value) is not None and is_finite(value) else MALFORMED

    return judge


def _mistakes(exercise: Exercise) -> Iterator[tuple[int, Any]]:
    """Each one's distance and function. A general slip says little, and counts as three."""
    if has_one_answer(exercise):
        yield from ((1, each.function) for each in exercise.wrong_answers)
        yield from ((1 + each.name.count(" + "), each.function) for each in combined(exercise))
        yield from ((3, each.function) for each in general_mistakes(exercise))
