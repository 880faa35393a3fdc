"""Read `submitted/`: who handed in what, and when. Nothing here writes to it."""

import hashlib
import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from autograder.grading.assignment import digest
from autograder.grading.job import Assignment
from autograder.lessons.course import Course

TIMESTAMP, LATE_MARK, EXCHANGE_SECRET = "timestamp.txt", "late.txt", "submission_secret.txt"
_LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_MOST_COMPARED = 20


class NothingToGrade(Exception):
    """The folder holds no file to grade. The message tells the instructor why."""


@dataclass(frozen=True)
class Chosen:
    filename: str
    content: bytes
    note: str = ""
    """Says so, if other files could have been meant."""


@dataclass(frozen=True)
class Submission:
    """One folder `submitted/<student>/<lesson>/`."""

    folder: Path

    def files(self) -> list[str]:
        """What the student handed in. Links are left out: one could point at a solution."""
        found = []
        for parent, folders, names in os.walk(self.folder):
            folders[:] = filter(_is_visible, folders)
            paths = (Path(parent, name) for name in names if _is_visible(name))
            found += [path.relative_to(self.folder).as_posix() for path in paths if _is_plain(path)]
        return sorted(set(found) - {TIMESTAMP, LATE_MARK, EXCHANGE_SECRET})

    def digest(self) -> str:
        parts = []
        for name in self.files():
            try:
                with (self.folder / name).open("rb") as file:
                    parts += [name, hashlib.file_digest(file, "sha256").hexdigest()]
            except OSError:
                parts += [name, "unreadable"]
        return digest(*parts)

    def sidecar(self, name: str) -> bytes:
        """One of the small files that the exchange puts beside the notebook, or nothing."""
        try:
            return _read(self.folder / name, 1000) if _is_plain(self.folder / name) else b""
        except OSError:
            return b""

    def timestamp(self) -> datetime | None:
        """When it was handed in, in UTC. Raises ValueError if `timestamp.txt` holds no time."""
        if not (content := self.sidecar(TIMESTAMP)).strip():
            return None
        from svmkit.tables.text import decode

        text = decode(content)[0].strip()
        try:
            time = datetime.fromisoformat(text.removesuffix(" UTC"))
        except ValueError:
            from nbgrader.utils import parse_utc

            time = parse_utc(text)
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time

    def marked_late(self) -> bool:
        return (self.folder / LATE_MARK).exists()

    def choose(self, assignment: Assignment) -> Chosen:
        """The file to grade. With nothing better, any file, for the grader to say what it is."""
        from autograder.grading.repair import MAX_BYTES

        names = self.files()
        if not names:
            raise NothingToGrade(self._why_empty())
        expected = f"{assignment.lesson}.ipynb"
        names.sort(key=lambda name: _rank_by_name(name, expected), reverse=True)
        rivals = [name for name in names if _kind(name)][:_MOST_COMPARED] or names[:_MOST_COMPARED]

        def rank(name: str) -> tuple[bool, bool, bool, int, int]:
            recognised, unwritten = _look_into(name, read(name), assignment)
            begun = unwritten < _unwritten(assignment.released.encode())
            return recognised, begun, name == expected, _kind(name), -unwritten

        def read(name: str) -> bytes:
            try:
                return _read(self.folder / name, MAX_BYTES + 1)
            except OSError as error:
                raise NothingToGrade(
                    f"{name} cannot be opened ({error.strerror}). Check its permissions."
                ) from None

        if len(rivals) == 1:
            return Chosen(Path(rivals[0]).name, read(rivals[0]))
        best = max(rivals, key=rank)
        others = ", ".join(name for name in rivals if name != best)
        return Chosen(Path(best).name, read(best), f"Of several files, took {best}, not {others}.")

    def _why_empty(self) -> str:
        if any(self.folder.glob(".ipynb_checkpoints/*.ipynb")):
            return (
                "The folder holds only Jupyter's checkpoint, which may be out of date. "
                "Ask for the notebook, or copy the checkpoint out of .ipynb_checkpoints."
            )
        if any(path.is_symlink() for path in self.folder.glob("*")):
            return "The folder holds a link, and links are not followed. Ask for the file itself."
        return "The folder holds no file. Ask for the notebook, or delete the folder."


def submissions(course: Course, lesson: str) -> dict[str, Submission]:
    """By student, in order."""
    folders = {
        student.name: student / lesson
        for student in (course.root / "submitted").glob("*")
        if _is_visible(student.name) and _is_text(student.name)
    }
    return {name: Submission(folders[name]) for name in sorted(folders) if folders[name].is_dir()}


def strays(course: Course, lesson: str) -> list[str]:
    """What lies in `submitted/` where it would be overlooked."""
    submitted = course.root / "submitted"
    loose = [*submitted.glob("*.ipynb"), *submitted.glob("*/*.ipynb")]
    misnamed = [path for path in submitted.glob(f"*/{lesson}") if not _is_text(path.parent.name)]
    return sorted(
        printable(path.relative_to(course.root).as_posix())
        for path in loose + misnamed
        if _is_visible(path.name)
    )


def printable(text: str) -> str:
    """`text` without the halves of characters that broken file names and JSON can carry."""
    return text.encode("utf-8", errors="replace").decode("utf-8")


def _is_text(name: str) -> bool:
    return printable(name) == name


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name not in _LITTER


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _read(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(most, os.fstat(file.fileno()).st_size))


def _kind(name: str) -> int:
    """2 for a notebook, 1 for a script, else 0. Browsers save notebooks as `.ipynb.txt` too."""
    return 2 if ".ipynb" in name.lower() else int(name.lower().endswith(".py"))


def _rank_by_name(name: str, expected: str) -> tuple[bool, int, list[int]]:
    """Browsers and LMSs number later copies upwards: `01_margin (2)`, `01_margin-3`."""
    return name == expected, _kind(name), [int(n) for n in re.findall("[0-9]+", name)]


def _look_into(name: str, content: bytes, assignment: Assignment) -> tuple[bool, int]:
    from autograder.grading.repair import identify_lesson

    lesson = identify_lesson(content, name, {assignment.lesson: assignment.released})
    return lesson is not None, _unwritten(content)


def _unwritten(content: bytes) -> int:
    return content.count(b"raise NotImplementedError") + content.count(b"YOUR ANSWER HERE")
