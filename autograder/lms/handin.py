"""What each system's layout is sorted into: the files that one person handed in."""

from dataclasses import dataclass, field
from typing import Literal

from autograder.lms.archive import File

System = Literal["canvas", "moodle", "folder", "gradebook"]


@dataclass
class HandIn:
    system: System
    key: str
    """What the download calls this person: a Canvas id, a participant id or a folder's name."""
    name: str
    """Empty under anonymous marking."""
    files: list[tuple[int, File]] = field(default_factory=list)
    """Each with Canvas's attachment id, which grows with time; 0 elsewhere."""
    late: bool | None = None
    """None when the download does not say."""
    records: list[File] = field(default_factory=list)
    """nbgrader's own files, such as `timestamp.txt`, to be kept beside the notebook."""

    @property
    def attachment(self) -> int:
        return max((attachment for attachment, _ in self.files), default=0)

    def __str__(self) -> str:
        if self.system == "folder":
            return self.name
        return f"{self.name or 'Anonymous'} ({self.key or 'no id'})"


@dataclass
class Sorted:
    hand_ins: list[HandIn]
    strays: list[File]
    """Files whose names do not say whose they are."""
