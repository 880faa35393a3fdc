"""What Canvas's gradebook and Moodle's worksheet have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from autograder.lms.names import name_key
from autograder.lms.sheet import Sheet


@dataclass(frozen=True)
class Row:
    cells: list[str]
    """The sheet's own row: writing here fills in the sheet."""
    key: str
    """The Canvas id or the participant id."""
    name: str
    account: str = ""
    """What stays the same from lesson to lesson in Moodle, usually the email address."""
    logins: frozenset[str] = frozenset()
    """Whatever else identifies the student, in lower case."""
    details: frozenset[str] = frozenset()
    """The name keys of Moodle's other cells, among which is the student's group."""
    late: bool | None = None
    locked: bool = False


@dataclass(frozen=True)
class Column:
    """Where a lesson's grades go."""

    index: int
    out_of: float | None
    added: bool = False


@dataclass
class Roster:
    system: Literal["canvas", "moodle"]
    sheet: Sheet
    rows: list[Row]

    def __post_init__(self) -> None:
        self._by_key = _index((row.key, row) for row in self.rows if row.key)
        self._by_name = _index((name_key(row.name), row) for row in self.rows if row.name)
        self._by_login = _index((login, row) for row in self.rows for login in row.logins)
        self._by_detail = _index((detail, row) for row in self.rows for detail in row.details)

    def with_key(self, key: str) -> list[Row]:
        return self._by_key.get(key, [])

    def with_name(self, name: str) -> list[Row]:
        return self._by_name.get(name_key(name), [])

    def with_login(self, login: str) -> list[Row]:
        return self._by_login.get(login.casefold(), [])

    def group(self, name: str) -> list[Row]:
        """A Moodle group's members. Its id may equal some participant's, so ask this first."""
        return [] if self.with_name(name) else self._by_detail.get(name_key(name), [])

    def account(self, row: Row) -> str:
        """The row's account, unless several students share it."""
        sharing = {other.key for other in self.with_login(row.account)}
        return row.account if len(sharing) == 1 else ""

    def fits(self, participants: dict[str, str]) -> bool:
        """Whether this Moodle worksheet is of the assignment with these names by participant id."""
        agree = differ = 0
        for key, name in participants.items():
            rows = self.with_key(key)
            named = {row.key for row in self.with_name(name)}
            if self.group(name) or key in named:
                agree += 1
            elif rows and named:
                return False
            elif rows:
                alike = _alike(name, rows[0].name)
                agree, differ = agree + alike, differ + (not alike)
        return agree > 0 and agree >= differ


def _index(pairs: Iterable[tuple[str, Row]]) -> dict[str, list[Row]]:
    index: dict[str, list[Row]] = {}
    for key, row in pairs:
        index.setdefault(key, []).append(row)
    return index


def _alike(first: str, second: str) -> bool:
    """Allows for a new surname, a hidden name, and accents that a spreadsheet has mangled."""
    first, second = name_key(first), name_key(second)
    if not first or not second or first in second or second in first:
        return True
    return SequenceMatcher(None, first, second).ratio() >= 0.5
