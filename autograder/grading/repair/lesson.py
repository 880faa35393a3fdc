"""The released notebook, as slots that a student's cells fill."""

import ast
import functools
import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from autograder.exercises import EXERCISES
from autograder.grading.repair.document import Cell
from autograder.grading.repair.statements import Statement

Role = Literal[
    "prose",
    "demonstration",
    "given",  # locked code, such as the setup cell
    "exercise",  # one of svmkit's
    "check",  # its test cell
    "code",  # the answer to an instructor's own question
    "test",  # its test cell
    "written",
    "task",
]


@dataclass(frozen=True, eq=False)
class Slot:
    index: int
    role: Role
    cell: Cell
    node: dict[str, Any]
    """The released cell's JSON."""
    points: float | None
    """None where the cell carries no grade."""
    exercise: str = ""
    """The exercise that it holds or checks."""

    @property
    def grade_id(self) -> str:
        return self.cell.grade_id

    @property
    def is_answer(self) -> bool:
        return self.role in ("exercise", "code", "written")

    @property
    def is_locked(self) -> bool:
        locked = self.node["metadata"].get("nbgrader", {}).get("locked")
        return not self.is_answer and bool(locked or self.points is not None)


class Lesson:
    def __init__(self, released: str) -> None:
        self.notebook: dict[str, Any] = json.loads(released)
        stamp = self.notebook["metadata"].get("svmkit", {})
        self.name: str = stamp.get("lesson", "")
        self.version: str = stamp.get("version", "")
        self.slots = [_slot(index, node) for index, node in enumerate(self.notebook["cells"])]
        self.exercises = list(dict.fromkeys(s.exercise for s in self.slots if s.role == "check"))
        self.lines = {line for slot in self.slots for line in slot.cell.lines}
        answers = [part for slot in self.slots if slot.is_answer for part in slot.cell.statements]
        self.functions = {name for part in answers for name in part.defines} | {*self.exercises}
        self._stubs = {_bare(part.source) for part in answers}
        setup = [slot.cell for slot in self.slots if slot.grade_id == "setup"]
        self.imports = tuple(s.source for cell in setup for s in cell.statements if s.is_import)

    def is_stub(self, statement: Statement) -> bool:
        """Whether it is a function still as handed out, by this or another version."""
        node = statement.node
        if not isinstance(node, ast.FunctionDef) or "NotImplementedError" not in statement.source:
            return False
        body = node.body[1:] if ast.get_docstring(node) else node.body
        only_raises = len(body) == 1 and isinstance(body[0], ast.Raise)
        return only_raises or _bare(statement.source) in self._stubs


def _bare(source: str) -> str:
    return re.sub(r"#.*|\s", "", source)


@functools.lru_cache(maxsize=16)
def lesson_of(released: str) -> Lesson:
    return Lesson(released)


def checked_exercise(statement: Statement) -> str:
    """The exercise that a `check("…")` statement names, or "" for any other statement."""
    match statement.node:
        case ast.Expr(
            ast.Call(ast.Name("check") | ast.Attribute(attr="check"), [ast.Constant(str(name)), *_])
        ) if name in EXERCISES:
            return name
    return ""


def cell_of(node: dict[str, Any]) -> Cell:
    """A cell of the instructor's, which is known to be well formed."""
    grade_id = node["metadata"].get("nbgrader", {}).get("grade_id", "")
    return Cell(node["cell_type"], "".join(node["source"]), node.get("id", ""), grade_id)


def _slot(index: int, node: dict[str, Any]) -> Slot:
    cell = cell_of(node)
    marks = node["metadata"].get("nbgrader", {})
    points = float(marks.get("points", 0)) if marks.get("grade") or marks.get("task") else None
    role: Role
    exercise = ""
    if marks.get("task"):
        role = "task"
    elif cell.kind != "code":
        role = "written" if marks.get("solution") else "prose"
    elif marks.get("solution"):
        exercise = cell.grade_id if cell.grade_id in EXERCISES else ""
        role = "exercise" if exercise else "code"
    elif marks.get("grade"):
        exercise = next(filter(None, map(checked_exercise, reversed(cell.statements))), "")
        role = "check" if exercise else "test"
    else:
        role = "given" if marks.get("locked") or cell.grade_id == "setup" else "demonstration"
    return Slot(index, role, cell, node, points, exercise)
