"""Whether an edit makes code read more like the reference, which needs no run to tell.

Code is read as words, which are names, numbers and operators, and as phrases: an operation's word
with that of one operand.
"""

import ast
import functools
from collections import Counter
from typing import Any

from autograder.checking.rewriting import Change
from autograder.checking.syntax import Node, called, is_stored, operands, variables
from autograder.declare.source import Definition, parts

_SYNONYMS: dict[Any, Any] = {"maximum": "max", "minimum": "min", "dot": ast.Mult}
_SYNONYMS |= {ast.MatMult: ast.Mult, ast.Gt: ast.Lt, ast.GtE: ast.LtE}


class Resemblance:
    def __init__(self, own: list[Definition], reference: Any) -> None:
        nodes = [node for part in own for node in ast.walk(part.node)]
        self._counts = Counter(term for node in nodes for term in _terms(node))
        self._variables = {name for part in own for name in variables(part.node)}
        self._within = functools.cache(self._find_within)
        public = parts(reference) if reference else []
        self._wanted = {term for part in public for term in self._within(part.node)}

    def odds(self, change: Change) -> float:
        """What it adds to the log odds that undoing this slip is the cure."""
        outer = _word(change.parent)
        old, new = ({*self._within(n), (outer, _word(n))} for n in (change.old, change.new))
        gained = {self._worth(term)[0] for term in new.difference(self._counts)}
        return sum(gained) + sum({self._worth(t)[1] for t in old - new if self._counts[t] == 1})

    def _worth(self, term: Any) -> tuple[float, float]:
        """Of gaining this word or phrase, and of losing it."""
        if term in self._variables:  # a right answer reads each of them
            return 1, -2.5
        if isinstance(term, tuple):
            return (1.5, -0.5) if term in self._wanted else (0, 0)
        return (0.7, -0.4) if term in self._wanted else (-1, 1) if self._wanted else (0, 0)

    def _find_within(self, node: Node) -> frozenset[Any]:
        return frozenset(_terms(node)).union(*map(self._within, ast.iter_child_nodes(node)))


def _terms(node: Node) -> list[Any]:
    """Its own word and phrases."""
    word = None if isinstance(node, ast.Subscript | ast.Attribute) else _word(node)
    if word is None or is_stored(node):
        return []
    inner = [operand for _, operand in operands(node)] or ast.iter_child_nodes(node)
    return [word, *((word, each) for each in map(_word, inner) if each is not None)]


def _word(node: Node) -> Any:
    match node:
        case ast.Name(word) | ast.Constant(int() | float() as word):
            return word
        case ast.Subscript(whole) | ast.Attribute(whole):
            return _word(whole)
    operator = getattr(node, "ops", [getattr(node, "op", None)])[0]
    name = type(operator) if operator else called(node)
    return _SYNONYMS.get(name, name)
