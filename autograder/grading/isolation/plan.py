"""Decide which statements a student's process runs, and in which order."""

import ast
from collections import defaultdict
from dataclasses import dataclass

from autograder.grading.repair.lesson import Slot
from autograder.grading.repair.matching import Work
from autograder.grading.repair.statements import Statement, split

# Each takes a second or so to import, which is wasted where nothing that is graded uses it.
SLOW_LIBRARIES = {
    *["matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "ipywidgets", "IPython"],
    *["sklearn", "scipy", "pandas", "sympy", "torch"],
}
SLOW_NAMES = {"SVC", "read_table"}
OPAQUE = {"eval", "exec", "globals", "vars"}


@dataclass(eq=False)
class Step:
    """One statement, or one test cell."""

    statements: list[Statement]
    origin: str
    """"student", "given", "demonstration", "restored" (one that was deleted) or "test"."""
    place: int
    """The position of its cell in the submission."""
    slot: Slot | None = None
    needed: bool = False
    """Whether a score may depend on it. The others get less time, and are dropped if suspect."""
    snapshot: str = ""
    """An exercise to be judged with the notebook's names as they stand after this step."""

    @property
    def statement(self) -> Statement:
        return self.statements[0]


def exercise_plan(work: Work) -> list[Step]:
    steps = _all_steps(work, {})
    checks = [slot for slot in work.lesson.slots if slot.role == "check"]
    places = {check.exercise: _judged_at(work, check) for check in checks}
    shapers = _shapers(steps)
    names = _mark_needed(steps, _always(steps), len(work.cells), shapers)
    for name, place in places.items():
        names |= _mark_needed(steps, shapers[name], place, shapers)
    steps = _runnable(steps, names)
    for name, place in places.items():
        before = [index for index, step in enumerate(steps) if step.place <= place]
        snapshot = Step([Statement("")], "given", place, needed=True, snapshot=name)
        steps.insert(max(before, default=-1) + 1, snapshot)
    return steps


def test_plan(work: Work, tests: dict[Slot, list[Statement]]) -> list[Step]:
    steps = _all_steps(work, tests)
    last = [step for step in steps if step.origin == "test"][-1]
    names = _mark_needed(steps, _always(steps), last.place, _shapers(steps), whole_cells=True)
    steps = _runnable(steps, names)
    return steps[: steps.index(last) + 1]


def _judged_at(work: Work, check: Slot) -> int:
    """At its test cell, as in Run All, unless the definition that counts comes later."""
    cell, statement = work.definitions.get(check.exercise, (None, None))
    if not cell or not statement or work.lesson.is_stub(statement):
        return len(work.cells)
    return max(map(work.cells.index, [cell, work.chosen.get(check, cell)]))


def _all_steps(work: Work, tests: dict[Slot, list[Statement]]) -> list[Step]:
    """The student's cells in their own order, and the lesson's after those that precede them."""
    places = {cell: place for place, cell in enumerate(work.cells)}
    steps = []
    answered: set[str] = set()
    for cell in work.cells:
        own = work.is_own_code(cell)
        home = work.homes.get(cell)
        if not own and not (home and home.role == "demonstration"):
            continue
        for statement in (home.cell if home and not own else cell).statements:  # parsed already
            if statement.error:
                continue
            if not work.lesson.is_stub(statement):
                answered |= statement.defines
            elif statement.defines & answered:
                continue
            steps.append(Step([statement], "student" if own else "demonstration", places[cell]))
    latest = last_answer = -1
    for slot in work.lesson.slots:
        copy = work.chosen.get(slot)
        place = places[copy] if copy else latest
        latest = max(latest, place)
        if slot.role in ("exercise", "code", "given"):
            last_answer = max(last_answer, place)
        if slot in tests:
            last_answer = max(last_answer, place)
            steps.append(Step(tests[slot], "test", last_answer, slot, needed=True))
        elif slot.role == "given" or (slot.role == "demonstration" and not copy):
            origin = "given" if slot.role == "given" else "restored"
            place = -1 if slot.grade_id == "setup" else place
            steps += [Step([part], origin, place) for part in slot.cell.statements if part.node]
    return sorted(steps, key=lambda step: step.place)


def _runnable(steps: list[Step], names: set[str]) -> list[Step]:
    """Those that are needed, and the rest of the student's own."""
    kept = [
        step
        for step in steps
        if step.needed
        or (step.origin == "student" and (names & OPAQUE or not _is_slow_import(step.statement)))
    ]
    # An import inside a function must not count against the time of its first call.
    inner = [step.statement for step in kept if step.needed and step.statement.is_definition]
    modules = sorted({name for statement in inner for name in _slow_modules(statement)})
    early = [Step(split(f"import {name} as _"), "given", -1, needed=True) for name in modules]
    return early + _hoisted(kept)


def _always(steps: list[Step]) -> list[Step]:
    return [s for s in steps if s.origin in ("given", "test") or _binds_unseen(s.statement)]


def _mark_needed(
    steps: list[Step],
    roots: list[Step],
    horizon: int,
    shapers: dict[str, list[Step]],
    whole_cells: bool = False,
) -> set[str]:
    """Mark `roots`, and whatever shapes a name that a marked step reads. Returns those names.

    A cell past `horizon` runs too late to matter, unless nothing earlier has the name.
    """
    names: set[str] = set()
    seen = set()
    waiting = list(roots)
    while waiting:
        step = waiting.pop()
        if step in seen:
            continue
        seen.add(step)
        step.needed = True
        for name in {name for statement in step.statements for name in statement.reads} - names:
            names.add(name)
            waiting += [other for other in shapers[name] if other.place <= horizon] or shapers[name]
        if whole_cells and step.origin == "demonstration":  # it may seed a generator, say
            waiting += [o for o in steps if (o.origin, o.place) == (step.origin, step.place)]
    return names


def _shapers(steps: list[Step]) -> dict[str, list[Step]]:
    """For each name, the steps that have a say in its value."""
    steps = [step for step in steps if step.origin != "test"]
    present = [step.statement for step in steps if step.origin != "restored"]
    bound = {name for statement in present for name in statement.binds}
    modules = {name for step in steps if step.statement.is_import for name in step.statement.binds}
    functions = {name: step.statement for step in steps for name in step.statement.defines}
    code = modules | functions.keys()
    shapers = defaultdict(list)
    for step in steps:
        statement = step.statement
        changed: set[str] = set()
        if not statement.is_definition:
            changed |= statement.alters
        if not statement.is_definition and step.origin == "student":
            called = [functions[name] for name in statement.reads & functions.keys()]
            changed = changed.union(statement.passes, *(function.alters for function in called))
        names = statement.binds | (changed - code)
        for name in names - bound if step.origin == "restored" else names:
            shapers[name].append(step)
    return shapers


def _binds_unseen(statement: Statement) -> bool:
    match statement.node:
        case ast.ImportFrom("__future__") | ast.ImportFrom(names=[ast.alias("*")]):
            return True
    return "run_cell_magic('writefile'" in statement.source


def _slow_modules(statement: Statement) -> set[str]:
    return {name for name in statement.imports if name.partition(".")[0] in SLOW_LIBRARIES}


def _is_slow_import(statement: Statement) -> bool:
    from_svmkit = "svmkit" in statement.imports and statement.binds & SLOW_NAMES
    return statement.is_import and bool(from_svmkit or _slow_modules(statement))


def _hoisted(steps: list[Step]) -> list[Step]:
    """Where cells are out of order, run what defines a name before the step that cannot wait."""
    first: dict[str, Step] = {}
    for step in steps:
        if step.origin != "test":
            first |= {name: step for name in step.statement.binds if name not in first}
    ordered: dict[Step, None] = {}
    entered = set()
    waiting = steps[::-1]
    while waiting:
        step = waiting[-1]
        if step in entered or not step.needed:
            ordered.setdefault(waiting.pop())
            continue
        entered.add(step)
        early = {name for statement in step.statements for name in statement.evaluates}
        called = [first[name].statement for name in early & first.keys()]
        early |= {name for statement in called if statement.defines for name in statement.reads}
        sources = [first[name] for name in sorted(early & first.keys(), reverse=True)]
        waiting += [source for source in sources if source not in entered]
    return list(ordered)
