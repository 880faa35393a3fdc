"""How far a learner has come, found by checking their saved notebooks afresh."""

from pathlib import Path

from autograder.exercises import EXERCISES
from autograder.grading.job import Assignment, Result
from autograder.grading.submission import grade_submission
from autograder.lessons.learner import fresh_copy


def progress(folder: Path, lesson: str) -> Result:
    released = fresh_copy(lesson).decode()
    assignment = Assignment(lesson, released, released, dict.fromkeys(EXERCISES, 0))
    notebook = folder / f"{lesson}.ipynb"
    return grade_submission(assignment, notebook.name, notebook.read_bytes())


def summary(result: Result) -> tuple[str, str, str]:
    """Exercises passed, written answers given, and what to do next."""
    if result.status == "attention":
        return "", "", result.cause
    exercises = [mark for mark in result.marks if mark.title in EXERCISES]
    questions = [mark for mark in result.marks if mark.written]
    unsolved = [mark.title for mark in exercises if mark.score != mark.points]
    answered = sum(mark.score is None for mark in questions)
    step = "the written question" if answered < len(questions) else "done"
    return (
        f"{len(exercises) - len(unsolved)} of {len(exercises)}",
        f"{answered} of {len(questions)}",
        unsolved[0] if unsolved else step,
    )
