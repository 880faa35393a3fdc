"""Among the files that one student handed in, find the one to grade."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.grading.repair import identify_lesson
from autograder.lms.archive import File, Listing, Refused, unpack

_STUB = "raise NotImplementedError"
_MAY_BE_WORK = (".ipynb", ".py", ".json", ".txt", "")


@dataclass(frozen=True)
class Work:
    path: PurePosixPath
    content: bytes
    lesson: str | None
    """By content."""
    age: tuple[float, ...]
    """Larger is later."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def suffix(self) -> str:
        """Browsers and mail programs turn `.ipynb` into `.ipynb.json` or `.txt`."""
        suffix = self.path.suffix.lower()
        if self.lesson and suffix in _MAY_BE_WORK and suffix != ".ipynb":
            return ".ipynb" if self.content.lstrip(b"\xef\xbb\xbf \r\n")[:1] == b"{" else ".py"
        return suffix if re.fullmatch(r"\.[a-z0-9]{1,8}", suffix) else ".unknown"


@dataclass
class Choice:
    best: Work | None = None
    rivals: list[Work] = field(default_factory=list)
    """Other versions of the same lesson."""
    refused: list[str] = field(default_factory=list)


def choose(files: list[tuple[int, File]], lesson: str, released: dict[str, str]) -> Choice:
    """The right lesson, then work over a blank copy, a notebook over a script, late over early.

    When nothing is readable, one of the files is chosen all the same, so that grading reports it
    and the student does not pass for one who handed in nothing.
    """
    log = Listing()
    found: list[Work] = []
    for attachment, outer in files:
        for file in _opened(outer, log):
            if file.suffix not in _MAY_BE_WORK and found:
                continue
            try:
                content = file.read()
            except Refused as reason:
                log.refuse(file.path, reason)
                continue
            name = file.path.name
            is_work = file.suffix in _MAY_BE_WORK
            age = (attachment, outer.modified, file.modified, _copy_number(file.path))
            belongs = identify_lesson(content, name, released) if is_work else None
            found.append(Work(file.path, content, belongs, age))
    stubs = released[lesson].count(_STUB)

    def merit(work: Work) -> tuple[object, ...]:
        right = work.lesson == lesson
        blank = 0 < stubs <= work.content.count(_STUB.encode())
        is_notebook = work.suffix == ".ipynb"
        return right, right and not blank, is_notebook, work.lesson is None, work.age

    if not found:
        return Choice(refused=log.refused)
    best = max(found, key=merit)
    rivals = {w.digest: w for w in found if w.lesson == lesson and w.content != best.content}
    return Choice(best, list(rivals.values()), log.refused)


def _opened(file: File, log: Listing) -> list[File]:
    if file.suffix != ".zip":
        return [file]
    try:
        inner = unpack(file)
    except Refused as reason:
        log.refuse(file.path, reason)
        return [file]
    log.refused += inner.refused
    return inner.files or [file]


def _copy_number(path: PurePosixPath) -> int:
    """2 for `x (2)`, `x-2`, `x-Copy2` and `x_v2`."""
    match = re.search(r"(?:[(-]|copy ?|v|attempt.?)(\d{1,2})\)?$", path.stem, re.IGNORECASE)
    return int(match[1]) if match else 0
