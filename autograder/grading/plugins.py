"""What a course plugs into stock nbgrader. `autograder.nbgrader_config` names these classes."""

from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException
from nbgrader.plugins import BasePlugin

from autograder.grading.gradebook import open_gradebook
from autograder.grading.late import LatePolicy
from autograder.lessons.course import Course


class LatePlugin(LatePolicy, BasePlugin):
    """The late policy, as the type that nbgrader asks for."""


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
                refusal = (  # In short lines, since Formgrader's dialog does not wrap them.
                    "Nothing was changed. This lesson is graded by\n"
                    "svmcourse, and nbgrader could give other scores.\n"
                    "To grade what is new or changed, run in a terminal:\n"
                    f"    svmcourse grade {lesson}"
                )
                parent.log.error(refusal)
                raise NbGraderException(refusal)
        super().__init__(parent=parent, **settings)
