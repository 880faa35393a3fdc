"""What goes into grading one submission, and what comes out. Both are plain, picklable data."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Assignment:
    """Everything about a lesson that decides a score."""

    lesson: str
    master: str
    """The instructor's notebook from `source/`, as JSON, with its solutions."""
    released: str
    """The same notebook as students receive it, as JSON."""
    hidden_seeds: dict[str, int]
    """By exercise name."""
    timeout: float | None = None
    """Seconds for one cell or one call, in place of the defaults."""
    private: tuple[str, ...] = ()
    """Folders that student code must not read, even if Python is installed inside them."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The files beside the source notebook, by relative path. Students receive them too."""


@dataclass(frozen=True)
class Mark:
    """One graded cell. Nothing in it reveals a hidden input or a solution."""

    grade_id: str
    title: str
    """The exercise's name or, for any other question, its `grade_id`."""
    points: float
    score: float | None
    """None for a written answer that awaits a person. An untouched one scores 0."""
    written: bool = False
    answer: str = ""
    """The student's code or text, unescaped."""
    mistake: str | None = None
    advice: str = ""
    advice_html: str = ""
    """The same advice as a self-contained, escaped HTML fragment."""


@dataclass(frozen=True)
class Result:
    status: Literal["graded", "repaired", "attention"]
    cause: str = ""
    """Why it needs the instructor, and what to do. Such a result has no marks and no notebook."""
    repairs: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = field(default=())
    notebook: str = ""
    """For `autograded/`: the released notebook with the student's work laid in, as JSON."""
