"""The boundary between the examiner and a student's code. Only plain data crosses it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from autograder.declare import Case

Status = Literal["returned", "raised", "unwritten", "timeout", "crashed", "forbidden"]


@dataclass(frozen=True)
class Callee:
    """All that a `Caller` is told of an exercise."""

    name: str
    parameters: Sequence[str]
    seconds: float
    any_library: bool = False
    earlier: Sequence[str] = ()
    """The exercises before it. Any may be a prerequisite."""
    given: Sequence[str] = ()
    """Those among them from earlier lessons, whose references it is free to call."""
    call: dict[str, Any] | None = None
    """The exercise's `call`, as `Portable` data."""
    lent: dict[str, Any] = field(default_factory=dict)
    """Borrowed references that `svmkit` lacks, likewise. With an instructor's, keep only scores."""


@dataclass(frozen=True)
class Outcome:
    """What became of one call."""

    status: Status
    value: Any = None
    """None, bool, int, float, str, a bool, int64 or float64 array, or a list or tuple of those."""
    error: str = ""
    """"ValueError: …" if it raised; what it called, if forbidden; the cause, if it crashed."""
    line: str = ""
    """The student's own line that raised."""
    changed: tuple[str, ...] = ()
    """The arguments that it modified."""
    printed: bool = False

    @property
    def ending(self) -> str:
        return self.error.partition(":")[0] if self.status == "raised" else self.status


@dataclass(frozen=True)
class Profile:
    """What can be told about a student's function without calling it."""

    defined: bool
    fits_signature: bool = True
    uses: tuple[str, ...] = ()
    """The earlier exercises that it names, directly or through helpers."""
    reads: tuple[str, ...] = ()
    """The notebook's data variables that it reads."""
    unread: tuple[str, ...] = ()
    """Its parameters that it never reads."""


class Place(NamedTuple):
    """A stretch of one line of a student's code."""

    line: str
    start: int
    end: int


class Pointer(NamedTuple):
    places: tuple[Place, ...]
    """The likeliest, and perhaps one that is as good."""
    finding: str


class Failure(NamedTuple):
    """What the search for the line at fault is told: only what the student's own check knows."""

    cases: list[Case]
    expected: list[Any]
    endings: list[tuple[int, str]]
    """The number of each case that the function failed, with how it ended."""
    seconds: float
    is_ours: bool
    """Whether the exercise is built in, so that its reference is no secret."""
    is_named: bool
    """Whether one declared mistake accounts for it."""


UNKNOWN, MALFORMED = 4, 5
Judge: TypeAlias = Callable[[list[tuple[int, Outcome]]], int]
"""How many known mistakes account for these outcomes, each on the case of its number.

That is 0 if all are right. If none does, it is `UNKNOWN`, or `MALFORMED` for a wrong shape.
"""


class Caller(Protocol):
    """A way to reach a student's functions: directly, or through a pipe."""

    def profile(self, callee: Callee) -> Profile: ...

    def call(self, callee: Callee, cases: Sequence[Case], borrowed: Sequence[str]) -> list[Outcome]:
        """Call it on each case, with the reference in place of each `borrowed` exercise.

        The list ends early, at the first outcome that is neither "returned" nor "raised".
        """
        ...

    def point(
        self, callee: Callee, failure: Failure, judge: Judge, borrowed: Sequence[str]
    ) -> Pointer | None:
        """Look for the line at fault, by running changed copies of the function."""
        ...
