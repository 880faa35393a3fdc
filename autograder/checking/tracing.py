"""The values that a right answer computes on its way, and which of them other code computes too."""

import ast
import copy
import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import chain, count
from typing import Any

import numpy as np

from autograder.checking.syntax import Node, at, call_of, is_stored, places
from autograder.checking.trials import run
from autograder.checking.values import count_entries, entries, plain, rounded
from autograder.declare import Case
from autograder.declare.source import compiled, parts, rebuilt

WATCH = "a watched value"
Match = IntEnum("Match", "NONE PLAIN ROUGH EXACT", start=0)
"""How values compare with the reference's. `PLAIN` ones, such as a 1, could be anything's."""


class Log(defaultdict[int, list[Any]]):
    """As `WATCH`, it keeps the first values of each expression, by that expression's number."""

    def __init__(self) -> None:
        super().__init__(list)
        self._calls = count()

    def __call__(self, number: int, value: Any) -> Any:
        if next(self._calls) > 3_000:  # of a long training loop, the beginning will do
            raise OverflowError
        if len(self[number]) < 100 and not callable(value):
            is_small = not isinstance(value, Iterator) and count_entries(value, 500) < 500
            self[number].append(plain(value) if is_small else None)
        return value


class Trace:
    """Of one case. With no public reference, the expected output is its only value."""

    def __init__(self, reference: Any, case: Case, expected: Any) -> None:
        self.log = Log()
        self.log(-1, expected)
        codes, results = _watched_parts(reference) if reference else ({}, set())
        if codes:
            run(rebuilt(next(iter(codes)), codes, lambda p: p.scope | {WATCH: self.log}), case)
        self._sizes = {n for each in case.values() for n in getattr(each, "shape", ())}
        self._numbers = {each for each in case.values() if isinstance(each, int | float)}
        self._given = {0.0, *keys(case.values())}
        self._given |= {-key for key in self._given if isinstance(key, float)}
        self.weights: dict[Any, float] = {}
        """Each expression's keys share a weight of 1, or of 2 if it is a line's result."""
        for number in sorted(self.log, key=lambda number: number not in results):
            values = self.log[number]
            several = values and all(isinstance(each, tuple) for each in values)
            for part in map(list, zip(*values, strict=False)) if several else [values]:
                self._add(part, 2 if number in results else 1)

    @functools.cached_property
    def _forms(self) -> set[Any]:
        """The keys, and the numbers negated, squared, or scaled by 2, a size or an argument."""
        numbers = np.unique(_telling(entries(tuple(self.log.values()))))
        factors = {1, 2, *self._sizes, *self._numbers}
        scales = [*{one / other for one in factors for other in factors if other}]
        forms = np.append(np.outer(numbers, scales), [numbers**2, abs(numbers) ** 0.5])
        return {*self.weights, *_float_keys(np.append(forms, -forms))}

    def match(self, values: list[Any]) -> Match:
        found = {*_float_keys(_telling(entries(values)))} or {*map(_whole, values)} - {None}
        if not (found := found - self._given):
            is_size = all(type(each) is int and each in self._sizes for each in values)
            return Match.ROUGH if is_size else Match.PLAIN
        if found <= self.weights.keys():
            return Match.EXACT
        return Match.ROUGH if found <= self._forms else Match.NONE

    def _add(self, values: list[Any], weight: float) -> None:
        numbers = _telling(entries(values))
        # Labels, counts and masks tell something only as a whole, and so does an order.
        tables = [v for v in values if isinstance(v, list) or getattr(v, "ndim", 0) == 2]
        rows = [] if numbers.size else chain(*tables)
        for found in {*_float_keys(numbers)}, {*map(_whole, [values, *values, *rows])} - {None}:
            new = found - self._given - self.weights.keys()
            self.weights |= dict.fromkeys(new, weight / (len(new) or 1))


def keys(values: Iterable[Any], whole: bool = True) -> list[Any]:
    """What these values are known by: each number to seven digits, and each array as a `whole`."""
    singles, arrays = [], []
    for each in values:
        if isinstance(each, float):
            singles.append(each)
        elif type(each) is np.ndarray and each.dtype.kind in "biuf":
            arrays.append(each)
        elif isinstance(each, list | tuple):
            arrays += map(entries, each if isinstance(each, tuple) else [each])
    wholes = [rounded(each.ravel()) for each in arrays if whole]
    return _float_keys(np.concatenate([singles, *arrays], axis=None)) + wholes


def watched(tree: Node, numbers: Iterator[int]) -> tuple[Node, dict[int, Node]]:
    """`tree` with each value handed to `WATCH` with a number, and its expressions by number."""
    twin, nodes, numbered = copy.deepcopy(tree), {}, {}
    for (_, node), (_, other), number in zip(places(tree), places(twin), numbers, strict=False):
        parts = [node, *getattr(node, "elts", ())]
        is_value = not any(isinstance(each, ast.Slice | ast.Starred) for each in parts)
        if isinstance(node, ast.expr) and is_value and not is_stored(node):
            nodes[number], numbered[other] = node, at(node, ast.Constant, number)

    class Watcher(ast.NodeTransformer):
        def visit(self, node: Node) -> Node:
            new = self.generic_visit(node)
            return call_of(node, WATCH, numbered[node], new) if node in numbered else new

    return Watcher().visit(twin), nodes


def results_in(tree: Node) -> set[Node]:
    """The expressions that are assigned or returned."""
    kinds = ast.Assign | ast.AugAssign | ast.Return
    return {each.value for each in ast.walk(tree) if isinstance(each, kinds)}


@functools.lru_cache(maxsize=64)
def _watched_parts(reference: Any) -> tuple[dict[Any, Any], set[int]]:
    codes, results, numbers = {}, {-1}, count()
    for part in parts(reference):
        tree, nodes = watched(part.node, numbers)
        codes[part], named = compiled(ast.Module([tree], [])), results_in(part.node)
        results |= {number for number, node in nodes.items() if node in named}
    return codes, results


def _telling(numbers: np.ndarray) -> np.ndarray:
    """Those that have too many digits to be met by chance."""
    two_digits = abs(numbers) * 10 ** (1 - np.floor(np.log10(abs(numbers))))
    is_long = abs(two_digits - two_digits.round()) > 1e-6
    return numbers[is_long & ((8 * numbers).round(11) % 1 > 0)]


def _float_keys(numbers: np.ndarray) -> list[Any]:
    return list(numbers.astype(np.float32).tolist())


def _whole(value: Any) -> Any:
    array = entries(value)
    is_telling = array.size > (2 if (array % 1).any() else 3) and np.ptp(array)
    return rounded(array) if is_telling else None
