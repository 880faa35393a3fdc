"""Make the table's edits in a syntax tree, or undo them, one at a time."""

import ast
import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product, starmap
from typing import NamedTuple, TypeAlias

from autograder.checking import syntax
from autograder.checking.moves import ADDS, GUESSES, MOVES, REMOVES, RENAMES, SWAPS, WRAPS, Rewrites
from autograder.checking.slips import SLIPS, GeneralSlip
from autograder.checking.syntax import NUMPY, Node, at, called, like, operands, places, variables

Axes: TypeAlias = Mapping[Node | str, int]
"""How many axes the values have: of expressions, and of variables by name."""
Choices: TypeAlias = dict[str, list[Node]]
"""What the table's letters may stand for at one place."""
Rule: TypeAlias = Callable[[Node, Choices], Rewrites]

_OF_PYTHON = {"abs", "len", "list", "range", "sorted"}
_CHAINS = {ast.Add: "sum", ast.Sub: "sum", ast.Mult: "product", ast.Div: "product"}
_VALUES = (ast.Name, ast.Call, ast.BinOp, ast.Subscript, ast.Attribute, ast.Compare, ast.ListComp)


class Change(NamedTuple):
    """One edit, at one place in a tree."""

    slip: GeneralSlip
    path: syntax.Path
    parent: Node
    old: Node
    new: Node
    suspect: Node
    """The part of the old tree that it blames."""


def changes(tree: Node, kind: int, undo: bool, axes: Axes | None = None) -> Iterator[Change]:
    """Each way to make an edit of this kind in `tree`, or to undo it, in the order of the table.

    Given `axes`, an edit that brings something in is made only where they know that it fits.
    """
    found, born = dict(places(tree)), variables(tree)
    slices = (node.slice for node in found.values() if isinstance(node, ast.Subscript))
    indices = {getattr(node, "id", None) for each in slices for node in ast.walk(each)}
    sites = []
    for path, node in found.items():
        parent = found.get(path[:-1])
        # Of `X[i]` or `X.T`, only the whole is wrapped.
        is_part = isinstance(parent, ast.Subscript | ast.Attribute) and node is parent.value
        if kind >= WRAPS and (is_part or not isinstance(node, _VALUES)):
            continue
        if kind < RENAMES or axes is None or node in axes or isinstance(node, ast.Expr):
            choices = _choices(node, born, indices, axes or {}) if kind >= RENAMES else {}
            sites.append((path, parent, node, choices))
    for (slip, rule), (path, parent, node, choices) in product(rules(undo)[kind], sites):
        for new, suspect in rule(node, choices):
            # A factor or a term is added to the whole product or sum, and not to each part.
            if kind != ADDS or not _chain(new) or _chain(new) != _chain(parent):
                yield Change(slip, path, parent, node, new, suspect)


def _choices(node: Node, born: dict[str, int], indices: set[Node], axes: Axes) -> Choices:
    names, own = [name for name in born if born[name] <= node.lineno], axes.get(node, -1)
    return {
        "u": [name for name in names if axes.get(name, own) == own],
        "v": [name for name in names if axes.get(name, own) <= own],
        "m": [name for name in names if axes.get(name) != 0],
        "i": [name for name in names if name in indices],
        "A": [node] * (own != 0),
    }


def _chain(node: Node) -> str | None:
    return _CHAINS.get(type(node.op)) if isinstance(node, ast.BinOp) else None


@functools.cache
def rules(undo: bool) -> dict[int, list[tuple[GeneralSlip, Rule]]]:
    """By kind."""
    found: dict[int, list[tuple[GeneralSlip, Rule]]] = defaultdict(list)
    for slip in SLIPS:
        for edit in slip.edits.split("; "):
            if edit in MOVES:
                kind, move = MOVES[edit]
                found[kind].append((slip, move))
                continue
            right, arrow, wrong = re.split(" ([→↔]) ", edit)
            ways = [(wrong, right) if undo else (right, wrong)]
            ways += [ways[0][::-1]] * (arrow == "↔")
            for kind, rule in filter(None, starmap(_rule, ways)):
                found[kind].append((slip, rule))
    return found


