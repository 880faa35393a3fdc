"""Which of a student's steps are right, and what the reference's values do in their place."""

import ast
import copy
import functools
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, cycle, product
from statistics import median_low
from typing import Any

import numpy as np

from autograder.checking.comparing import Comparer, Gain, Result
from autograder.checking.copies import Codes
from autograder.checking.syntax import Node, called, is_stored
from autograder.checking.tracing import WATCH, Log, Match, keys, results_in, watched
from autograder.checking.values import entries, rounded
from autograder.declare.source import Definition


class Steps:
    """Each expression of the function, watched on each of the comparer's cases."""

    def __init__(self, comparer: Comparer) -> None:
        self._comparer, numbers = comparer, count()
        self._codes: Codes = {}
        self._numbers: dict[Node, int] = {}
        self.parts: dict[Node, Definition] = {}
        for part in comparer.copies.own:
            tree, nodes = watched(part.node, numbers)
            self._codes[part] = comparer.copies.bounds.compiled(tree)
            self._numbers |= {node: number for number, node in nodes.items()}
            self.parts |= dict.fromkeys(nodes.values(), part)
        self._logs = {n: Log() for n in comparer.before}
        for n, log in self._logs.items():
            self._watched_by(log, n)
        self.results = set().union(*(results_in(part.node) for part in self._codes))
        self._match = functools.cache(self._find_match)
        self._worked_out = set().union(*({p.name, *_defined_in(p.node)} for p in self._codes))
        ran = ((node, self._values(node, n)) for n, node in product(self._logs, self.parts))
        self.axes = {node: _axes(values[0]) for node, values in ran if values}
        """Of each expression that runs, and of each variable."""
        self.axes |= {node.id: axes for node, axes in self.axes.items() if hasattr(node, "id")}

    def is_right(self, node: Node) -> bool:
        """Whether it gives the reference's very values."""
        return self._match(node) == Match.EXACT

    def only_fails(self, part: Definition, line: int) -> bool:
        """Whether some cases pass, and none of those runs this line."""
        numbers = [n for node, n in self._numbers.items() if self._line(node) == (part, line)][:1]
        ran = {n for n, log in self._logs.items() if any(map(log.get, numbers))}
        return set() < ran <= set(self._comparer.failing) < self._logs.keys()

    def substitutions(self) -> Iterator[tuple[Node, Gain]]:
        """Where the inputs are right, what is gained by putting in a value of the reference."""
        comparer, probe = self._comparer, self._comparer.probe
        log = comparer.trace(probe).log
        sources = {rounded(values): source for source, values in log.items()}.values()
        wrong = {self._line(n) for n in self.results & self.parts.keys() if not self._match(n)}
        nodes = [
            node
            for node in self._numbers
            if self._line(node) in wrong and self._values(node, probe) and not hasattr(node, "id")
            if node in self.results or not isinstance(node, ast.Constant)
        ]
        for node, source in product(filter(self._starts_right, nodes), sources):
            own = self._values(node, probe)
            values, given = _fitted(log[source], own), functools.partial(self._given, source)
            is_alike = (entries(values[0]).size == 1) == (entries(own[0]).size == 1)
            if (is_alike or node in self.results) and rounded(values) != rounded(own):
                gain = comparer.gain({probe: self._with(node, source, probe)}, given)
                if gain.is_promising:
                    after = {n: self._with(node, source, n) for n in self._logs}
                    yield node, comparer.gain(after, given)

    def _starts_right(self, node: Node) -> bool:
        """What the student worked out must be shown right, and no other variable wrong."""
        for each in ast.walk(node):
            least = Match.PLAIN if isinstance(each, ast.Name) else Match.NONE
            least = Match.ROUGH if getattr(each, "id", called(each)) in self._worked_out else least
            if self._values(each, self._comparer.probe) and self._match(each) < least:
                return False
        return True

    def _find_match(self, node: Node) -> Match:
        """One case can show it wrong, but it takes most of them to show it right."""
        logs = {n: self._values(node, n) for n in self._comparer.failing}
        found = [self._comparer.trace(n).match(values) for n, values in logs.items() if values]
        return Match.NONE if Match.NONE in found else median_low(found or [Match.PLAIN])

    def _line(self, node: Node) -> tuple[Definition, int]:
        return self.parts[node], node.lineno

    def _values(self, node: Node, n: int) -> list[Any]:
        return self._logs[n].get(self._numbers.get(node, -1), [])

    def _with(self, node: Node, source: int, n: int) -> Result:
        values = cycle(_fitted(self._comparer.trace(n).log.get(source), self._values(node, n)))
        number = self._numbers[node]
        return self._watched_by(lambda at, own: copy.copy(next(values)) if at == number else own, n)

    def _watched_by(self, watch: Any, n: int) -> Result:
        self._comparer.copies.bounds.names[WATCH] = watch
        return self._comparer.result(self._codes, n)

    def _given(self, source: int, n: int) -> set[Any]:
        return set(keys(self._comparer.trace(n).log.get(source, [])))


def _axes(value: Any) -> int:
    if isinstance(value, list) and value:
        return 1 + _axes(value[0])
    return 0 if isinstance(value, int | float) else getattr(value, "ndim", 1)


def _defined_in(tree: Node) -> set[str]:
    """The functions that it defines, and the variables that it assigns with `=`."""
    nodes = list(ast.walk(tree))
    targets = [target for node in nodes for target in getattr(node, "targets", ())]
    stored = filter(is_stored, chain(*map(ast.walk, targets)))
    names = {node.id for node in stored if isinstance(node, ast.Name)}
    return names | {node.name for node in nodes if isinstance(node, ast.FunctionDef)}


def _fitted(values: list[Any] | None, own: list[Any]) -> list[Any]:
    """The reference's values, one for each time that the student's expression is worked out."""
    if values and len(values) == 1 and own:
        if isinstance(values[0], list) and len(values[0]) == len(own) > 1:
            return values[0]
        with suppress(ValueError):
            return list(np.reshape(values, (len(own), *np.shape(own[0]))))
    return values or [None]
