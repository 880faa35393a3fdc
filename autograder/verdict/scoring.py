"""Score a submission's code.

Each question is scored on one run: Run All, unless the rescue does better on what the student
can see. Only then are its hidden cases counted.
"""

import math
import re
from contextlib import closing
from dataclasses import dataclass, field, replace

from autograder.checking.examiner import Examiner
from autograder.checking.report import Report
from autograder.notebook.document import NeedsAttention
from autograder.notebook.lesson import Slot, Work
from autograder.notebook.statements import Statement
from autograder.sandbox import limits
from autograder.sandbox.process import Overdue, Stopwatch
from autograder.sandbox.session import Ran, Session, Startup
from autograder.verdict import programs
from autograder.verdict.job import Assignment
from autograder.verdict.obstacles import refuse_if_blocked
from autograder.verdict.programs import Step, needs
from autograder.verdict.running import Check, Run

MOST_NOTES = 5
POINTING_SECONDS = 0.07
"""For all of a submission's answers, where a whole class is being graded."""
# Each takes long to import, so those that the code mentions are loaded beforehand.
_SLOW_LIBRARIES = {
    r"matplotlib|pylab|explore\.": "import matplotlib.pyplot",
    r"sklearn|SVC": "import svmkit.estimator, sklearn.svm, sklearn.model_selection",
    r"pandas": "import pandas",
    r"hint\(|evaluate\(": "from autograder.exercises import catalogue; catalogue()",
}
_ERRORS_OF_THE_MACHINE = {"ModuleNotFoundError", "FileNotFoundError", "PermissionError"}
# A later cell cannot mend these, unless it defines something again.
_ENDINGS_OF_ITS_OWN = {"returned", "ValueError", "IndexError", "ZeroDivisionError"}


@dataclass(frozen=True)
class TestScore:
    score: float
    passed: bool = False
    advice: str = ""
    output: str = ""
    error: str = ""
    """The error that it raised. Of a hidden one, at most the type."""

    @property
    def merit(self) -> tuple[bool, float, bool]:
        """Between equal scores, a test that reached the answer says more about it."""
        return self.passed, self.score, not self.error.startswith("NameError")


@dataclass
class Scores:
    reports: dict[str, Report]
    tests: dict[Slot, TestScore]
    notes: list[str]
    superseded: dict[str, int]
    """Where each exercise was judged that a later cell defines again."""


def score_work(work: Work, assignment: Assignment, beside: dict[str, bytes]) -> Scores:
    if not (work.lesson.exercises or work.lesson.tests):  # only people grade it
        return Scores({}, {}, _notes(work, [], {}), {})
    seconds = max(limits.SUBMISSION_SECONDS, 10 * (assignment.timeout or 0))
    seconds = max(seconds, 3 * (assignment.cell_seconds or 0))
    files = {n: data for n, data in assignment.files.items() if n not in assignment.held_out}
    startup = Startup(beside | files, (), assignment.private, Stopwatch(seconds))
    try:
        return _Scorer(work, assignment, startup).score()
    except Overdue:
        raise NeedsAttention(
            f"Its code was still running after {seconds:g} s in all.",
            "Look at the notebook, or grade again on a quieter machine or with another --timeout.",
            "Remove or shorten the slow cells, and try again.",
            ours=True,
        ) from None