def _rule(old: str, new: str) -> tuple[int, Rule] | None:
    if (operator := _operator(old)) and (other := _operator(new)):
        return SWAPS, functools.partial(_other_operator, operator, other)
    if re.fullmatch(r"[a-z]\w\w+", old) and old not in ("break", "continue", "pass", "inf"):
        return SWAPS, functools.partial(_other_function, old, new)
    pattern, template = ast.parse(old).body[0], ast.parse(new).body[0]
    if isinstance(pattern, ast.Expr) and isinstance(template, ast.Expr):
        pattern, template = pattern.value, template.value  # type: ignore[assignment]
    before, after = (set(re.findall(r"\b[Aabcimuvk]\b", side)) for side in (old, new))
    brought = sorted(after - before)
    if "a" in brought or ("k" in before | after and old != "k"):
        return None  # only a variable can be brought in, and a number is changed where it stands
    kind = RENAMES if brought else GUESSES if old == "k" else SWAPS
    if old in ("a", "A") and isinstance(pattern, ast.expr):
        kind = ADDS if brought else WRAPS
    elif new in ("a", "A"):
        kind = REMOVES
    return kind, functools.partial(_other_code, pattern, template, brought)


def _operator(text: str) -> type | None:
    if not re.fullmatch(r"[^\w\s]+|and|or|in|not in", text):
        return None
    node: Node = ast.parse(f"a {text} b", mode="eval").body
    return type(node.ops[0] if isinstance(node, ast.Compare) else node.op)


def _other_operator(old: type, new: type, node: Node, _: Choices) -> Rewrites:
    if type(getattr(node, "op", None)) is old:
        yield like(node, op=new()), node
    for index, operator in enumerate(getattr(node, "ops", ())):
        if type(operator) is old:
            yield like(node, ops=[*node.ops[:index], new(), *node.ops[index + 1 :]]), node


def _other_function(old: str, new: str, node: Node, _: Choices) -> Rewrites:
    if called(node) != old:
        return
    arguments = [operand for _, operand in operands(node)]
    if len(arguments) > len(node.args):
        yield like(node, func=like(node.func, attr=new)), node
    elif isinstance(node.func, ast.Name) and new in ("min", "max", "sum", "any", "all"):
        yield like(node, func=like(node.func, id=new)), node
    else:
        yield like(node, func=_function(new, node)), node


def _other_code(
    pattern: Node, template: Node, brought: list[str], node: Node, choices: Choices
) -> Rewrites:
    bound: dict[str, Node] = {}
    is_bare = isinstance(pattern, ast.Name) and pattern.id in "aA"
    if (is_bare and choices.get(pattern.id) == []) or not _matches(pattern, node, bound):
        return
    for chosen in product(*(choices[letter] for letter in brought)):
        if getattr(node, "id", None) not in chosen or is_bare:
            more = {
                key: at(node, ast.Name, name, ast.Load())
                for key, name in zip(brought, chosen, strict=True)
            }
            yield _filled(template, bound | more, node), node


def _matches(pattern: Node, node: Node, bound: dict[str, Node]) -> bool:
    match pattern:
        case ast.Name("A" | "a" | "b" | "c" | "m" | "u" | "v" | "k" as letter):
            if letter in bound:
                return ast.unparse(bound[letter]) == ast.unparse(node)
            bound[letter] = node
            if letter == "k":
                return isinstance(node, ast.Constant) and type(node.value) in (int, float)
            return isinstance(node, ast.Name if letter in "muv" else ast.expr)
        case ast.Call():
            if called(node) != called(pattern) or node.keywords:
                return False
            return _matches(pattern.args, [operand for _, operand in operands(node)], bound)
        case list():
            pairs = zip(pattern, node, strict=False)
            return len(pattern) == len(node) and all(_matches(*pair, bound) for pair in pairs)
        case ast.AST():
            return type(node) is type(pattern) and all(
                _matches(getattr(pattern, field), getattr(node, field), bound)
                for field in pattern._fields
                if field != "ctx"
            )
    return type(pattern) is type(node) and bool(pattern == node)


def _filled(template: Node, bound: dict[str, Node], place: Node) -> Node:
    match template:
        case ast.Name(letter) if letter in bound:
            value = bound[letter]
            return like(value, ctx=template.ctx) if hasattr(value, "ctx") else value
        case ast.Name(word):
            return _function(word, place)
        case list():
            return [_filled(each, bound, place) for each in template]
        case ast.AST() if template._attributes:
            fields = (_filled(getattr(template, name), bound, place) for name in template._fields)
            return at(place, type(template), *fields)
    return template


def _function(word: str, place: Node) -> Node:
    node = at(place, ast.Name, word if word in _OF_PYTHON else NUMPY, ast.Load())
    for name in [] if word in _OF_PYTHON else ["linalg"] * (word == "norm") + [word]:
        node = at(place, ast.Attribute, node, name, ast.Load())
    return node
