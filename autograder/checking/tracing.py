"""The values that a right answer computes on its way, and which of them other code computes too."""

import ast
import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Any

import numpy as np

from autograder.checking.syntax import Node, at, call_of, is_stored, like, places
from autograder.checking.trials import run
from autograder.checking.values import count_entries, entries, plain, rounded
from autograder.declare import Case
from autograder.declare.source import compiled, parts, rebuilt

WATCH = "a watched value"


class Log(defaultdict[int, list[Any]]):
    """As `WATCH`, it keeps the first values of each expression, by that expression's id."""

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
        self._given = {0.0, *keys(case.values())}
        self._given |= {-key for key in self._given if isinstance(key, float)}
        self.weights: dict[Any, float] = {}
        """Each expression's keys share a weight of 1, or of 2 if it is a line's result."""
        for number in sorted(self.log, key=lambda number: number not in results):
            values = self.log[number]
            several = values and all(isinstance(each, tuple) for each in values)
            for part in map(list, zip(*values, strict=False)) if several else [values]:
                self._add(part, 2 if number in results else 1)

    def has(self, values: list[Any]) -> bool:
        """Whether the reference has them all, and that is more than chance."""
        found = {*_float_keys(_telling(entries(values)))} or {*map(_whole, values)} - {None}
        return set() < found - self._given <= self.weights.keys()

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


def watched(tree: Node) -> Node:
    """`tree` with the value of each expression handed to `WATCH`, after that expression's id."""
    values = {node for _, node in places(tree) if isinstance(node, ast.expr) and _is_value(node)}

    def visit(node: Node) -> Node:
        if not isinstance(node, ast.AST):
            return [*map(visit, node)] if isinstance(node, list) else node
        new = like(node, **{field: visit(child) for field, child in ast.iter_fields(node)})
        number = node in values and at(node, ast.Constant, id(node))
        return call_of(node, WATCH, number, new) if number else new

    return visit(tree)


def results_in(tree: Node) -> list[Node]:
    """The expressions that are assigned or returned."""
    kinds = ast.Assign | ast.AugAssign | ast.Return
    return [each.value for each in ast.walk(tree) if isinstance(each, kinds)]


@functools.lru_cache(maxsize=64)
def _watched_parts(reference: Any) -> tuple[dict[Any, Any], set[int]]:
    codes = {part: compiled(ast.Module([watched(part.node)], [])) for part in parts(reference)}
    return codes, {-1, *(id(node) for part in codes for node in results_in(part.node))}


def _is_value(node: Node) -> bool:
    inner = [node, *getattr(node, "elts", ())]
    return not is_stored(node) and not any(isinstance(n, ast.Slice | ast.Starred) for n in inner)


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