@dataclass
class _Scorer:
    work: Work
    assignment: Assignment
    startup: Startup
    runs: list[Run] = field(default_factory=list)
    hanging: set[str] = field(default_factory=set)
    checks: dict[str, Check] = field(default_factory=dict)
    """The one that counts, for each exercise."""
    tests: dict[Slot, tuple[Step, TestScore]] = field(default_factory=dict)
    """The step that counts for each test, and its score."""
    notes: list[str] = field(default_factory=list)

    def score(self) -> Scores:
        work = self.work
        last = self._run(programs.run_all(work, programs.cells_that_compute(work)))
        if not self._all_pass():
            full = programs.run_all(work, set(work.own_code()))
            cut_short = any(step.brief and ran.timed_out for step, ran in last.ran.items())
            if cut_short or len(full) > len(last.ran):
                last = self._run(full)
        if self._strayed() or (not self._all_pass() and not self._is_tidy()):
            last = self._run(programs.rescue(work), is_rescue=True)
        for run in self.runs:
            self._count_hidden(run)
        failures = _failures(work, last.ran)
        return Scores(
            {name: _explained(work, check, failures) for name, check in self.checks.items()},
            {s: _explained_test(work, s, test, failures) for s, (_, test) in self.tests.items()},
            _notes(work, self.notes, last.ran),
            self._superseded(),
        )

    def _run(self, steps: list[Step], is_rescue: bool = False) -> Run:
        lesson = self.work.lesson
        code = "\n".join(step.source for step in steps if step.source not in lesson.built)
        slow = [load for mention, load in _SLOW_LIBRARIES.items() if re.search(mention, code)]
        warm = replace(self.startup, imports=(*lesson.imports, *slow))
        run = Run(self.work, self.assignment, warm, self.hanging)
        self.runs.append(run)
        with closing(Session(warm, strict=is_rescue)) as session:
            for step in steps:
                run.execute(session, step)
            if is_rescue:
                run.try_again(session)
            self._choose_tests(run, is_rescue)
            earlier = {name: check.report for name, check in self.checks.items()}
            chosen = self._choose_checks(run, is_rescue)
            self._point(run.examiner(session), chosen, earlier)
            for check in chosen:
                if (check.report.score or check.report.waits_for) and self.assignment.hidden_seeds:
                    run.finish_in_place(session, check)
                else:
                    check.final = check.report
        return run

    def _point(self, examiner: Examiner, checks: list[Check], earlier: dict[str, Report]) -> None:
        """Add the line at fault, while the process has met no hidden case."""
        wrong = [check for check in checks if check.report.wrong]
        for check in wrong:
            if (before := earlier.get(check.report.exercise)) == check.report:
                check.report = replace(check.report, pointer=before.pointer)
            elif not self.assignment.hidden_seeds:  # the student's own Validate
                check.report = examiner.pointed(check.report)
            else:  # the likeliest changes come first, so a short search for each finds the most
                check.report = examiner.pointed(check.report, POINTING_SECONDS / len(wrong))

    def _choose_checks(self, run: Run, is_rescue: bool) -> list[Check]:
        """Take those that do better. In a tie, the fuller Run All is what the student saw."""
        chosen = []
        for name, new in run.best_checks().items():
            old = self.checks.get(name)
            if name not in self.work.lesson.exercises:
                continue
            wins_tie = old and is_rescue and new.merit == old.merit and self._strayed()
            if old and (old.report.passed or is_rescue and new.merit <= old.merit) and not wins_tie:
                continue
            if old and is_rescue and new.report.score > old.report.score:
                self.notes.append(
                    f"`{name}` loses points in Run All. It was graded with the notebook's "
                    "statements run one by one, and the last definition."
                )
            self.checks[name] = new
            chosen.append(new)
        return chosen

    def _choose_tests(self, run: Run, is_rescue: bool) -> None:
        for step, ran in run.ran.items():
            if step.test:
                new = _score_test(step.test, ran, ran, self.assignment.excused_stderr)
                _, old = self.tests.get(step.test, (step, None))
                if old is None or not is_rescue or new.merit > old.merit:
                    self.tests[step.test] = step, new

    def _count_hidden(self, run: Run) -> None:
        tests = self.work.lesson.tests
        checks = [c for c in self.checks.values() if c.step in run.ran and c.final is None]
        slots = {
            step: slot
            for slot, (step, _) in self.tests.items()
            if step in run.ran and tests[slot].has_hidden_part
        }
        for step, full in run.replay(checks, slots).items():
            score = _score_test(slots[step], run.ran[step], full, self.assignment.excused_stderr)
            self.tests[slots[step]] = step, score

    def _strayed(self) -> bool:
        """What was left running may end Python at any time, so a rescue without it is steadier."""
        return any(ran.strayed for step, ran in self.runs[0].ran.items() if step.statements)

    def _all_pass(self) -> bool:
        passed = [check.report.passed for check in self.checks.values()]
        passed += [test.passed for _, test in self.tests.values()]
        return sum(passed) == len(self.work.lesson.exercises) + len(self.work.lesson.tests)

    def _is_tidy(self) -> bool:
        """Whether a rescue would only run the same code again."""
        work, ran = self.work, self.runs[-1].ran.values()
        homes = [work.homes.get(cell) for cell in work.own_code()]
        wrong = [attempt for check in self.checks.values() for attempt in check.report.wrong]
        parts = [part for cell in work.own_code() for part in cell.statements if not part.is_import]
        names = [name for part in parts for name in part.binds]
        settled = _ENDINGS_OF_ITS_OWN if len(names) == len(set(names)) else {"returned"}
        return (
            not work.repairs
            and len(self.checks) == len(work.lesson.exercises)
            and len(self.tests) == len(work.lesson.tests)
            and all(home and home.is_answer for home in homes)
            and not any(each.error or each.fault or each.timed_out for each in ran)
            and all(attempt.outcome.ending in settled for attempt in wrong)
            and not self._superseded()
        )

    def _superseded(self) -> dict[str, int]:
        places = {name: check.step.place for name, check in self.checks.items()}
        return {
            name: places[name]
            for name, (cell, _) in self.work.definitions.items()
            if name in places and places[name] < self.work.cells.index(cell)
        }


def _failures(work: Work, steps: dict[Step, Ran]) -> dict[Statement, str]:
    """The statements that did not run through, and why. A later try replaces an earlier one."""
    errors = {part: part.error for cell in work.own_code() for part in cell.statements}
    for step, ran in steps.items():
        parts = list(step.statements)
        first = next((n for n, part in enumerate(parts) if ran.line in part.source), 0)
        # A brief cell may lack a demonstration that it had in the student's notebook.
        if not (step.brief and ran.error.startswith("NameError") and len(parts) > 1):
            errors |= {part: part.error or ran.error for part in parts[first:]}
    return {statement: error for statement, error in errors.items() if error}


