"""An instructor's own test cells, run in the student's process and scored by nbgrader's rules."""

import functools
import json
from dataclasses import dataclass
from typing import Any

from autograder.grading.isolation import limits, wire
from autograder.grading.isolation.plan import Step
from autograder.grading.isolation.session import Session
from autograder.grading.repair.lesson import Lesson, Slot, cell_of, checked_exercise
from autograder.grading.repair.statements import Statement


@dataclass(frozen=True)
class Verdict:
    score: float
    advice: str = ""
    output: str = ""


@functools.lru_cache(maxsize=16)
def own_tests(lesson: Lesson, master: str) -> dict[Slot, list[Statement]]:
    """Each test in full, hidden part included. Also whatever was added to an exercise's check."""
    cells = {cell.grade_id: cell for cell in map(cell_of, json.loads(master)["cells"])}
    tests = {}
    for slot in lesson.slots:
        if slot.role in ("test", "check"):
            statements = cells.get(slot.grade_id, slot.cell).statements
            if slot.role == "check":
                statements = [part for part in statements if not checked_exercise(part)]
            if statements:
                tests[slot] = statements
    return tests


def verdicts(steps: list[Step], session: Session) -> dict[Slot, Verdict]:
    session.run()
    found = {}
    # Once it has met a hidden test, anything that the student's process says could quote it.
    discreet = False
    for step in steps:
        if step.slot is None:
            continue
        visible = {part.source for part in step.slot.cell.statements}
        discreet |= any(part.source not in visible for part in step.statements)
        if step in session.faults:
            found[step.slot] = Verdict(0.0, f"The test did not finish: {session.faults[step]}.")
            continue
        try:
            found[step.slot] = _verdict(step, session.replies[step], visible, discreet)
        except wire.Broken:
            found[step.slot] = Verdict(0.0, "The test did not finish.")
    return found


def _verdict(step: Step, reply: dict[str, Any], visible: set[str], discreet: bool) -> Verdict:
    assert step.slot is not None and step.slot.points is not None
    error, out, err = (wire.text(reply.get(key), limits.OUTPUT) for key in ("error", "out", "err"))
    output = "" if discreet else (out + err + error).strip()
    if error:
        done = reply.get("done")
        failed = [part.source for index, part in enumerate(step.statements) if index == done]
        if failed and failed[0] in visible:
            return Verdict(0.0, f"This test failed: `{failed[0]}`", output)
        return Verdict(0.0, "A hidden test failed.", output)
    if err:
        return Verdict(
            0.0, "The test drew a warning or other text on stderr, which fails it.", output
        )
    points = step.slot.points
    try:
        credit = float(wire.text(reply.get("result") or ""))
    except ValueError:
        credit = points
    return Verdict(credit if 0 <= credit <= points else points, "", output)
