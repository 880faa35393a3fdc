"""From a student's function to a report: run the cases, borrow what is broken, keep the score."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import svmkit
from autograder.checking.calls import Callee, Caller, Failure, Profile
from autograder.checking.diagnosis import Diagnosis, diagnose
from autograder.checking.distance import judge_of
from autograder.checking.portable import NotPortable, Portable
from autograder.checking.report import Report, code_list
from autograder.checking.trials import INTEGERS, MAIN, Attempt, aspects, judged
from autograder.declare import Catalogue

UNCHANGED = "leaving the arguments unchanged"
COST_OF_AN_ASPECT = 0.25
LEAST_FOR_THE_MAIN_CASE = 0.5
POINTING_SECONDS = 0.9
_NOT_IN_A_LINE = ("calls the reference", "wrong signature", "crashed")
_ALIKE = ", which are of the same kind with other numbers"


@dataclass(frozen=True)
class Run:
    """One pass over an exercise's cases. It has no attempts if the function does not exist."""

    attempts: tuple[Attempt, ...] = ()

    @property
    def failed(self) -> list[str]:
        """The aspects that it got wrong."""
        if not self.attempts or self.ended_in("forbidden"):
            return [MAIN]
        names = [attempt.aspect.name for attempt in self.attempts if not attempt.right]
        names += [UNCHANGED for attempt in self.attempts if attempt.outcome.changed]
        return list(dict.fromkeys(names))

    @property
    def is_cut_short(self) -> bool:
        return self.attempts[-1].outcome.status not in ("returned", "raised")

    def ended_in(self, *statuses: str) -> bool:
        return any(attempt.outcome.status in statuses for attempt in self.attempts)


def score(failed: Sequence[str]) -> float:
    """Nothing without the main case, so that a constant earns nothing from the edges."""
    if MAIN in failed:
        return 0.0
    return max(LEAST_FOR_THE_MAIN_CASE, 1 - COST_OF_AN_ASPECT * len(set(failed)))


