"""Find the line at fault: the place where one small change does the most good.

Each piece of evidence adds to a suspect's weight. The weights were fitted to answers whose faulty
lines are known, and then rounded. `benchmarks/pointing.py` shows what a change to one does.
"""

import gc
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import product, takewhile
from math import log1p
from typing import Any, NamedTuple, TypeVar

from autograder.checking.calls import Failure, Judge, Pointer
from autograder.checking.comparing import Comparer, Gain
from autograder.checking.copies import Copies, Edit, place_of
from autograder.checking.moves import ADDS, FEW, GUESSES, REMOVES, RENAMES, SWAPS, WRAPS
from autograder.checking.resemblance import Resemblance
from autograder.checking.rewriting import changes
from autograder.checking.steps import Steps
from autograder.checking.syntax import Node
from autograder.checking.values import rounded
from autograder.declare.source import Definition
from svmkit.timer import OutOfTime, within

T = TypeVar("T")
WORTH_SHOWING, LIKELY, PAIR, CURE = 0.4, 1.5, 8, 100
ODDS = {SWAPS: 0, REMOVES: -0.25, GUESSES: -0.5, RENAMES: -1.5, WRAPS: -2, ADDS: -3}
"""For each kind of edit, the log odds that one of them is the slip that was made."""
MAY_BE = "This may be the place: a change here puts some of your values right."
HELPS = "A change here gets you part of the way. Mend it, and check again."
LEADS_UP = "Everything up to here looks right, so start with this line."
NO_RETURN = "Your function can end here, and return nothing."


class Suspect(NamedTuple):
    """In their order, the best is the last: of equal weights, the later line and the shorter."""

    weight: float
    line: int
    brevity: int
    pointer: Pointer


def point(copies: Copies, reference: Any, failure: Failure, judge: Judge) -> Pointer | None:
    """`reference` is None unless it is public."""
    suspects: list[Suspect] = []

    def search() -> None:
        # It may need more than copies are given, or be too slow for many of them to run.
        n, ending = failure.endings[0]
        if copies.run({}, failure.cases[n], int(4_000 * failure.seconds)).ending == ending:
            comparer = Comparer(copies, reference, failure, judge)
            Search(comparer, Resemblance(copies.own, reference), suspects).run()

    with suppress(OutOfTime), ExitStack() as stack:
        if not gc.get_freeze_count():  # one collection of a whole notebook takes much of the time
            stack.callback(gc.unfreeze)
            gc.freeze()
        within(failure.seconds, search)
    return max(suspects).pointer if suspects else None


class Search:
    """The likeliest changes first, until one or two of them cure the function."""

    def __init__(self, comparer: Comparer, likeness: Resemblance, suspects: list[Suspect]) -> None:
        self._comparer, self._likeness, self._suspects = comparer, likeness, suspects
        self._steps = Steps(comparer)
        self._halves: dict[Any, tuple[float, Edit]] = {}
        """By what they do on the probe, the edits that a second one may complete."""

    def run(self) -> None:
        for kinds, share in (FEW, 1), ((RENAMES, WRAPS, ADDS), 0.6):
            for edit in self._for_a_while(self._edits(kinds), share):
                self._try(edit)
            if self._outweighs(CURE + 2):  # a cure, and in no unlikely place
                return
        if not self._outweighs(CURE / 2):
            self._try_pairs()
        outcomes = (result.outcome for result in self._comparer.before.values())
        if any(each.status == "returned" and each.value is None for each in outcomes):
            part: Any = self._comparer.copies.own[0]
            self._suspect(LIKELY, part, getattr(part.node, "body", [part.node])[-1], NO_RETURN)
        for node, gain in () if self._outweighs(PAIR - 2) else self._steps.substitutions():
            self._suspect(_weight(gain) - 0.4, self._steps.parts[node], node, LEADS_UP)

    def _edits(self, kinds: Iterable[int]) -> list[Edit]:
        edits = (
            Edit(ODDS[kind] + self._likeness.odds(change), kind, part, change)
            for kind, part in product(kinds, self._comparer.copies.own)
            for change in changes(part.node, kind, undo=True, axes=self._steps.axes)
        )
        return sorted(self._for_a_while(edits, 0.5), key=lambda edit: -edit.odds)

    def _try(self, edit: Edit) -> None:
        comparer, probe, node = self._comparer, self._comparer.probe, edit.change.suspect
        if not (codes := comparer.copies.changed(edit)):
            return
        result = comparer.result(codes, probe)
        gain, outcome = comparer.gain({probe: result}), result.outcome
        if outcome.status != "timeout":
            key = outcome.error, rounded(outcome.value), len(result.lines), node.lineno
            self._halves.setdefault(key, (edit.odds + _weight(gain) - 2 * bool(key[0]), edit))
        if gain.is_promising:
            after = {n: comparer.result(codes, n) for n in comparer.before}
            # Among the many edits that add something, some help by chance.
            weight = _weight(comparer.gain(after)) - 1.1 * (edit.kind in (WRAPS, ADDS))
            if all(each.is_right for each in after.values()) and (cure := comparer.cure(codes)):
                weight = CURE + 2.5 * (weight - 3) - 1.5 * self._steps.is_right(node)
                comparer.hurry()
                self._suspect(weight, edit.part, node, f"A change here {cure}.")
            else:
                self._suspect(weight, edit.part, node, HELPS)

    def _try_pairs(self) -> None:
        """In the order of the product of their ranks."""
        ranked = sorted(self._halves.values(), key=lambda each: -each[0])
        ranks = [(i, j) for j in range(len(ranked)) for i in range(min(j, 2_000 // (j + 1)))]
        ranks.sort(key=lambda pair: (pair[0] + 1) * (pair[1] + 1))
        for i, j in self._for_a_while(ranks, 0.6):
            codes = self._comparer.copies.changed(ranked[i][1], ranked[j][1])
            if codes and (cure := self._comparer.cure(codes)):
                finding = f"A change here, with one more, {cure}."
                for odds, edit in ranked[i], ranked[j]:
                    self._suspect(PAIR + odds / 5, edit.part, edit.change.suspect, finding)
                return

    def _for_a_while(self, items: Iterable[T], share: float) -> Iterator[T]:
        """For this share of the time that is left."""
        end = (1 - share) * time.process_time() + share * self._comparer.end
        return takewhile(lambda _: time.process_time() < end, items)

    def _suspect(self, weight: float, part: Definition, node: Node, finding: str) -> None:
        """Add what is known of the place, whatever the change."""
        steps, line = self._steps, node.lineno
        weight += 1.5 * steps.only_fails(part, line) + 0.7 * (node in steps.results)
        if weight >= WORTH_SHOWING:
            place = place_of(part, node)
            pointer = Pointer(place, MAY_BE if weight < LIKELY else finding)
            self._suspects.append(Suspect(round(weight, 1), line, place.start - place.end, pointer))

    def _outweighs(self, weight: float) -> bool:
        return any(each.weight >= weight for each in self._suspects)


def _weight(gain: Gain) -> float:
    return 3 * gain.cases + log1p(gain.found) - 1.3 * log1p(gain.lost)
