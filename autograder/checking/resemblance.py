"""Whether an edit makes code read more like the reference, which needs no run to tell.

Code is read as words, which are names, numbers and operators, and as phrases: an operation's word
with that of one operand. Those that the reference has too are shared.
"""

import ast
import functools
from collections import Counter
from typing import Any

from autograder.checking.evidence import Evidence
from autograder.checking.rewriting import Change
from autograder.checking.syntax import Node, called, is_stored, operands, variables
from autograder.declare.source import Definition, parts

_SYNONYMS: dict[Any, Any] = {"maximum": "max", "minimum": "min", "dot": ast.Mult}
_SYNONYMS |= {ast.MatMult: ast.Mult, ast.Gt: ast.Lt, ast.GtE: ast.LtE}


class Resemblance:
    def __init__(self, own: list[Definition], reference: Any) -> None:
        self._named, self._counts = _read(own)
        _, self._wanted = _read(parts(reference) if reference else [])
        self._variables = {name for part in own for name in variables(part.node)}
        self._within = functools.cache(self._find_within)

    def of(self, change: Change) -> Evidence:
        outer = _word(change.parent, self._named)
        sides = change.old, change.new
        old, new = ({*self._within(n), (outer, _word(n, self._named))} for n in sides)
        brought = [f"brings {self._sort(term)}" for term in new.difference(self._counts)]
        taken = [f"takes {self._sort(term)}" for term in old - new if self._counts[term] == 1]
        return dict.fromkeys(brought + taken, 1)

    def _sort(self, term: Any) -> str:
        if term in self._variables:  # a right answer reads each of them
            return "a variable"
        whose = "a shared" if term in self._wanted else "another"
        noun = "phrase" if isinstance(term, tuple) else "word"
        return f"{whose} {noun}" if self._wanted else "a term"

    def _find_within(self, node: Node) -> frozenset[Any]:
        own = _terms(node, self._named)
        return frozenset(own).union(*map(self._within, ast.iter_child_nodes(node)))


def _read(code: list[Definition]) -> tuple[dict[str, Any], Counter[Any]]:
    """The word that each variable stands for, if that is plain, and the count of each term."""
    nodes: list[Node] = [n for part in code for n in ast.walk(part.node) if hasattr(n, "lineno")]
    named: dict[str, Any] = {}
    for node in sorted(nodes, key=lambda node: node.lineno):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name), value):
                named[name] = _word(value, named)
            case ast.For(ast.Tuple(names), ast.Call(ast.Name("zip"), values)):
                for target, value in zip(names, values, strict=False):
                    named[_word(target, {})] = _word(value, named)
            case ast.AugAssign(ast.Name(name)):
                named[name] = "sum"
    return named, Counter(term for node in nodes for term in _terms(node, named))


def _terms(node: Node, named: dict[str, Any]) -> list[Any]:
    """Its own word and phrases."""
    word = None if isinstance(node, ast.Subscript | ast.Attribute) else _word(node, {})
    if word is None or is_stored(node):
        return []
    inner = [operand for _, operand in operands(node)] or ast.iter_child_nodes(node)
    return [word, *((word, each) for n in inner if (each := _word(n, named)) is not None)]


def _word(node: Node, named: dict[Any, Any]) -> Any:
    match node:
        case ast.Name(word) | ast.Constant(int() | float() as word):
            return named.get(word, word)
        case ast.Subscript(whole) | ast.Attribute(whole):
            return _word(whole, named)
    operator = getattr(node, "ops", [getattr(node, "op", None)])[0]
    name = type(operator) if operator else called(node)
    return _SYNONYMS.get(name, name)
