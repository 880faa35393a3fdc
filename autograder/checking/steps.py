"""The values of a student's steps, and what the reference's values do in their place."""

import ast
import copy
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, product
from typing import Any

import numpy as np

from autograder.checking.comparing import Comparer, Result
from autograder.checking.evidence import Suspect
from autograder.checking.syntax import Node, called, variables
from autograder.checking.tracing import WATCH, Log, keys, results_in, watched
from autograder.checking.values import rounded

LEADS_UP = "Up to here your values match steps of a right answer, and here they stop matching."


class Steps:
    """Each expression of the function, watched on each of the comparer's cases."""

    def __init__(self, comparer: Comparer) -> None:
        self._comparer, bounds, own = comparer, comparer.copies.bounds, comparer.copies.own
        self._codes = {part: bounds.compiled(watched(part.node)) for part in own}
        self._parts: dict[Node, Any] = {node: part for part in own for node in ast.walk(part.node)}
        self._logs = {n: Log() for n in comparer.before}
        for n, log in self._logs.items():
            self._watched_by(log, n)
        ran = ((node, self._values(node, n)) for n, node in product(self._logs, self._parts))
        self.axes = {node: _axes(values[0]) for node, values in ran if values}
        """Of each expression that runs, and of each variable."""
        self.axes |= {node.id: axes for node, axes in self.axes.items() if hasattr(node, "id")}

    def substitutions(self) -> Iterator[Suspect]:
        """What a value of the reference gains, as the result of a line whose inputs are right."""
        probe, trace = self._comparer.probe, self._comparer.trace(self._comparer.probe)
        sources = {rounded(values): source for source, values in trace.log.items()}.values()
        made = {name for part in self._codes for name in _defined_in(part.node)}
        results = [node for part in self._codes for node in results_in(part.node)]
        for node in results if len(trace.log) > 1 else ():  # or else the reference is private
            inputs = (each for each in ast.walk(node) if getattr(each, "id", called(each)) in made)
            own, *read = (self._values(each, probe) for each in (node, *inputs))
            if own and not trace.has(own) and all(map(trace.has, filter(None, read))):
                for source in sources:
                    gain = self._comparer.tried(partial(self._with, node, source))[1]
                    yield Suspect(self._parts[node], node, gain | {"is given": 1}, None, LEADS_UP)

    def _values(self, node: Node, n: int) -> list[Any]:
        return self._logs[n].get(id(node), [])

    def _with(self, node: Node, source: int, n: int) -> Result:
        """Nothing is gained by the values that it is given."""
        given, number = self._comparer.trace(n).log.get(source, []), id(node)
        values = cycle(_fitted(given, self._values(node, n)))
        new = self._watched_by(lambda at, own: copy.copy(next(values)) if at == number else own, n)
        free = set(keys(given)) - self._comparer.before[n].matched
        return new._replace(matched=new.matched - free)

    def _watched_by(self, watch: Any, n: int) -> Result:
        self._comparer.copies.bounds.names[WATCH] = watch
        return self._comparer.result(self._codes, n)


def _axes(value: Any) -> int:
    if isinstance(value, list) and value:
        return 1 + _axes(value[0])
    return 0 if isinstance(value, int | float) else getattr(value, "ndim", 1)


def _defined_in(tree: Node) -> Iterator[str]:
    """The functions that it defines, and the variables that it assigns with `=`."""
    for node in ast.walk(tree):
        yield from [node.name] if isinstance(node, ast.FunctionDef) else ()
        for target in getattr(node, "targets", ()):
            yield from variables(target)


def _fitted(values: list[Any], own: list[Any]) -> list[Any]:
    """The reference's values, one for each time that the student's expression is worked out."""
    if len(values) == 1 and own:
        if isinstance(values[0], list) and len(values[0]) == len(own) > 1:
            return values[0]
        with suppress(ValueError):
            return list(np.reshape(values, (len(own), *np.shape(own[0]))))
    return values or [None]
