"""Compare a changed copy with the function: its outputs, and the values on the way to them.

So the mending of one of several faults shows, although no output is right yet.
"""

import functools
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from autograder.checking.calls import MALFORMED, UNKNOWN, Failure, Judge, Outcome
from autograder.checking.copies import Codes, Copies
from autograder.checking.evidence import Evidence
from autograder.checking.tracing import Trace, keys
from autograder.checking.values import count_entries, rounded
from svmkit.timer import OutOfTime, for_a_while

T = TypeVar("T")
SMALL = 150
"""The most entries in a case that copies are compared on."""


class Result(NamedTuple):
    """What a copy did on one case."""

    outcome: Outcome
    output: tuple[str, Any]
    """Its error and its rounded value."""
    distance: int
    lines: set[Any]
    """The keys of its lines' results."""
    matched: set[Any]
    """The keys of the reference's values that it has."""


class Comparer:
    """Raises `OutOfTime` when the search's time is up."""

    def __init__(self, copies: Copies, reference: Any, failure: Failure, judge: Judge) -> None:
        self.copies, self.cases, self._judge = copies, failure.cases, judge
        self._seconds, self._end = failure.seconds, time.process_time() + failure.seconds
        self._verdicts: dict[Any, int] = {}
        wrong, size = dict(failure.endings), [count_entries([*c.values()]) for c in self.cases]
        self.trace = functools.cache(
            lambda n: Trace(n in wrong and reference, self.cases[n], failure.expected[n])
        )
        failing = [n for n in wrong if size[n] < SMALL][:5] or [min(wrong, key=size.__getitem__)]
        passing = [n for n in range(len(size)) if n not in wrong and size[n] < SMALL]
        worth = {n: sum(self.trace(n).weights.values()) for n in self.for_a_while(failing, 0.1)}
        telling = [n for n in worth if worth[n] >= 0.75 * max(worth.values())]
        self.probe = next((n for n in telling if size[n] > 15), telling[-1])
        """The case that each copy meets first, and that rules nearly all of them out."""
        self.before = {self.probe: self.result({}, self.probe)}
        # A slow function is compared on fewer cases.
        others = [n for n in (*failing, *passing[:: 1 + len(passing) // 6]) if n != self.probe]
        for n in chain(others[:1], for_a_while(others[1:], min(0.04, failure.seconds / 8))):
            self.before[n] = self.result({}, n)
        self.start = failure.is_named or judge([(n, r.outcome) for n, r in self.before.items()])
        """How many mistakes it has, as far as is known: one, if that has a name."""

    def for_a_while(self, items: Iterable[T], share: float) -> Iterator[T]:
        """For this share of the time that is left."""
        return for_a_while(items, share * (self._end - time.process_time()))

    def hurry(self) -> None:
        """Leave a quarter of the time at most."""
        self._end = min(self._end, time.process_time() + self._seconds / 4)

    def result(self, codes: Codes, n: int) -> Result:
        outcome, bounds = self._run(codes, n), self.copies.bounds
        lines = set(keys(bounds.passed_on))
        matched = lines.union(keys(bounds.results, whole=False)) & self.trace(n).weights.keys()
        output = outcome.error, rounded(outcome.value)
        return Result(outcome, output, self._distance(n, outcome), lines, matched)

    def tried(self, result: Callable[[int], Result]) -> tuple[Result, Evidence]:
        """A copy's result on the probe, and its gain there or, if that promises, on every case."""
        first = result(self.probe)
        gain = self._gain({self.probe: first})
        values = gain["finds values"] ** 2 - gain["loses values"] ** 2
        if gain["leaves fewer"] or 2 * values + gain["mends the shape"] > 0.5 or not first.distance:
            gain = self._gain({n: first if n == self.probe else result(n) for n in self.before})
        return first, gain

    def distance(self, codes: Codes) -> int:
        """What the judge makes of this copy. If that is over 1, only the probe is tried."""
        if (distance := self._distance(self.probe, self._run(codes, self.probe))) > 1:
            return distance
        return self._judge([(n, self._run(codes, n)) for n in self.before])

    def cure(self, codes: Codes) -> str | None:
        """What this copy achieves, if it is right on every case."""
        outcomes = [(n, self._run(codes, n)) for n in range(len(self.cases))]
        if self._judge(outcomes):
            return None
        spoils = any(outcome.changed for _, outcome in outcomes)
        return "makes every output right" if spoils else "makes every case pass"

    def _gain(self, after: dict[int, Result]) -> Evidence:
        """What a copy does better than the function, for each failing case."""
        cases = found = lost = 0.0
        for n, new in after.items():
            old, weight = self.before[n], self.trace(n).weights.__getitem__
            cases += (not new.distance) if old.distance else -bool(new.distance) / 2
            if new.lines != old.lines:  # or else the change came to nothing
                found += sum(map(weight, new.matched - old.matched))
                lost += sum(map(weight, old.matched - new.matched))
        count = sum(bool(self.before[n].distance) for n in after) or 1
        old, new, is_many = self.before[self.probe], after[self.probe], len(after) > 1
        distance = self._judge([(n, after[n].outcome) for n in after]) if is_many else new.distance
        return {
            "mends cases": cases / count,
            "mends the probe": not new.distance,
            "leaves fewer": 0 < distance < min(UNKNOWN, self.start),
            "leaves one": distance == 1 < self.start,
            "finds values": (found / count) ** 0.5,
            "loses values": (lost / count) ** 0.5,
            "mends the shape": (old.distance == MALFORMED) - (new.distance == MALFORMED),
            "does nothing": old.output == new.output,
            "is constant": is_many and len({each.output for each in after.values()}) == 1,
        }

    def _run(self, codes: Codes, n: int) -> Outcome:
        if time.process_time() > self._end:
            raise OutOfTime
        return self.copies.run(codes, self.cases[n])

    def _distance(self, n: int, outcome: Outcome) -> int:
        if (key := (n, rounded(outcome.value), outcome.changed)) not in self._verdicts:
            self._verdicts[key] = self._judge([(n, outcome)])
        return self._verdicts[key]
