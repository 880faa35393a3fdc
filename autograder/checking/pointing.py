"""Search for the line at fault: the place where one small change does the most good."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from math import inf
from typing import Any

from autograder.checking.calls import Failure, Judge
from autograder.checking.comparing import Comparer
from autograder.checking.copies import Copies
from autograder.checking.evidence import Evidence, Suspect
from autograder.checking.moves import ADDS, FEW, RENAMES, WRAPS
from autograder.checking.resemblance import Resemblance
from autograder.checking.rewriting import Axes, Change, changes
from autograder.checking.steps import Steps
from autograder.checking.tracing import results_in
from svmkit.timer import OutOfTime, within

SURE = 2.5


def suspects_in(copies: Copies, reference: Any, failure: Failure, judge: Judge) -> list[Suspect]:
    """`reference` is None unless it is public."""
    suspects: list[Suspect] = []

    def search() -> None:
        # It may need more than copies are given, or be too slow for many of them to run.
        n, ending = failure.endings[0]
        if copies.run({}, failure.cases[n], int(4_000 * failure.seconds)).ending == ending:
            comparer = Comparer(copies, reference, failure, judge)
            Search(comparer, Resemblance(copies.own, reference), suspects).run()

    with suppress(OutOfTime):
        within(failure.seconds, search)
    return suspects


class Search:
    """The likeliest changes first, until one or two of them cure the function."""

    def __init__(self, comparer: Comparer, likeness: Resemblance, suspects: list[Suspect]) -> None:
        self._comparer, self._likeness, self._suspects = comparer, likeness, suspects
        self._copies = comparer.copies
        self._results = {node for part in self._copies.own for node in results_in(part.node)}
        self._halves: dict[Any, Suspect] = {}
        """By what they do on the probe, the edits that a second one may complete."""

    def run(self) -> None:
        if self._best_cure(FEW, 0.8) > SURE:
            return
        steps = Steps(self._comparer)
        share = 0.9 if self._comparer.start == 1 else 0.55  # one mistake seldom needs a pair
        cure = self._best_cure((RENAMES, WRAPS, ADDS), share, steps.axes)
        if cure == -inf and not self._try_pairs():
            self._suspects += steps.substitutions()

    def _best_cure(self, kinds: Iterable[int], share: float, axes: Axes | None = None) -> float:
        """Try edits of these kinds, for a share of the time that is left."""
        edits = (
            Suspect(part, change.suspect, self._at_sight(kind, change), change)
            for kind, part in product(kinds, self._copies.own)
            for change in changes(part.node, kind, undo=True, axes=axes)
        )
        ranked = sorted(self._comparer.for_a_while(edits, 0.5), key=lambda edit: -edit.weight)
        for suspect in self._comparer.for_a_while(ranked, share):
            self._try(suspect)
        return max((s.weight for s in self._suspects if "cures" in s.evidence), default=-inf)

    def _at_sight(self, kind: int, change: Change) -> Evidence:
        evidence = self._likeness.of(change) | {kind: 1}
        if change.suspect in self._results:
            evidence["at a line's result"] = 1
        elif kind >= WRAPS and isinstance(change.suspect, ast.Name):
            evidence["wraps a variable"] = change.suspect.id not in self._comparer.cases[0]
        return evidence

    def _try(self, suspect: Suspect) -> None:
        if not (codes := self._copies.changed((suspect.part, suspect.change))):
            return
        result, gain = self._comparer.tried(lambda n: self._comparer.result(codes, n))
        if gain.get("mends cases") == 1 and (cure := self._comparer.cure(codes)):
            gain = {"cures": 1, **{key: gain[key] for key in ("finds values", "loses values")}}
            suspect.finding = f"A change here {cure}."
            self._comparer.hurry()
        suspect.evidence |= gain
        self._suspects.append(suspect)
        self._halves.setdefault((result.output, len(result.lines), suspect.node.lineno), suspect)

    def _try_pairs(self) -> bool:
        """Whether two edits cure it. They are tried in the order of the product of their ranks."""
        comparer, ranked = self._comparer, sorted(self._halves.values(), key=lambda s: -s.weight)
        ranks = [(i, j) for j in range(len(ranked)) for i in range(min(j, 2_000 // (j + 1)))]
        ranks.sort(key=lambda pair: (pair[0] + 1) * (pair[1] + 1))
        seeks_three = comparer.start > 2 and not any(s.evidence.get("leaves one") for s in ranked)
        for pair in ([ranked[i], ranked[j]] for i, j in comparer.for_a_while(ranks, 0.75)):
            codes = self._copies.changed(*((each.part, each.change) for each in pair))
            distance = comparer.distance(codes) if codes else None
            if distance == 0 and (cure := comparer.cure(codes)):
                for each in pair:
                    each.evidence["cures in a pair"] = 1
                    each.finding = f"A change here, with one more, {cure}."
                return True
            for each in pair if distance == 1 and seeks_three else ():
                each.evidence["leaves one in a pair"], seeks_three = 1, False
        return False
