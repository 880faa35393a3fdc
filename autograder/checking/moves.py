"""The table's edits that move code about, or drop it."""

import ast
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import TypeAlias

from autograder.checking.syntax import Node, at, called, like, operands, places, replaced

Rewrites: TypeAlias = Iterator[tuple[Node, Node]]
"""Each is what could stand in a node's place, and the part of the node that it blames."""

# How much an edit supposes. The less, the likelier that it is the slip that was made.
SWAPS, REMOVES, GUESSES, RENAMES, WRAPS, ADDS = range(6)
FEW = SWAPS, REMOVES, GUESSES
_REDUCING = {"sum", "mean", "max", "min", "std", "var", "norm", "argmax", "argmin", "any", "all"}
_COMPOUND = ast.For | ast.While | ast.If


def _other_axis(node: Node, _: object) -> Rewrites:
    if isinstance(node, ast.Call):
        others = [each for each in node.keywords if each.arg != "axis"]
        if len(others) < len(node.keywords):
            yield like(node, keywords=others), node
        if len(others) < len(node.keywords) or called(node) in _REDUCING:
            for axis in (0, 1):
                keyword = at(node, ast.keyword, "axis", at(node, ast.Constant, axis))
                yield like(node, keywords=[*others, keyword]), node


def _part_dropped(node: Node, _: object) -> Rewrites:
    for _, operand in operands(node):
        yield operand, node
    for index, keyword in enumerate(getattr(node, "keywords", ())):
        yield like(node, keywords=node.keywords[:index] + node.keywords[index + 1 :]), keyword
    # A block of one statement is dropped with that statement, which is the more exact place.
    if (
        isinstance(node, ast.stmt)
        and len(getattr(node, "body", ())) + len(getattr(node, "orelse", ())) != 1
    ):
        yield at(node, ast.Pass), node


def _regrouped(node: Node, _: object) -> Rewrites:
    """One operation, done earlier or later than it is."""
    for path, operand in operands(node):
        for way, inner in places(operand):
            if 0 < len(way) <= 3:
                yield replaced(operand, way, replaced(node, path, inner)), node
        for way, inner in places(operand):
            for step, rest in operands(inner) if 0 < len(way) <= 2 else ():
                yield replaced(inner, step, replaced(node, path + way, rest)), node


def _other_order(node: Node, _: object) -> Rewrites:
    for (one, first), (other, second) in combinations(operands(node), 2):
        if isinstance(node, ast.Call) or isinstance(getattr(node, "op", None), ast.MatMult):
            yield replaced(replaced(node, one, second), other, first), node
    for index in range(len(node.elts) - 1) if isinstance(node, ast.Tuple) else ():
        before, (one, other, *after) = node.elts[:index], node.elts[index:]
        yield like(node, elts=[*before, other, one, *after]), node
    for field, before, first, (second, *after) in _statements(node, followed=True):
        yield like(node, **{field: [*before, second, first, *after]}), first


def _other_indent(node: Node, _: object) -> Rewrites:
    for field, before, block, after in _statements(node):
        if not isinstance(block, _COMPOUND):
            continue
        first, last = block.body[0], block.body[-1]
        moves = []
        if len(block.body) > 1:
            moves.append(([*before, like(block, body=block.body[:-1]), last, *after], last))
            moves.append(([*before, first, like(block, body=block.body[1:]), *after], first))
        if isinstance(last, ast.If) and last.orelse:  # an `else` that gives up in the first round
            loop = like(block, body=[*block.body[:-1], like(last, orelse=[])])
            moves.append(([*before, loop, *last.orelse, *after], last.orelse[0]))
        if after:
            moves.append(
                ([*before, like(block, body=[*block.body, after[0]]), *after[1:]], after[0])
            )
        for index, line in enumerate(before):
            rest = before[:index] + before[index + 1 :]
            moves.append(([*rest, like(block, body=[line, *block.body]), *after], line))
        yield from ((like(node, **{field: body}), moved) for body, moved in moves)


def _other_branch(node: Node, _: object) -> Rewrites:
    """`if` for `elif` or `else`, or the reverse."""
    for field, before, test, after in _statements(node):
        if isinstance(test, ast.If) and test.orelse:
            body = [*before, like(test, orelse=[]), *test.orelse, *after]
            yield like(node, **{field: body}), test.orelse[0]
        elif isinstance(test, ast.If) and after:
            body = [*before, like(test, orelse=after[:1]), *after[1:]]
            yield like(node, **{field: body}), after[0]
    if isinstance(node, ast.If) and not node.orelse:
        yield ast.While(**vars(node)), node.test


def _statements(
    node: Node, followed: bool = False
) -> Iterator[tuple[str, list[Node], Node, list[Node]]]:
    """Each statement directly in `node`: its block's name, those before, itself, those after."""
    for field in ("body", "orelse") if isinstance(node, ast.stmt) else ():
        block = getattr(node, field, [])
        for index in range(len(block) - followed):
            yield field, block[:index], block[index], block[index + 1 :]


MOVES: dict[str, tuple[int, Callable[[Node, object], Rewrites]]] = {
    "other axis": (SWAPS, _other_axis),
    "other indent": (SWAPS, _other_indent),
    "other branch": (GUESSES, _other_branch),
    "other order": (GUESSES, _other_order),
    "part dropped": (REMOVES, _part_dropped),
    "regrouped": (GUESSES, _regrouped),
}
