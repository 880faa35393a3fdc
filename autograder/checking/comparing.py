"""Compare a changed copy with the function: its outputs, and the values on the way to them.

So the mending of one of several faults shows, although no output is right yet.
"""

import functools
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from autograder.checking.calls import Failure, Judge, Outcome
from autograder.checking.copies import Codes, Copies
from autograder.checking.tracing import Trace, keys
from autograder.checking.values import count_entries, rounded
from svmkit.timer import OutOfTime

SMALL = 150
"""The most entries in a case that copies are compared on."""


class Result(NamedTuple):
    """What a copy did on one case."""

    outcome: Outcome
    is_right: bool
    lines: set[Any]
    """The keys of its lines' results."""
    matched: set[Any]
    """The keys of the reference's values that it has."""


class Gain(NamedTuple):
    """What a copy does better than the function, for each failing case."""

    cases: float
    found: float
    """The weight of the reference's values that only the copy has."""
    lost: float

    @property
    def is_promising(self) -> bool:
        return 4 * self.cases + 2 * (self.found - self.lost) > 0.5


class Comparer:
    """Raises `OutOfTime` when the search's time is up."""

    def __init__(self, copies: Copies, reference: Any, failure: Failure, judge: Judge) -> None:
        self.copies, self.cases, self._judge = copies, failure.cases, judge
        self._seconds = failure.seconds
        self.end = time.process_time() + failure.seconds
        self._verdicts: dict[Any, bool] = {}
        wrong, size = dict(failure.endings), [count_entries([*c.values()]) for c in self.cases]
        self.trace = functools.cache(
            lambda n: Trace(n in wrong and reference, self.cases[n], failure.expected[n])
        )
        smallest = min(wrong, key=size.__getitem__)
        failing = [n for n in wrong if size[n] < SMALL][:5] or [smallest]
        passing = [n for n in range(len(size)) if n not in wrong and size[n] < SMALL]
        worth = {n: sum(self.trace(n).weights.values()) for n in failing}
        telling = [n for n in failing if worth[n] >= 0.75 * max(worth.values())]
        self.probe = next((n for n in telling if size[n] > 15), telling[-1])
        """The case that each copy meets first, and that rules nearly all of them out."""
        self.before: dict[int, Result] = {}
        # A slow function is compared on fewer cases.
        slow = time.process_time() + min(0.04, failure.seconds / 8)
        for n in dict.fromkeys([self.probe, *failing, *passing[:: 1 + len(passing) // 6]]):
            if len(self.before) < 2 or time.process_time() < slow:
                self.before[n] = self.result({}, n)
        # The check stops at a call that never ends, so more cases may fail than it knows of.
        self.failing = [n for n in self.before if n in wrong or not self.before[n].is_right]

    def hurry(self) -> None:
        """Leave a quarter of the time at most."""
        self.end = min(self.end, time.process_time() + self._seconds / 4)

    def result(self, codes: Codes, n: int) -> Result:
        outcome, bounds = self._run(codes, n), self.copies.bounds
        lines = set(keys(bounds.passed_on))
        matched = lines.union(keys(bounds.results, whole=False)) & self.trace(n).weights.keys()
        return Result(outcome, self._is_right(n, outcome), lines, matched)

    def gain(self, after: dict[int, Result], given: Callable[[int], Any] = lambda _: ()) -> Gain:
        """Nothing is gained by the values that the copy was `given` on each case."""
        cases = found = lost = 0.0
        for n, new in after.items():
            old, weight = self.before[n], self.trace(n).weights.__getitem__
            cases += (new.is_right > old.is_right) - (new.is_right < old.is_right) / 2
            if new.lines != old.lines:  # or else the change came to nothing
                found += sum(map(weight, new.matched.difference(old.matched, given(n))))
                lost += sum(map(weight, old.matched - new.matched))
        count = len(after.keys() & self.failing)
        return Gain(cases / count, found / count, lost / count)

    def cure(self, codes: Codes) -> str | None:
        """What this copy achieves, if it is right on every case."""
        if not all(self._is_right(n, self._run(codes, n)) for n in self.before):
            return None
        outcomes = [(n, self._run(codes, n)) for n in range(len(self.cases))]
        if not self._judge(outcomes):
            return None
        spoils = any(outcome.changed for _, outcome in outcomes)
        return "makes every output right" if spoils else "makes every case pass"

    def _run(self, codes: Codes, n: int) -> Outcome:
        if time.process_time() > self.end:
            raise OutOfTime
        return self.copies.run(codes, self.cases[n])

    def _is_right(self, n: int, outcome: Outcome) -> bool:
        if (key := (n, rounded(outcome.value), outcome.changed)) not in self._verdicts:
            self._verdicts[key] = outcome.value is not None and self._judge([(n, outcome)])
        return self._verdicts[key]
