"""Changed copies of a student's function, and a safe way to run them."""

from collections.abc import Callable, Collection
from copy import deepcopy
from types import CodeType
from typing import Any, TypeAlias

from autograder.checking import purity
from autograder.checking.bounds import Bounds, Stopped
from autograder.checking.calls import Outcome
from autograder.checking.syntax import Node, places, replaced
from autograder.checking.trials import run
from autograder.checking.values import count_entries
from autograder.declare import Case
from autograder.declare.source import (
    Definition,
    NoSource,
    definitions,
    function_of,
    names_in,
    rebuilt,
)

Codes: TypeAlias = dict[Definition, CodeType]


class Copies:
    """Raises `NoSource` if there can be none."""

    def __init__(self, function: Any, passed: Collection[str], applied: Callable[..., Any]) -> None:
        """The helpers named in `passed` have checks of their own, and are left as they are.

        `applied` makes an answer a function of a case's arguments.
        """
        home = getattr(function_of(function), "__globals__", None)
        self._parts = definitions(
            function, lambda helper: getattr(function_of(helper), "__globals__", 0) is home
        )
        if not all(purity.only_computes(part.node) for part in self._parts):
            raise NoSource
        self.own = [part for part in self._parts if part.name not in passed]
        self.bounds = Bounds([part.node for part in self._parts])
        self._applied = applied
        self._codes = {part: self.bounds.compiled(part.node) for part in self._parts}
        self._globals = {
            part: purity.offered(dict(names_in(part.node, part.scope))) for part in self._parts
        }
        self._limits: dict[int, tuple[int, int]] = {}

    def changed(self, *edits: tuple[Definition, Any]) -> Codes:
        """The code with one or two of these parts' `Change`s, or none if they cannot be made."""
        trees: dict[Definition, Node] = {}
        edits = tuple(sorted(edits, key=lambda edit: len(edit[1].path)))
        outer = edits[0][1].path
        for part, change in edits:
            tree, paths = trees.get(part, part.node), [change.path]
            if part in trees and change.path[: len(outer)] == outer:  # which may have moved it
                paths = [path for path, node in places(tree) if node is change.old]
            if not paths:
                return {}
            trees[part] = replaced(tree, paths[0], change.new)
        try:
            return {part: self.bounds.compiled(tree) for part, tree in trees.items()}
        except (SyntaxError, TypeError, ValueError):  # say, a `break` with no loop
            return {}

    def run(self, codes: Codes, case: Case, most_steps: int = 20_000) -> Outcome:
        """A copy may take and return a few times as much as the unchanged function does."""
        if codes and id(case) not in self._limits:
            self.run({}, case)
        steps, entries = self._limits.get(id(case), (most_steps, 100_000))

        def function(*arguments: Any) -> Any:
            copy = rebuilt(self._parts[0], self._codes | codes, self._scope)
            value = self._applied(copy)(*arguments)
            if count_entries(value, most=entries) > entries:  # it may even hold itself
                raise Stopped
            return value

        self.bounds.allow(steps)
        try:
            outcome, steps = run(function, case), self.bounds.steps
        except Stopped:
            outcome, steps = Outcome("timeout"), 300
        if id(case) not in self._limits:
            self._limits[id(case)] = 100 + 5 * steps, 2_000 + 3 * count_entries(outcome.value)
        return outcome

    def _scope(self, part: Definition) -> dict[str, Any]:
        shared, data = self._globals[part]
        return self.bounds.names | shared | (deepcopy(data) if data else {})
