"""Find the written answers, wherever they were typed."""

import ast

from autograder.grading.repair.document import Cell
from autograder.grading.repair.lesson import Slot
from autograder.grading.repair.matching import Work, surroundings

# Text elsewhere with fewer words is a heading or a name, not a stray answer.
SENTENCE = 8


def find_written_answers(work: Work) -> None:
    slots = [slot for slot in work.lesson.slots if slot.role == "written"]
    for slot in slots:
        if copies := work.copies(slot):
            _fill(work, slot, {cell: cell.source for cell in copies if not _is_blank(cell, slot)})
    # An answer placed by guesswork may be the answer to another question too.
    loose = {cell: text for cell in work.cells if (text := _own_prose(work, cell))}
    for slot in slots:
        if slot not in work.answers:
            _search(work, slot, loose)


def _search(work: Work, slot: Slot, loose: dict[Cell, str]) -> None:
    nearby = surroundings(work, slot)
    for cell in nearby:
        if cell not in work.homes and cell.lines == slot.cell.lines:
            work.homes[cell] = slot
            work.chosen[slot] = cell
    has_cell = slot in work.chosen
    found = {cell: loose[cell] for cell in nearby if cell in loose and not _is_blank(cell, slot)}
    if not found and not has_cell:
        found = {cell: cell.source for cell in nearby if cell not in work.homes and cell.lines}
        found = {cell: text for cell, text in loose.items() if not _is_blank(cell, slot)} | found
    if found:
        _fill(work, slot, found)
        work.repairs.append(
            f"The written answer {slot.grade_id} was not in its marked cell; "
            "the text that seems to be it was put there."
        )
    elif not has_cell:
        work.repairs.append(
            f"Found no written answer {slot.grade_id}, nor any text that may be it."
        )
    elif any(len(text.split()) >= SENTENCE for text in loose.values()):
        work.repairs.append(
            f"The written answer {slot.grade_id} is blank, but the student wrote text elsewhere "
            "in the notebook: look at it in Formgrader."
        )


def _fill(work: Work, slot: Slot, texts: dict[Cell, str]) -> None:
    if not texts:
        return
    attachments = {name: data for cell in texts for name, data in cell.attachments.items()}
    source = "\n\n".join(dict.fromkeys(texts.values()))
    work.answers[slot] = Cell("markdown", source, attachments=attachments)
    if slot not in work.chosen and (free := [cell for cell in texts if cell not in work.homes]):
        work.chosen[slot] = free[0]
    for cell in texts:
        if work.homes.setdefault(cell, slot) is slot and cell.grade_id and cell.kind != "markdown":
            work.repairs.append(
                f"Changed the cell type from {cell.kind} to markdown: {slot.grade_id}."
            )


def _is_blank(cell: Cell, slot: Slot) -> bool:
    return cell.lines in ((), slot.cell.lines) and not cell.attachments


def _own_prose(work: Work, cell: Cell) -> str:
    """The student's own words in a cell, if it is not an answer already and not code."""
    home = work.homes.get(cell)
    if work.is_unchanged(cell) or (home and home.is_answer):
        return ""
    if cell.kind == "code" and not _reads_as_prose(cell):
        return ""
    if home is None:
        return cell.source.strip("\n") if cell.lines else ""
    return "\n".join(line for line in cell.lines if line not in work.lesson.lines)


def _reads_as_prose(cell: Cell) -> bool:
    """Whether a code cell holds only comments, strings, printed text or plain words."""
    for statement in cell.statements:
        match statement.node:
            case ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print"), [ast.Constant(str())])):
                pass
            case None if not statement.defines:
                pass
            case _:
                return False
    return len(cell.source.split()) >= 3
