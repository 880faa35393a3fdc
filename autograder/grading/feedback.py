"""Each student's feedback page, kept in step with the gradebook."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from autograder.files import write_whole
from autograder.grading import pages
from autograder.grading.assignment import digest, grader_version
from autograder.grading.files import autograded_notebook, feedback_page, remove_results
from autograder.grading.gradebook import Entry, Grade, Gradebook, Record, lock, open_gradebook
from autograder.grading.inbox import EXCHANGE_SECRET, TIMESTAMP, Submission
from autograder.grading.job import Mark
from autograder.grading.late import Lateness
from autograder.grading.standing import Standing, dossiers
from autograder.grading.writer import record_lateness
from autograder.lessons.course import Course


@dataclass(frozen=True)
class Question:
    """A graded cell as the page shows it."""

    mark: Mark
    grade: Grade
    comment: str

    @property
    def verdict(self) -> str:
        return verdict(self.grade, self.mark.points)


def verdict(grade: Grade, points: float) -> str:
    """How much was earned. The pages use these words as CSS classes."""
    if grade.auto is None and grade.manual is None:
        return "waiting"
    if grade.score >= points:
        return "full"
    return "part" if grade.score > 0 else "none"


def write_feedback(course: Course, lesson: str) -> None:
    """Bring the pages and the late penalties up to date with the manual grades."""
    with lock(course), open_gradebook(course, lesson) as book:
        publish(book)


def publish(book: Gradebook) -> list[Standing]:
    """`write_feedback`, for a caller who holds the lock."""
    standings, late = [], {}
    for dossier in dossiers(book):
        standings.append(dossier.standing)
        entry, lateness = dossier.entry, dossier.lateness
        if entry and dossier.record and dossier.submission:
            _write_page(book, dossier.standing, dossier.submission, entry, dossier.record, lateness)
            if (entry.timestamp, entry.late_penalty) != (lateness.handed_in, lateness.penalty):
                late[entry.notebook_id] = lateness
    record_lateness(book, late)
    graded = {standing.student for standing in standings if standing.score is not None}
    remove_results(book.course, "feedback", book.lesson, but=graded)
    return standings


def _write_page(
    book: Gradebook,
    standing: Standing,
    submission: Submission,
    entry: Entry,
    record: Record,
    lateness: Lateness,
) -> None:
    page = feedback_page(book.course, book.lesson, standing.student)
    notebook = autograded_notebook(book.course, book.lesson, standing.student)
    for folder in (page.parent, notebook.parent):
        _write_exchange_files(folder, submission)

    questions, other_comments = _questions(entry, record)
    values = {
        "lesson": book.lesson,
        "standing": standing,
        "lateness": lateness,
        "filename": record.filename,
        "questions": questions,
        "other_comments": other_comments,
    }
    version = digest(repr(values), pages.design_version(), grader_version())
    if _shows(page, version):
        return
    html = pages.render("feedback.html", version=version, **values)
    if submission.sidecar(EXCHANGE_SECRET) and record.filename.endswith(".ipynb"):
        # The exchange looks for feedback under the name that the student gave the notebook.
        write_whole(page.with_name(record.filename).with_suffix(".html"), html)
    write_whole(page, html)


def _questions(entry: Entry, record: Record) -> tuple[list[Question], dict[str, str]]:
    """Also the comments on cells that carry no points and have no test named after them."""
    comments = dict(entry.comments)
    questions = [
        Question(
            mark,
            entry.grades[mark.grade_id],
            comments.pop(mark.grade_id, "") or comments.pop(mark.title, ""),
        )
        for mark in record.marks
    ]
    return questions, comments


def _shows(page: Path, version: str) -> bool:
    try:
        with page.open("rb") as file:
            return version.encode() in file.read(300)
    except FileNotFoundError:
        return False


def _write_exchange_files(folder: Path, submission: Submission) -> None:
    """`nbgrader release_feedback` stops at the first page without these two files beside it.

    Work that came by another way gets a secret that nobody knows.
    """
    for name in (TIMESTAMP, EXCHANGE_SECRET):
        path, content = folder / name, submission.sidecar(name)
        present = path.read_bytes() if path.is_file() else None
        if name == EXCHANGE_SECRET:
            content = content or present or secrets.token_hex().encode()
        if content != present:
            write_whole(path, content)
