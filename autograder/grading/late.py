"""How late a submission is, and what the course's late policy takes for that."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from traitlets import Float, TraitError
from traitlets.config import Configurable

from autograder import nbgrader_config
from autograder.errors import CourseError
from autograder.grading.gradebook import Entry
from autograder.grading.inbox import Submission
from autograder.lessons.course import Course


class LatePolicy(Configurable):
    """Takes a share of the score for each day begun. nbgrader's `penalty_method` still works."""

    percent_per_day = Float(0, min=0, help="Percent of the score lost a day.").tag(config=True)
    max_percent = Float(100, min=0, max=100, help="The most that is lost.").tag(config=True)
    grace_minutes = Float(0, min=0, help="Lateness that is overlooked.").tag(config=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        known = self.trait_names(config=True)
        if misspelt := sorted(set(self.config.LatePolicy) - set(known)):
            raise TraitError(f"LatePolicy has no {misspelt[0]}, only {', '.join(known)}.")

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        days = math.ceil((total_seconds_late - 60 * self.grace_minutes) / 86_400)
        if days <= 0:
            return None
        if self.config.LateSubmissionPlugin.get("penalty_method") == "zero":
            return score
        return round(score * min(days * self.percent_per_day, self.max_percent) / 100, 2) or None


@dataclass(frozen=True)
class Lateness:
    handed_in: datetime | None = None
    by: timedelta = timedelta(0)
    penalty: float = 0.0
    time_unreadable: bool = False

    def __str__(self) -> str:
        """Such as "2 days 3 hours"."""
        hours, minutes = divmod(max(1, round(self.by.total_seconds() / 60)), 60)
        parts = {"day": hours // 24, "hour": hours % 24, "minute": minutes if hours < 24 else 0}
        return " ".join(f"{n} {unit}{'s' * (n != 1)}" for unit, n in parts.items() if n)


@dataclass
class Deadline:
    course: Course
    due: datetime | None

    def lateness(self, student: str, submission: Submission | None, entry: Entry) -> Lateness:
        """The penalty is on the score as it is now, manual grades included."""
        if submission is None:
            return Lateness(entry.timestamp, penalty=entry.late_penalty)
        try:
            handed_in, unreadable = submission.timestamp(), False
        except (ValueError, OverflowError):
            handed_in, unreadable = None, True
        if handed_in and self.due:
            by = handed_in - self.due
        else:
            by = timedelta(days=submission.marked_late())
        by -= entry.extension or timedelta(0)
        if by <= timedelta(0):
            return Lateness(handed_in, time_unreadable=unreadable)
        try:
            penalty = self._policy.late_submission_penalty(student, entry.score, by.total_seconds())
            penalty = max(0.0, min(float(penalty or 0), entry.score))
        except Exception as error:  # The policy may be the instructor's own code.
            raise CourseError(
                f"The late policy in nbgrader_config.py failed: {error} "
                "Correct it and run this again; the grading is kept."
            ) from error
        return Lateness(handed_in, by, penalty, unreadable)

    @cached_property
    def _policy(self) -> Any:
        """The one that stock nbgrader would use."""
        config = nbgrader_config.load(self.course.root)
        if config.AssignLatePenalties.get("plugin_class") == nbgrader_config.LATE_PLUGIN:
            return LatePolicy(config=config)  # Spares the seconds that nbgrader takes to import.

        from nbgrader.preprocessors import AssignLatePenalties

        stock = AssignLatePenalties(config=config)
        stock.init_plugin()
        return stock.plugin_inst