def _notes(work: Work, so_far: list[str], steps: dict[Step, Ran]) -> list[str]:
    imported = {n for cell in work.own_code() for part in cell.statements for n in part.imports}
    notes = [
        f"The code imports `{name[:60]}`, which is part of the grader: look at it."
        for name in sorted(imported)
        if name.startswith("autograder.")
    ] + so_far
    for step, ran in steps.items():
        if step.test and (ran.fault or ran.timed_out):
            cause = ran.fault or "it ran out of time"
            notes.append(f"Stopped the test {step.test.grade_id}: {cause}.")
        elif ran.fault and not ran.timed_out:  # a slow experiment is nothing untidy
            notes.append(f"Left out `{step.source.splitlines()[0][:60]}`: {ran.fault}.")
    return list(dict.fromkeys(notes))[:MOST_NOTES]


def _explained(work: Work, check: Check, failures: dict[Statement, str]) -> Report:
    """Say why an answer was never defined, or refuse to score one that was not at fault."""
    report, name = check.final, check.report.exercise
    assert report is not None
    if report.passed:
        return report
    errors = [attempt.outcome.error for attempt in report.wrong if attempt.outcome.error]
    errors += [] if report.attempted else ["NotImplementedError"]
    refuse_if_blocked(work, name, [name], errors, failures)
    statement = work.definitions.get(name, (None, None))[1]
    if report.attempted or statement not in failures:
        return report
    return replace(
        report,
        attempted=True,
        mistake="syntax error" if statement.error else "definition fails",
        advice=f"Python could not define `{name}`. {failures[statement]}",
    )


def _explained_test(
    work: Work, slot: Slot, test: TestScore, failures: dict[Statement, str]
) -> TestScore:
    if test.passed:
        return test
    names = needs(work.lesson.tests[slot].full)
    refuse_if_blocked(work, slot.grade_id, names, [test.error] * bool(test.error), failures)
    if test.score > (slot.points or 0):
        raise NeedsAttention(
            f"The test {slot.grade_id} ended in a number above its {slot.points:g} points.",
            "A test's last value is its score: correct it in source/, and grade again.",
            ours=True,
        )
    question = work.lesson.question_of(slot)
    answer = work.answers.get(question) if question else None
    own = {part.source for part in answer.statements} if answer else set()
    if causes := [error for part, error in failures.items() if part.source in own]:
        advice = f"Your answer's cell did not run through. {causes[0]}"
        return replace(test, advice=f"{advice}\n{test.advice}")
    return test


def _score_test(slot: Slot, visible: Ran, full: Ran, excused_stderr: str) -> TestScore:
    """The `full` cell decides. Only the `visible` part, run in another process, is quoted."""
    points = slot.points or 0
    score, passed = _credit(full, points, excused_stderr)
    output = (visible.out + visible.err + visible.error).strip()
    if passed:
        return TestScore(score, True, output=output)
    if _credit(visible, points, excused_stderr)[1]:
        slow = " It ran out of time." if full.timed_out else ""
        kind = full.error.partition(":")[0]  # any other name may be the student's own invention
        error = kind if kind in _ERRORS_OF_THE_MACHINE else ""
        return TestScore(score, False, f"A hidden test failed.{slow}", output, error)
    return TestScore(score, False, _advice(visible, excused_stderr), output, visible.error)


def _credit(ran: Ran, points: float, excused_stderr: str) -> tuple[float, bool]:
    """A final number is the score, and a final truth value is all or nothing."""
    if ran.error or ran.fault or ran.timed_out or _complained(ran, excused_stderr):
        return 0.0, False
    if ran.value is None or isinstance(ran.value, bool):
        passed = ran.value is not False
        return points * passed, passed
    if math.isclose(ran.value, points, rel_tol=1e-6):
        return points, True
    return (round(ran.value, 6) if ran.value > 0 else 0.0), False  # NaN too earns nothing


def _complained(ran: Ran, excused_stderr: str) -> bool:
    return bool(ran.err) and not (excused_stderr and re.search(excused_stderr, ran.err))


def _advice(ran: Ran, excused_stderr: str) -> str:
    if ran.timed_out or ran.fault:
        return f"The test did not finish: {ran.fault or 'it ran out of time'}."
    if ran.error.startswith("NotImplementedError"):
        return "Not attempted. Write your code in place of `raise NotImplementedError()`."
    if ran.error:
        return f"This test failed: `{ran.line}`" if ran.line else "The test stopped with an error."
    if _complained(ran, excused_stderr):
        return "The test drew a warning or other text on stderr, which fails it."
    return f"The test's result is {ran.value if ran.value is False else format(ran.value, 'g')}."
