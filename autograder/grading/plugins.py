"""What a course plugs into stock nbgrader. `autograder.nbgrader_config` names these classes."""

import math
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException
from nbgrader.plugins import LateSubmissionPlugin
from traitlets import Float

from autograder.grading.gradebook import open_gradebook
from autograder.lessons.course import Course


class LatePolicy(LateSubmissionPlugin):
    """Takes a share of the score for each day begun. nbgrader's `penalty_method` still works."""

    percent_per_day = Float(0, min=0, help="Percent of the score lost a day.").tag(config=True)
    max_percent = Float(100, min=0, max=100, help="The most that is lost.").tag(config=True)
    grace_minutes = Float(0, min=0, help="Lateness that is overlooked.").tag(config=True)

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        days = math.ceil((total_seconds_late - 60 * self.grace_minutes) / 86_400)
        if days <= 0:
            return None
        if self.penalty_method == "zero":
            return score
        return round(score * min(days * self.percent_per_day, self.max_percent) / 100, 2) or None


class OverwriteGuard(NotebookExporter):
    """Stops `nbgrader autograde` short of the results of `svmcourse grade`.

    It is an exporter because nbgrader makes that before it touches a submission. By the time a
    preprocessor or a hook runs, the student's autograded folder has been deleted.
    """

    def __init__(self, parent: Any, **settings: Any) -> None:
        course = Course(Path(parent.coursedir.root))
        folders = [Path(folder) for folder in parent.assignments]
        for lesson in {folder.name for folder in folders}:
            with open_gradebook(course, lesson) as book:
                graded = book.students_graded_here()
            if any(folder.name == lesson and folder.parent.name in graded for folder in folders):
                refusal = (
                    f"Nothing was changed: {lesson} is graded by svmcourse, whose scores nbgrader "
                    f"could replace with wrong ones. Run `svmcourse grade {lesson}` in a terminal; "
                    "it grades whatever is new or changed."
                )
                parent.log.error(refusal)
                raise NbGraderException(refusal)
        super().__init__(parent=parent, **settings)
