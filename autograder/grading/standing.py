"""Where each student stands in a lesson: the gradebook, checked against what is on disk now."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from autograder.grading.assignment import edition, graded_cells
from autograder.grading.gradebook import Entry, Gradebook, Record, open_gradebook
from autograder.grading.inbox import Submission, submissions
from autograder.grading.late import Deadline, Lateness
from autograder.lessons.course import Course

Status = Literal[
    "graded", "awaiting manual grading", "not submitted", "needs attention", "not graded yet"
]


@dataclass(frozen=True)
class Standing:
    student: str
    name: str
    """Empty if the gradebook has none."""
    status: Status
    max_score: float
    score: float | None = None
    """After the late penalty. None without a grade, or with one that is out of date."""
    late_penalty: float = 0.0
    cause: str = ""
    """Why it needs attention."""
    repairs: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    """What the instructor should look at, although there is a grade."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student


@dataclass(frozen=True)
class Dossier:
    """A standing with all that is behind it."""

    standing: Standing
    submission: Submission | None = None
    entry: Entry | None = None
    record: Record | None = None
    """None where stock nbgrader did the grading."""
    lateness: Lateness = field(default_factory=Lateness)


def standings(course: Course, lesson: str) -> list[Standing]:
    """One for every student who is in the gradebook or has submitted, in order of id."""
    with open_gradebook(course, lesson) as book:
        return [dossier.standing for dossier in dossiers(book)]


def dossiers(book: Gradebook) -> Iterator[Dossier]:
    """One at a time, since a large class's would not fit in memory."""
    names, submitted = book.names(), submissions(book.course, book.lesson)
    points = graded_cells(book.course, book.lesson)
    total = sum(points.values())
    current_edition = edition(book.course, book.lesson)
    same_points = points == book.points()
    deadline = Deadline(book.course, book.due())

    for student in sorted(names.keys() | submitted.keys()):
        who, submission = (student, names.get(student, "")), submitted.get(student)
        with book.transaction():  # A short one, so that Formgrader can go on saving.
            entry, record = book.entry(student), book.record(student)
        lateness = deadline.lateness(student, submission, entry) if entry else Lateness()
        if record and submission:
            current = stands(record, entry, submission.digest(), current_edition)
        else:
            current = not record and same_points and _finished_elsewhere(entry, lateness)

        if current and entry:
            standing = _with_grade(*who, total, entry, record, lateness)
            yield Dossier(standing, submission, entry, record, lateness)
        elif current and record:
            yield Dossier(Standing(*who, "needs attention", total, cause=record.cause))
        else:
            yield Dossier(
                Standing(*who, "not graded yet" if submission else "not submitted", total)
            )


def stands(record: Record, entry: Entry | None, work: str, current_edition: str) -> bool:
    """Whether a result is of this work and this lesson, and the gradebook still holds it."""
    entered = {name: grade.auto for name, grade in entry.grades.items()} if entry else {}
    return (record.basis.work, record.basis.edition) == (work, current_edition) and all(
        entered.get(mark.grade_id, -1) == mark.score for mark in record.marks
    )


def _finished_elsewhere(entry: Entry | None, lateness: Lateness) -> bool:
    """Graded by stock nbgrader, or by hand. When nbgrader fails, its entry has no scores."""
    if entry is None:
        return False
    scored = any((grade.auto, grade.manual) != (None, None) for grade in entry.grades.values())
    return entry.timestamp == lateness.handed_in and (scored or not entry.grades)


def _with_grade(
    student: str, name: str, total: float, entry: Entry, record: Record | None, lateness: Lateness
) -> Standing:
    notices = [
        f"{cell.removeprefix('test_')}: the answer or its points changed after it was marked by "
        "hand. The mark was kept; confirm or change it in Formgrader."
        for cell, grade in entry.grades.items()
        if record and grade.needs_second_look
    ]
    if lateness.time_unreadable:
        notices.append(
            "timestamp.txt holds no time, so it was ignored. Write it as 2030-01-31 17:00:00 UTC."
        )
    waiting = any(grade.needs_person for grade in entry.grades.values())
    return Standing(
        student,
        name,
        "awaiting manual grading" if waiting else "graded",
        total,
        score=round(entry.score - lateness.penalty, 6),
        late_penalty=lateness.penalty,
        repairs=tuple(record.repairs) if record else (),
        notices=tuple(notices),
    )
