"""Find the places in a syntax tree, and put something else in one. No tree is ever altered."""

import ast
from collections.abc import Iterator
from typing import Any, TypeAlias

Node: TypeAlias = Any
Path: TypeAlias = tuple[tuple[str, int | None], ...]
"""The way down from a node: a field at each step, and an index if it is a list."""

NUMPY = "the numpy"  # by this name new code reaches NumPy; no variable can have taken it
_MODULES = {"np", "numpy", "math", "linalg"}


def like(node: Node, **fields: Any) -> Node:
    return type(node)(**(vars(node) | fields))


def at(place: Node, kind: type, *fields: object) -> Node:
    """A new node, at the position of `place`."""
    return kind(*fields, lineno=place.lineno, col_offset=place.col_offset)


def call_of(place: Node, name: str, *arguments: Node) -> Node:
    return at(place, ast.Call, at(place, ast.Name, name, ast.Load()), list(arguments), [])


def variables(tree: Node) -> dict[str, int]:
    """The parameters in `tree` and the names that it assigns to, with the first line of each."""
    nodes: list[Node] = [n for n in ast.walk(tree) if isinstance(n, ast.arg | ast.Name)]
    found: dict[str, int] = {}
    for node in sorted(nodes, key=lambda node: node.lineno):
        if isinstance(node, ast.arg) or is_stored(node):
            found.setdefault(getattr(node, "arg", None) or node.id, node.lineno)
    return found


def replaced(node: Node, path: Path, new: Node) -> Node:
    """A copy of `node` with `new` at `path`, which shares all else with it."""
    if not path:
        return new
    (field, index), child = path[0], getattr(node, path[0][0])
    if index is None:
        return like(node, **{field: replaced(child, path[1:], new)})
    changed = [*child[:index], replaced(child[index], path[1:], new), *child[index + 1 :]]
    return like(node, **{field: changed})


def places(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every statement and value in `node`, but for those that take no part in its result."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.Raise() | ast.JoinedStr():
            return
    is_function = path[-1:] == (("func", None),)
    is_target = is_stored(node) and not isinstance(node, ast.Tuple)
    if isinstance(node, ast.stmt | ast.expr) and not (is_function or is_target):
        if is_module(node):
            return
        yield path, node
    for field, child in ast.iter_fields(node) if called(node) != "print" else ():
        if field not in ("annotation", "returns", "decorator_list", "pattern"):
            for index, each in enumerate(child) if isinstance(child, list) else [(None, child)]:
                if isinstance(each, ast.AST) and (each._fields or each._attributes):
                    yield from places(each, (*path, (field, index)))


def operands(node: Node) -> list[tuple[Path, Node]]:
    """What an operator or a call works on. `x.sum()` and `np.sum(x)` have the same."""
    match node:
        case ast.BinOp(left, _, right):
            return [((("left", None),), left), ((("right", None),), right)]
        case ast.UnaryOp(_, operand):
            return [((("operand", None),), operand)]
        case ast.Subscript(value):
            return [((("value", None),), value)]
        case ast.BoolOp(_, values):
            return [((("values", index),), value) for index, value in enumerate(values)]
        case ast.Call(function, arguments):
            found: list[tuple[Path, Node]] = [((("args", n),), a) for n, a in enumerate(arguments)]
            if isinstance(function, ast.Attribute) and not is_module(function.value):
                found.insert(0, ((("func", None), ("value", None)), function.value))
            return found
    return []


def called(node: Node) -> str | None:
    """The name of the function that `node` calls, however it is reached."""
    return _last_name(node.func) if isinstance(node, ast.Call) else None


def is_module(node: Node) -> bool:
    return _last_name(node) in _MODULES


def is_stored(node: Node) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _last_name(node: Node) -> str | None:
    return getattr(node, "attr", None) or getattr(node, "id", None)