class Examiner:
    """Judges one student's functions, which must not change while it is in use."""

    def __init__(
        self,
        catalogue: Catalogue,
        caller: Caller,
        seed: int = 0,
        seconds: float | None = None,
        hanging: set[str] | None = None,
        failing: Collection[str] = (),
    ) -> None:
        """`seconds` replaces each exercise's own limit on a call.

        Examiners of one notebook share `hanging`, so that an endless loop is waited out once.
        An answer that uses one of those known to be `failing` is tried with ours first.
        """
        self.catalogue = catalogue
        self.caller = caller
        self.seed = seed
        self.seconds = seconds
        self._hanging = set() if hanging is None else hanging
        self._failing = set(failing)
        self._profiles: dict[str, Profile] = {}
        self._own_runs: dict[str, Run] = {}
        self._reports: dict[str, Report] = {}

    def assess(self, name: str) -> Report:
        """The report on the visible cases."""
        if name not in self._reports:
            report = self._report(name, *self._fairest_run(name))
            self._reports[name] = self._with_notes(report) if report.defined else report
        return self._reports[name]

    def pointed(self, report: Report, seconds: float = POINTING_SECONDS) -> Report:
        """That report, with the line at fault if it can be found in about this processor time."""
        name = report.exercise
        if not report.wrong or report.waits_for or report.mistake in _NOT_IN_A_LINE:
            return report
        callee = self._callee(name, report.borrowed)
        drawn, is_ours = aspects(self.catalogue[name], self.seed), name not in self.catalogue.own
        trials = [trial for aspect in drawn for trial in aspect.trials]
        endings = {trials.index(each.trial): each.outcome.ending for each in report.wrong}
        cases, expected = [trial.case for trial in trials], [trial.expected for trial in trials]
        is_named = any(report.mistake == each.name for each in self.catalogue[name].wrong_answers)
        failure = Failure(cases, expected, sorted(endings.items()), seconds, is_ours, is_named)
        # Writing into an argument is looked into once the outputs are right.
        judge = judge_of(drawn, all(a.right for a in report.wrong), 0 if is_named else seconds / 6)
        return replace(report, pointer=self.caller.point(callee, failure, judge, report.borrowed))

    def confirm(self, visible: Report, hidden_seed: int) -> Report:
        """That report with the hidden cases, and with the instructor's references where they help.

        It quotes nothing from either, and no text that the student's code made in their presence.
        """
        report = self._with_hidden(visible, hidden_seed)
        if report.score < visible.score or visible.waits_for:
            return self._with_stand_ins(report, hidden_seed)
        return report

    def _with_notes(self, report: Report) -> Report:
        name, notes = report.exercise, [report.note]
        own = [] if report.passed else self._profile(name).uses
        if faulty := tuple(n for n in own if n in self.catalogue.own and not self.assess(n).passed):
            cause = f"It uses your {code_list(faulty)}, which did not pass. Mend that first."
            if report.mistake not in _NOT_IN_A_LINE and 0 in (self.assess(n).score for n in faulty):
                report = replace(report, mistake=None)  # its outputs show the other's mistake
            advice = f"{cause} {report.advice}" if report.mistake else cause
            report = replace(report, waits_for=faulty, attempted=True, advice=advice)
            notes.append("The grader puts a right one in its place: one mistake costs only once.")
        if report.wrong and not report.score and (unread := self._profile(name).unread):
            notes.insert(0, f"Your function never reads {code_list(unread)}.")
        if self.catalogue[name].hidden and report.attempted:
            notes.append("This exercise also has hidden cases, which only the grader tries.")
        return replace(report, note=" ".join(filter(None, notes)))

    def _with_stand_ins(self, report: Report, hidden_seed: int) -> Report:
        exercise, lent = self.catalogue[report.exercise], list[str]()
        for other in self._profile(exercise.name).uses:
            with suppress(NotPortable):
                if other in self.catalogue.own and (stand_in := self.catalogue[other].stand_in):
                    Portable.of(stand_in)
                    lent.append(other)
        if not lent:
            return report
        borrowed = (*self._prerequisites(exercise.name), *lent)
        visible = self._run(exercise.name, self.seed, borrowed)
        failed = visible.failed
        if score(failed):
            failed += self._run(exercise.name, hidden_seed, borrowed).failed
        found = visible.failed and diagnose(exercise, Profile(True), visible.attempts).name
        mistake = next((each for each in exercise.mistakes if each.name == found), None)
        right = f"a right {code_list(lent)} in the place of yours"
        if score(failed) < report.score or (score(failed) == report.score and not mistake):
            return replace(report, note=f"It does no better with {right}.")
        advice = mistake.advice if mistake else f"It goes wrong for {failed[0]}." if failed else ""
        return Report(
            exercise.name,
            score(failed),
            mistake=mistake.name if mistake else None,
            advice=advice,
            note=f"It was graded with {right}: one mistake costs only once.",
            failed=tuple(dict.fromkeys(failed)),
            borrowed=borrowed,
        )

    def _with_hidden(self, visible: Report, hidden_seed: int) -> Report:
        name = visible.exercise
        if visible.score == 0:
            return visible
        hidden = self._run(name, hidden_seed, visible.borrowed)
        uses = self._prerequisites(name)
        if set(hidden.failed) - set(visible.failed) and uses != visible.borrowed:
            helped = self._run(name, hidden_seed, uses)
            hidden = max(hidden, helped, key=lambda run: score(run.failed))
        new = [aspect for aspect in hidden.failed if aspect not in visible.failed]
        if not new:
            return visible
        failed = (*visible.failed, *new)
        if hidden.ended_in("timeout"):
            mistake = "too slow"
            note = (
                f"Your function was stopped after {self._callee(name).seconds:g} s on a hidden "
                "case, of the same kind as the visible ones. Look for a loop whose stopping "
                "condition some inputs never meet."
            )
        else:
            mistake = "visible cases only"
            note = (
                f"For {new[0]}, your function passes the visible cases but not the hidden ones"
                f"{'' if self.catalogue[name].hidden else _ALIKE}. Look for anything tied to "
                "particular values."
            )
        if visible.passed:
            visible = replace(visible, mistake=mistake, advice=note)
        else:
            visible = replace(visible, advice=f"{visible.advice} {note}")
        return replace(visible, score=score(failed), failed=failed)

    def _fairest_run(self, name: str) -> tuple[Run, tuple[str, ...]]:
        """The student's own chain or, if a prerequisite lets it down, the chain with ours."""
        uses, hangs = self._prerequisites(name), self._needs_a_hanging_function(name)
        is_in_doubt = hangs or self._failing.intersection(uses) or self._own_run(name).failed
        if not is_in_doubt or not (faulty := tuple(filter(self._is_faulty, uses))):
            return self._own_run(name), ()
        helped = self._run(name, self.seed, faulty)
        if helped.failed and not hangs and score(self._own_run(name).failed) > score(helped.failed):
            return self._own_run(name), ()
        return helped, faulty

    def _prerequisites(self, name: str) -> tuple[str, ...]:
        """The exercises that it uses, for which every check has the reference."""
        return tuple(other for other in self._profile(name).uses if other not in self.catalogue.own)

    def _is_faulty(self, name: str) -> bool:
        hangs = name in self._hanging or self._needs_a_hanging_function(name)
        return hangs or bool(self._own_run(name).failed)

    def _needs_a_hanging_function(self, name: str) -> bool:
        return any(
            other in self._hanging or self._needs_a_hanging_function(other)
            for other in self._profile(name).uses
        )

    def _callee(self, name: str, borrowed: Sequence[str] = ()) -> Callee:
        exercise, earlier = self.catalogue[name], self.catalogue.earlier(name)
        own_lesson = self.catalogue.beside(name)
        given = [other for other in earlier if other not in (*own_lesson, *self.catalogue.own)]
        seconds = self.seconds or exercise.seconds
        call = Portable.of(exercise.call).data if exercise.call else None
        sent = [n for n in borrowed if n in self.catalogue.own or not hasattr(svmkit, n)]
        lent = {other: Portable.of(self.catalogue[other].stand_in).data for other in sent}
        return Callee(
            name, exercise.parameters, seconds, exercise.any_library, earlier, given, call, lent
        )

    def _profile(self, name: str) -> Profile:
        if name not in self._profiles:
            found = self.caller.profile(self._callee(name))
            uses = tuple(n for n in found.uses if n not in self.catalogue[name].may_call)
            self._profiles[name] = replace(found, uses=uses)
        return self._profiles[name]

    def _own_run(self, name: str) -> Run:
        if name not in self._own_runs:
            self._own_runs[name] = self._run(name, self.seed, (), self._prerequisites(name))
            hangs = self._own_runs[name].ended_in("timeout", "crashed")
            (self._hanging.add if hangs else self._hanging.discard)(name)
        return self._own_runs[name]

    def _run(self, name: str, seed: int, borrowed: Sequence[str], own: Sequence[str] = ()) -> Run:
        """It ends at a wrong first case if one of these `own` prerequisites is faulty.

        It has scored 0 by then, and a solver on faulty steps may use up its rounds on each case.
        """
        if not self._profile(name).defined:
            return Run()
        callee = self._callee(name, borrowed)
        attempts: list[Attempt] = []
        for aspect in aspects(self.catalogue[name], seed):
            if aspect.name == INTEGERS and MAIN in Run(tuple(attempts)).failed:
                break  # they are the main cases again
            cases, outcomes = [trial.case for trial in aspect.trials], []
            if own and aspect.name == MAIN:
                outcomes = self.caller.call(callee, cases[:1], borrowed)
                first = Run(tuple(judged(aspect, outcomes)))
                if first.is_cut_short or (MAIN in first.failed and any(map(self._is_faulty, own))):
                    return first
            outcomes += self.caller.call(callee, cases[len(outcomes) :], borrowed)
            attempts += judged(aspect, outcomes)
            if aspect.name == MAIN and Run(tuple(attempts)).is_cut_short:
                break
        return Run(tuple(attempts))

    def _report(self, name: str, run: Run, borrowed: tuple[str, ...]) -> Report:
        if not run.attempts:
            kind = "class or function" if self.catalogue[name].call else "function"
            advice = f"There is no {kind} called `{name}` yet. Run the cell that defines it."
            return Report(name, 0.0, attempted=False, defined=False, advice=advice)
        if run.attempts[0].outcome.status == "unwritten":
            advice = (
                "Write your code in place of the line `raise NotImplementedError()`, "
                "run that cell, then run this check again."
            )
            return Report(name, 0.0, attempted=False, advice=advice)
        found = Diagnosis(None, "")
        if run.failed:
            found = diagnose(self.catalogue[name], self._profile(name), run.attempts)
        wrong = [attempt for attempt in run.attempts if not attempt.right]
        wrong += [attempt for attempt in run.attempts if attempt.outcome.changed]
        wrong.sort(key=lambda attempt: attempt is not found.example)
        note = (
            f"Your {code_list(borrowed)} did not pass or could not be found, so this check used "
            "the reference instead: one mistake costs only once."
        )
        return Report(
            name,
            score(run.failed),
            mistake=found.name,
            advice=found.advice,
            failed=tuple(run.failed),
            borrowed=borrowed,
            note=note if borrowed else "",
            wrong=tuple(wrong),
        )
