"""Read a lesson from `source/`, and tell when anything that decides its scores has changed."""

import functools
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import autograder
import svmkit
from autograder.errors import CourseError
from autograder.files import write_whole
from autograder.grading.job import Assignment
from autograder.lessons.course import Course


def load_assignment(course: Course, lesson: str, timeout: float | None = None) -> Assignment:
    """The lesson as it stands in `source/`. Changes nothing in the course."""
    from autograder.exercises import EXERCISES

    master = _read_source(course, lesson)
    source = course.source(lesson)
    if others := [path for path in source.parent.glob("[!.]*.ipynb") if path != source]:
        raise CourseError(
            f"A lesson is one notebook, but {others[0]} lies beside {source.name}, and nbgrader "
            "would release it too. Move it out of that folder."
        )
    if release_is_current(course, lesson):
        released = course.release(lesson).read_text(encoding="utf-8")
    else:
        released = _release(course, lesson, master)
    return Assignment(
        lesson=lesson,
        master=json.dumps(master),
        released=released,
        hidden_seeds={name: course.hidden_seed(name) for name in EXERCISES},
        timeout=timeout,
        private=(str(course.root),),
        files=_supporting_files(course, lesson),
    )


def graded_cells(course: Course, lesson: str) -> dict[str, float]:
    """The points of each cell that carries any, by `grade_id`, in the lesson's order."""
    cells = (cell["metadata"].get("nbgrader", {}) for cell in _read_source(course, lesson)["cells"])
    try:
        return {
            cell["grade_id"]: float(cell["points"])
            for cell in cells
            if cell.get("grade") or cell.get("task")
        }
    except (KeyError, TypeError, ValueError):
        raise CourseError(
            f"A graded cell of {course.source(lesson)} lacks its id or its points. "
            "Give it both in JupyterLab's Create Assignment panel."
        ) from None


def edition(course: Course, lesson: str) -> str:
    """A digest of the lesson and the secret. Running and saving the source does not change it."""
    return digest(_source_digest(course, lesson), str(course.hidden_seed("edition")))


@functools.cache
def grader_version() -> str:
    """A digest of svmkit's own code, the same on every system."""
    folders = [Path(package.__file__ or "").parent for package in (svmkit, autograder)]
    code = (path.read_bytes() for folder in folders for path in folder.rglob("*.py"))
    return digest(*sorted(digest(text.replace(b"\r\n", b"\n")) for text in code))


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", errors="surrogatepass") if isinstance(part, str) else part
        total.update(hashlib.sha256(data).digest())
    return total.hexdigest()


def note_release(notebooks: Sequence[str | Path], **_: Any) -> None:
    """Remember which source a release was made from. nbgrader calls this after making one."""
    for notebook in map(Path, notebooks):
        course, lesson = Course(notebook.absolute().parents[2]), notebook.stem
        if course.source(lesson).is_file():
            write_whole(_release_note(course, lesson), _release_digest(course, lesson))


def release_is_current(course: Course, lesson: str) -> bool:
    try:
        noted = _release_note(course, lesson).read_text(encoding="utf-8")
        return noted == _release_digest(course, lesson)
    except FileNotFoundError:
        return False


def _release_note(course: Course, lesson: str) -> Path:
    return course.private / "released" / lesson


def _release_digest(course: Course, lesson: str) -> str:
    return digest(_source_digest(course, lesson), course.release(lesson).read_bytes())


def _source_digest(course: Course, lesson: str) -> str:
    cells = [
        (cell["cell_type"], "".join(cell["source"]), cell["metadata"].get("nbgrader"))
        for cell in _read_source(course, lesson)["cells"]
    ]
    files = [part for file in _supporting_files(course, lesson).items() for part in file]
    return digest(json.dumps(cells, sort_keys=True), *files)


def _read_source(course: Course, lesson: str) -> dict[str, Any]:
    path = course.source(lesson)
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        if all({"cell_type", "source", "metadata"} <= set(cell) for cell in notebook["cells"]):
            return notebook
        cause = "a cell is incomplete"
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = str(error)
    raise CourseError(
        f"{path} is not a readable notebook ({cause}). Restore it, or delete it and run "
        "`svmcourse init` here again for the original."
    )


def _supporting_files(course: Course, lesson: str) -> dict[str, bytes]:
    folder = course.source(lesson).parent
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if name.suffix != ".ipynb"
        and not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _release(course: Course, lesson: str, master: dict[str, Any]) -> str:
    import nbformat
    from nbgrader.nbgraderformat import MetadataValidator

    from autograder.lessons.build import release

    try:
        released = release(nbformat.reads(json.dumps(master), as_version=4))
        MetadataValidator().validate_nb(released)
        return json.dumps(released)
    except Exception as error:  # nbgrader's preprocessors raise errors of many kinds.
        raise CourseError(
            f"nbgrader cannot make a student's version of {course.source(lesson)}: {error}\n"
            "Correct that notebook and try again. No grade was changed."
        ) from None
