"""The settings behind a course's `nbgrader_config.py`.

Classes and hooks are named by strings, so that reading the settings does not import nbgrader.
"""

from pathlib import Path

from traitlets.config import Config, PyFileConfigLoader

from autograder.errors import CourseError

LATE_PLUGIN = "autograder.grading.plugins.LatePlugin"


def configure(c: Config, root: Path | str) -> None:
    """Set up stock nbgrader for the course in `root`. Lines after the call override it."""
    c.CourseDirectory.root = str(Path(root).resolve())
    c.CourseDirectory.course_id = "svm"
    # Saved widget state hides an explorer's still picture.
    c.Execute.store_widget_state = False
    c.GenerateAssignment.preprocessors.prepend(["autograder.lessons.points.MatchPoints"])
    c.GenerateAssignment.post_convert_hook = "autograder.grading.assignment.note_release"
    c.AssignLatePenalties.plugin_class = LATE_PLUGIN
    c.Autograde.exporter_class = "autograder.grading.plugins.OverwriteGuard"


def load(root: Path) -> Config:
    """The settings of the course in `root`, with the instructor's own lines."""
    file = root / "nbgrader_config.py"
    try:
        return PyFileConfigLoader(file.name, path=str(root)).load_config()
    except Exception as error:
        raise CourseError(
            f"{file} cannot be read ({type(error).__name__}: {error}). Correct it, or delete it "
            "and run `svmcourse init` here again."
        ) from None
