"""One run of a submission in the sandbox: on the visible cases, and later on the hidden ones.

Once a process has met a hidden case, nothing but scores is kept of it. So student code cannot
print a hidden input into a report.
"""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from autograder.checking.examiner import Examiner
from autograder.checking.report import Report
from autograder.notebook.lesson import Work
from autograder.sandbox import limits
from autograder.sandbox.session import Answerer, Ran, Session, Startup
from autograder.verdict.job import Assignment
from autograder.verdict.programs import Step, names_behind, needs

MOST_CHECKS_A_CELL = 50


@dataclass(eq=False)
class Check:
    """One examination of an exercise, at some step of a run."""

    step: Step
    report: Report
    """On the visible cases."""
    counts: bool
    """False where only `ready` asked."""
    final: Report | None = None
    """With the hidden cases too, once they have been tried."""

    @property
    def merit(self) -> tuple[float, bool]:
        return self.report.score, self.report.attempted


@dataclass
class Run:
    work: Work
    assignment: Assignment
    startup: Startup
    hanging: set[str]
    """The exercises and tests that have run out of time, in this run or an earlier one."""
    ran: dict[Step, Ran] = field(default_factory=dict)
    """In the order of running."""
    checks: dict[Step, list[Check]] = field(default_factory=dict)
    waited_for: set[str] = field(default_factory=set)

    def execute(self, session: Session, step: Step) -> None:
        """Run one step, on what the student can see."""
        checks = self.checks.setdefault(step, [])

        def examine(name: str, counts: bool) -> dict[str, Any] | None:
            if name not in self.work.lesson.catalogue or len(checks) >= MOST_CHECKS_A_CELL:
                return None
            left = self.startup.stopwatch.seconds
            checks.append(Check(step, self.examiner(session).assess(name), counts))
            self._refund(name, left)
            return _summary(checks[-1].report)

        if step.exercise:
            examine(step.exercise, True)
            self.ran[step] = Ran()
        elif step.test:
            self.ran[step] = self._test(session, step, examine, hidden=False)
        else:
            self.ran[step] = session.run(step.source, self._seconds(step.brief), examine)

    def try_again(self, session: Session) -> None:
        """Cells may be out of order: rerun what met an unknown name, and judge once more."""

        def again(step: Step) -> Step:
            twin = replace(step, place=len(self.work.cells))
            self.execute(session, twin)
            return twin

        def too_early(steps: list[Step]) -> list[Step]:
            return [step for step in steps if self.ran[step].error.startswith("NameError")]

        steps = list(self.ran)
        waiting = too_early([step for step in steps if step.statements])
        while len(left := too_early(list(map(again, waiting)))) < len(waiting):
            waiting = left
        best = self.best_checks()
        for step in steps:
            if too_early([step]) if step.test else step.exercise and _raised(best[step.exercise]):
                again(step)

    def best_checks(self) -> dict[str, Check]:
        """For each exercise, the last of its checks with the highest visible score."""
        checks = [check for found in self.checks.values() for check in found if check.counts]
        return {check.report.exercise: check for check in sorted(checks, key=lambda c: c.merit)}

    def finish_in_place(self, session: Session, check: Check) -> None:
        """Spare a replay: try the hidden cases now, if the answer is still as it was checked."""
        name, steps = check.report.exercise, list(self.ran)
        later = [part for step in steps[steps.index(check.step) :] for part in step.statements]
        rebound = {bound for part in later if not part.is_import for bound in part.binds}
        if not rebound & names_behind(self.work, [name]):
            final = self._with_hidden(session, check)
            if (
                final.score == check.report.score
                or self.examiner(session).assess(name).score == check.report.score
            ):
                check.final = final

    def replay(self, checks: Collection[Check], tests: Collection[Step]) -> dict[Step, Ran]:
        """Run it again, with hidden cases at these checks. Returns what these tests do in full."""
        outcomes: dict[Step, Ran] = {}
        startup = replace(self.startup, files=self.startup.files | self.assignment.files)
        with closing(Session(startup)) as session:

            def answer(earlier: list[Check], name: str, counts: bool) -> dict[str, Any] | None:
                if name not in self.work.lesson.catalogue:
                    return None
                if not earlier:
                    return _summary(self.examiner(session).assess(name))
                check = earlier.pop(0)
                if check in checks:
                    check.final = self._with_hidden(session, check)
                return _summary(check.report)

            for step, before in self.ran.items():
                if all(c.final is not None for c in checks) and outcomes.keys() >= set(tests):
                    break
                as_before = partial(answer, list(self.checks[step]))
                if step.exercise:
                    as_before(step.exercise, True)
                elif step.test:
                    stopped = before.timed_out or before.fault
                    outcomes[step] = before if stopped else self._test(session, step, as_before)
                elif not before.fault:
                    seconds = self._seconds(step.brief and before.timed_out)
                    session.run(step.source, seconds, as_before)
            for check in checks:
                if check.final is None:  # the code took another path this time
                    check.final = self._with_hidden(session, check)
        return {step: outcomes[step] for step in tests}

    def _test(self, session: Session, step: Step, answer: Answerer, hidden: bool = True) -> Ran:
        assert step.test
        test, name = self.work.lesson.tests[step.test], step.test.grade_id
        left, seconds = self.startup.stopwatch.seconds, self._seconds(name in self.hanging)
        ran = session.run((test.full if hidden else test.visible).source, seconds, answer)
        (self.hanging.add if ran.timed_out else self.hanging.discard)(name)
        self._refund(name, left)
        if test.has_hidden_part and not (hidden or ran.error):
            # The visible part may be empty, but a student can see that an answer is undefined.
            cells = [
                cell for slot, cell in self.work.answers.items() if slot.index < step.test.index
            ]
            bound = {each for cell in cells for part in cell.statements for each in part.binds}
            probe = session.run(f"[{', '.join(sorted(bound & needs(test.full)))}];", 1, answer)
            ran = replace(ran, error=probe.error)
        return ran

    def _refund(self, question: str, seconds_left: float) -> None:
        """The wait for a question that hangs loses its points, and so not the whole grade too."""
        if question in self.hanging and question not in self.waited_for:
            self.waited_for.add(question)
            self.startup.stopwatch.seconds = seconds_left

    def _with_hidden(self, session: Session, check: Check) -> Report:
        seed = self.assignment.hidden_seeds[check.report.exercise]
        return self.examiner(session).confirm(check.report, seed)

    def examiner(self, session: Session) -> Examiner:
        catalogue, seconds = self.work.lesson.catalogue, self.assignment.timeout
        failing = [name for name, check in self.best_checks().items() if not check.report.score]
        return Examiner(catalogue, session, seconds=seconds, hanging=self.hanging, failing=failing)

    def _seconds(self, brief: bool) -> float:
        seconds = self.assignment.timeout or self.assignment.cell_seconds or limits.CELL_SECONDS
        return min(seconds, limits.BRIEF_SECONDS) if brief else seconds


def _raised(check: Check) -> bool:
    wrong = check.report.wrong
    return not check.report.attempted or any(each.outcome.status == "raised" for each in wrong)


def _summary(report: Report) -> dict[str, Any]:
    """What the student's own call of `check` gets back."""
    fields = ("score", "mistake", "attempted", "advice", "borrowed")
    return {name: getattr(report, name) for name in fields}
