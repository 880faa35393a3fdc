"""How well the checks tell right from wrong, over many seeds. Run it from a checkout.

python benchmarks/checks.py [--seeds 50] [EXERCISE ...]
"""

import argparse
import importlib
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from autograder import evaluate
from autograder.checking.calls import Outcome, Profile
from autograder.checking.examiner import Examiner
from autograder.checking.exercise import Case, Exercise
from autograder.checking.trials import aspects
from autograder.exercises import EXERCISES, LESSONS

ANSWERS = importlib.import_module("tests.exercises.answers")
COLUMNS = (
    "Mistakes named as themselves",
    "Right answers passed",
    "Other wrong answers caught",
    "and named",
)


class Recalled:
    """Answers with a declared mistake's outcomes, which diagnosis has to work out anyway."""

    def __init__(self, name: str, seed: int, function: Callable[..., Any]) -> None:
        self.trials = {
            id(trial.case): trial for each in aspects(name, seed) for trial in each.trials
        }
        self.function = function

    def profile(self, name: str) -> Profile:
        return Profile(defined=True)

    def call(self, name: str, cases: Sequence[Case], borrowed: Sequence[str]) -> list[Outcome]:
        return [self.trials[id(case)].outcome_of(self.function) for case in cases]


def verdicts(exercise: Exercise, seed: int) -> Iterator[tuple[str, str, bool, float]]:
    """For each answer: the column that it counts in, its label, whether all went well, the time."""

    def timed(function: Callable[..., Any]) -> tuple[Any, float]:
        start = time.process_time()
        return evaluate(exercise.name, function, seed), time.process_time() - start

    for name, label, function in ANSWERS.WRONG:
        if name == exercise.name:
            report, seconds = timed(function)
            yield COLUMNS[2], label, not report.passed, seconds
            yield COLUMNS[3], label, report.mistake is not None, seconds
    for name, label, function in ANSWERS.RIGHT:
        if name == exercise.name:
            report, seconds = timed(function)
            yield COLUMNS[1], label, report.passed, seconds
    for mistake in exercise.mistakes:
        report = Examiner(Recalled(exercise.name, seed, mistake.function), seed).assess(
            exercise.name
        )
        yield (
            COLUMNS[0],
            f"{exercise.name}: {mistake.name}",
            report.mistake == mistake.name,
            0,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", default=list(EXERCISES), metavar="EXERCISE")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    good: Counter[tuple[str, str]] = Counter()
    tried: Counter[tuple[str, str]] = Counter()
    slowest: dict[str, float] = {}
    missed = set()
    lessons = {exercise.name: lesson for lesson in LESSONS for exercise in LESSONS[lesson]}
    for name in arguments.exercises:
        # Imports happen once in a kernel, so they are kept out of the time of a check.
        evaluate(name, EXERCISES[name].mistakes[0].function, seed=2**31)
        for seed in range(arguments.seeds):
            for column, label, went_well, seconds in verdicts(EXERCISES[name], seed):
                for row in (lessons[name], "all"):
                    tried[row, column] += 1
                    good[row, column] += went_well
                slowest[name] = max(slowest.get(name, 0), seconds)
                if not went_well and column != COLUMNS[3]:
                    missed.add(column)
                    print(f"Missed on seed {seed}, under “{column}”: {label}", flush=True)

    print(f"| Lesson | {' | '.join(COLUMNS)} |\n|{' --- |' * 5}")
    for row in sorted({row for row, _ in tried}):
        cells = (f"{good[row, column]:,} of {tried[row, column]:,}" for column in COLUMNS)
        print(f"| {row} | {' | '.join(cells)} |")
    ranked = sorted(slowest, key=slowest.__getitem__, reverse=True)[:5]
    print("\nSlowest checks, in CPU seconds:", ", ".join(f"`{n}` {slowest[n]:.2f}" for n in ranked))
    raise SystemExit(bool(missed))


if __name__ == "__main__":
    main()
