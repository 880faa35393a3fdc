"""The mistakes that every exercise has for nothing: its reference, with one thing changed."""

import functools
from itertools import islice, product
from types import CodeType
from typing import Any

from autograder.checking.bounds import Bounds, Stopped
from autograder.checking.moves import FEW, RENAMES, WRAPS
from autograder.checking.rewriting import changes
from autograder.checking.syntax import Node, replaced
from autograder.checking.trials import aspects
from autograder.declare import Exercise, Mistake
from autograder.declare.source import BadEdit, Definition, parts, rebuilt

MOST = 400
MOST_STEPS = 100
"""Of the reference on its first case. One that does more, such as a solver, takes too long."""


@functools.lru_cache(maxsize=64)
def general_mistakes(exercise: Exercise) -> list[Mistake]:
    if "general" in exercise.guesses:  # it was released, and has no source
        return list(exercise.guesses["general"])
    try:
        found = parts(exercise.reference)
    except BadEdit:
        return []
    bounds = Bounds([part.node for part in found])
    codes = {part: bounds.compiled(part.node) for part in found}

    def slipped(changed: dict[Definition, Node], steps: int) -> Any:
        @functools.cache
        def built() -> Any:
            new: dict[Definition, CodeType] = {k: bounds.compiled(v) for k, v in changed.items()}
            return rebuilt(found[0], codes | new, lambda part: part.scope | bounds.names)

        def function(*arguments: Any, **named: Any) -> Any:
            bounds.allow(steps)
            try:
                return built()(*arguments, **named)
            except Stopped:
                raise OverflowError from None

        return function

    first = aspects(exercise, 0)[0].trials[0]
    if exercise.call or first.outcome_of(slipped({}, MOST_STEPS)).value is None:
        return []
    wide = ((kind, part) for part in found for kind in (WRAPS, RENAMES))
    mistakes = (
        Mistake(
            change.slip.name,
            f"Your results are what the formula gives {change.slip.advice}",
            slipped({part: replaced(part.node, change.path, change.new)}, 20 * MOST_STEPS),
        )
        for kind, part in [*product(FEW, found), *wide]
        for change in changes(part.node, kind, undo=False)
    )
    return list(islice(mistakes, MOST))
