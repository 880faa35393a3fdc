"""A submission as plain cells, whatever form it came in."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.grading.repair.statements import Statement, split


class NeedsAttention(Exception):
    """The submission cannot be graded. The message gives the cause and the next step."""


@dataclass(eq=False)
class Cell:
    kind: str
    """"code", "markdown" or "raw"."""
    source: str
    id: str = ""
    grade_id: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def lines(self) -> tuple[str, ...]:
        """The text without the blank lines and trailing spaces that editors and exports alter."""
        return tuple(filter(None, map(str.rstrip, self.source.split("\n"))))

    @cached_property
    def statements(self) -> list[Statement]:
        return split(self.source) if self.kind == "code" else []


@dataclass
class Document:
    cells: list[Cell]
    repairs: list[str] = field(default_factory=list)
    lesson: str = ""
    """As its metadata states it, like `version`."""
    version: str = ""
    is_script: bool = False
