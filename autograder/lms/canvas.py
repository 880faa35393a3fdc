"""Canvas: the names in its zip of submissions, and its gradebook file."""

import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import CourseError
from autograder.lms.archive import File
from autograder.lms.handin import HandIn, Sorted
from autograder.lms.roster import Column, Roster, Row
from autograder.lms.sheet import Rows, Sheet, number, points, read_sheet, tidy, whole_number

ANONYMOUS = "anon_"
_UPLOAD = r"_(?:(?P<attachment>[1-9]\d{0,17})_.+|(?:text|link)\.html)"
_NAMED = re.compile(rf"_(?P<late>LATE_|late_)?(?P<key>[1-9]\d{{0,17}}){_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<key>{ANONYMOUS}[A-Za-z0-9]+){_UPLOAD}")
_LOGINS = ("sis user id", "sis login id", "integration id")
_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")


@dataclass(frozen=True)
class _Reading:
    name: str
    key: str
    attachment: int
    late: bool


def sort_files(files: list[File], known_ids: set[str]) -> Sorted:
    """Group files named `<name>_[LATE_]<user id>_<attachment id>_<file name>` by user id."""
    readings = [(file, _readings(file.path.name)) for file in files]
    certain = [found[0] for _, found in readings if len(found) == 1 and found[0].attachment]
    typical = statistics.median(r.attachment for r in certain) if certain else 0

    def doubt(reading: _Reading) -> tuple[bool, bool]:
        # One assignment's uploads have attachment ids that lie close together.
        unusual = not typical / 2 <= reading.attachment <= typical * 2
        return unusual, reading.key not in known_ids

    by_key: dict[str, list[tuple[_Reading, File]]] = {}
    strays = [file for file, found in readings if not found]
    for file, found in readings:
        if found:
            best = min(found, key=doubt)
            by_key.setdefault(best.key, []).append((best, file))
    hand_ins = []
    for key, uploads in by_key.items():
        # The numbers in `one_2030_12_x` and `two_2030_12_x`, or in `*/hw_1_2_x`, are no one's id.
        folders = {file.path.parent for _, file in uploads}
        if len({r.name for r, _ in uploads}) > 1 or (len(folders) > 1 and len(by_key) == 1):
            strays += [file for _, file in uploads]
            continue
        last = max((reading for reading, _ in uploads), key=lambda reading: reading.attachment)
        numbered = [(reading.attachment, file) for reading, file in uploads]
        hand_ins.append(HandIn("canvas", key, last.name, numbered, last.late))
    return Sorted(hand_ins, strays)


def _readings(filename: str) -> list[_Reading]:
    """In `team_1_102_9002_x`, the id could be 1 or 102: a name may end in a number."""

    def reading(name: str, match: re.Match[str]) -> _Reading:
        return _Reading(name, match["key"], int(match["attachment"] or 0), bool(match["late"]))

    if match := _ANONYMOUS.fullmatch(filename):
        return [reading("", match)]
    for gap in re.finditer("_", filename):
        if first := _NAMED.fullmatch(filename, gap.start()):
            found = [reading(filename[: gap.start()], first)]
            if not first["late"] and (second := _NAMED.fullmatch(filename, first.end("key"))):
                found.append(reading(filename[: first.end("key")], second))
            return found
    return []


def feedback_name(name: str, key: str, attachment: int, lesson: str) -> str:
    """Re-upload takes the first two numbers of a name as the user and the attachment."""
    letters = re.sub(r"[\W\d_]", "", name).lower()[:60]
    return f"{letters or 'student'}_{key}_{attachment}_{lesson}_feedback.html"


def read_gradebook(path: Path) -> Roster | None:
    sheet = read_sheet(path, _is_header)
    if sheet is None:
        return None
    id_column = sheet.column("id") or 0
    rows = []
    for cells in sheet.rows:
        key = whole_number(cells[id_column]) or ""
        if not key and re.fullmatch(r"[\d.,]+e\+?\d+", tidy(cells[id_column])):
            raise CourseError(
                f"A spreadsheet rounded the ID {cells[id_column]} in {path}. "
                "Download the gradebook again, and give it as it comes."
            )
        if key:
            cells[id_column] = key
        if known := frozenset({key, *_logins(sheet, cells)} - {""}):
            rows.append(Row(cells, key, _name(sheet, cells), logins=known))
    return Roster("canvas", sheet, rows)


def _logins(sheet: Sheet, cells: list[str]) -> set[str]:
    found = [tidy(cells[i]) for i in map(sheet.column, _LOGINS) if i is not None]
    return {*found, *(whole_number(login) or "" for login in found)} - {""}


def _is_header(row: list[str], below: Rows) -> bool:
    titles = {tidy(title) for title in row}
    return "id" in titles and ("student" in titles or {"lastname", "firstname"} <= titles)


def _name(sheet: Sheet, cells: list[str]) -> str:
    whole, first = sheet.column("student"), sheet.column("firstname")
    if whole is None:
        return f"{cells[first or 0]} {cells[sheet.column('lastname') or 0]}".strip()
    last_name, _, first_name = cells[whole].partition(",")
    return f"{first_name.strip()} {last_name.strip()}".strip()


def grade_column(sheet: Sheet, lesson: str, max_score: float) -> Column:
    """The assignment whose title names the lesson. Canvas's import offers to create a new one."""
    possible = _points_possible(sheet)
    fits = [0 if _TOTALS.search(title) else _fit(title, lesson) for title in sheet.header]
    if not any(fits):
        sheet.header.append(lesson)
        for row in sheet.rows:
            row.append(points(max_score) if row is possible else "")
        return Column(len(sheet.header) - 1, max_score, added=True)
    best = [i for i, fit in enumerate(fits) if fit == max(fits)]
    if len(best) > 1:
        raise CourseError(
            f"Several columns of {sheet.path} could be {lesson}: "
            f"{', '.join(repr(sheet.header[i]) for i in best)}. Delete the wrong ones from the "
            "file; Canvas leaves an assignment alone when its column is missing."
        )
    stated = possible[best[0]].strip() if possible else ""
    if stated and number(stated) is None:
        raise CourseError(
            f"In {sheet.path}, the Points Possible of {sheet.header[best[0]]!r} is {stated!r}, "
            "which is no number. Correct it, or export the gradebook again."
        )
    return Column(best[0], number(stated))


def _points_possible(sheet: Sheet) -> list[str] | None:
    """The row of no student that says so or, should its label be lost, that has numbers."""
    rows = [row for row in sheet.rows if not row[sheet.column("id") or 0].strip()]
    labelled = (row for row in rows if "points possible" in map(tidy, row))
    with_numbers = (row for row in rows if row in sheet.rows[:2] and any(map(number, row)))
    return next(labelled, None) or next((r for r in with_numbers if not _logins(sheet, r)), None)


def _fit(title: str, lesson: str) -> int:
    """3 for `01_margin`, 2 for `Homework 1: margin`, 1 for `Lab 1: the margin`, else 0."""

    def words(text: str) -> str:
        found = re.findall(r"\d+|[^\W\d_]+", text.casefold())
        return f" {' '.join(word.lstrip('0') or '0' for word in found)} "

    have, want = words(re.sub(r"\(\d+\)\s*$", "", title)), words(lesson)
    return (have == want) + (want in have) + (set(want.split()) <= set(have.split()))
