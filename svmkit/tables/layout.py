"""Find the table among the rows: its header and its records, without titles and footers."""

import re
from collections import Counter
from dataclasses import dataclass

from svmkit.tables.cells import Cell, is_missing, readings, text, word
from svmkit.tables.grid import Row
from svmkit.tables.table import require_small, some, which_lines

LABEL_NAMES = {"label", "labels", "class", "target", "y", "outcome"}
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|mean:?|average:?")


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[Cell]
    named: bool = True


def find_columns(
    rows: list[Row], header: int | bool | None, label: str | int | None, notes: list[str]
) -> tuple[list[Column], list[int]]:
    """The table's columns, and the line that each record came from."""
    wide = [row for row in rows if row.filled > 1]
    if not wide:
        raise ValueError(
            "No row has two columns, and a table needs a label and at least one feature. "
            "If the columns are there, pass the character between them as separator=."
        )
    width = Counter(len(row.cells) for row in wide).most_common(1)[0][0]
    names, start = _find_header(wide, width, header, label)
    width = max(width, len(names.cells) if names else 0)
    require_small(len(rows), width)
    records = [row for row in rows if row.line >= start and not _is_remark(row, names)]
    while records and _SUMMARY.fullmatch(word(next(c for c in records[-1].cells if c != ""))):
        if sum(word(row.cells[0]) == word(records[-1].cells[0]) != "" for row in records) > 1:
            break  # a class that happens to be called "average"
        records.pop()
    if not records:
        raise ValueError("The table has a header but no rows. Check that this is the right file.")
    lines = [row.line for row in records]
    if skipped := sorted({row.line for row in rows} - {*lines, names and names.line}):
        notes.append(f"Skipped titles, remarks or totals, on {which_lines(skipped)}.")
    if names is None:
        notes.append("There is no header, so the columns are numbered.")
    titles = _titles(names, records, width)
    columns = [
        Column(title or f"column {index + 1}", [_at(row, index) for row in records], bool(title))
        for index, title in enumerate(titles)
    ]
    return [column for column in columns if column.named or set(column.cells) != {""}], lines


def _find_header(
    rows: list[Row], width: int, header: int | bool | None, label: str | int | None
) -> tuple[Row | None, int]:
    """The header, if there is one, and the line on which the records begin."""
    usual = Counter(row.filled for row in rows).most_common(1)[0][0]
    full = [row for row in rows[:500] if row.filled >= usual - _may_lack(row, width)]
    numeric = [
        index for index in range(width) if _is_numeric([_at(row, index) for row in full[1:]])
    ]
    if header is False:
        return None, full[0].line if full else rows[0].line
    if header is not None:
        chosen = full[:1] if header is True else [row for row in rows if row.line == header]
        if not chosen:
            raise ValueError(f"Line {header} holds no column names. Lines count from 1.")
        below = [row for row in rows if row.line > chosen[0].line]
        first = next((row for row in below if _is_record(row, numeric)), None)
        return chosen[0], first.line if first else chosen[0].line + 1
    # A title can hold a number too, so look above the first record that has nothing else.
    first = next((row for row in full if _has_no_words(row, numeric)), full[0])
    if names := _header_above([row for row in full if row.line < first.line], numeric, label):
        return names, next(r.line for r in rows if r.line > names.line and _is_record(r, numeric))
    first = next((row for row in full if _is_record(row, numeric)), first)
    if _is_disguised_header(first, [row for row in full if row.line > first.line], numeric, label):
        return first, first.line + 1
    for narrow in (row for row in rows if row.line == first.line - 1):
        if not _is_record(narrow, numeric) and not _is_remark(narrow, None):
            raise ValueError(
                f"Line {narrow.line} has {narrow.filled} names, but the records have "
                f"{first.filled} fields. If it is a title, pass header=False. If commas are both "
                "separators and decimal marks, save the file again with semicolons."
            )
    return None, first.line


def _header_above(rows: list[Row], numeric: list[int], label: str | int | None) -> Row | None:
    """Among the rows above the records, the one that names the columns."""
    rows = [
        row
        for row in rows
        if not _is_record(row, numeric) and not all(is_missing(_at(row, i), True) for i in numeric)
    ]
    rows = [row for row in rows if row.filled == max(row.filled for row in rows)]
    rows = [row for row in rows if _names_the_label(row, label)] or rows
    rows = [row for row in rows if not any(map(readings, row.cells))] or rows
    if len(rows) > 1:
        raise ValueError(
            f"Lines {some([row.line for row in rows])} could each be the header. "
            f"Pass the right one, such as header={rows[0].line}."
        )
    return rows[0] if rows else None


def _has_no_words(row: Row, numeric: list[int]) -> bool:
    cells = [_at(row, index) for index in numeric]
    return _is_record(row, numeric) and all(readings(c) or is_missing(c, True) for c in cells)


def _may_lack(row: Row, width: int) -> int:
    """A header may leave an index column unnamed, and a record may have gaps."""
    return 1 if len(row.cells) in (width, width - 1) and width > 2 else 0


def _is_numeric(cells: list[Cell]) -> bool:
    present = [cell for cell in cells if not is_missing(cell, among_numbers=True)]
    return bool(present) and 2 * sum(bool(readings(cell)) for cell in present) >= len(present)


def _is_record(row: Row, numeric: list[int]) -> bool:
    return not numeric or any(readings(_at(row, index)) for index in numeric)


def _is_disguised_header(
    first: Row, rest: list[Row], numeric: list[int], label: str | int | None
) -> bool:
    """Whether a first row that could be a record holds names: years, 0 1 2, or words over words."""
    cells = [word(cell) for cell in first.cells if cell != ""]
    if len(cells) > 3 and cells == [str(number) for number in range(len(cells))]:
        return True
    strangers = []
    for index, cell in enumerate(first.cells):
        below = {word(_at(row, index)) for row in rest}
        if not is_missing(cell, True) and not readings(cell):
            if index in numeric:
                return True
            if 2 * len(below) <= len(rest):  # a column of categories, which ought to recur
                strangers.append(word(cell) not in below)
    if _names_the_label(first, label) and (not strangers or any(strangers)):
        return True
    if not numeric and (not strangers or all(strangers)):
        return True
    if strangers and all(strangers):
        raise ValueError(
            f"Line {first.line} could be a header or a record. "
            f"Pass header={first.line} if it names the columns, and header=False if not."
        )
    return False


def _names_the_label(row: Row, label: str | int | None) -> bool:
    wanted = {word(label.strip())} if isinstance(label, str) else LABEL_NAMES - {"y"}
    return any(word(cell) in wanted for cell in row.cells)


def _is_remark(row: Row, names: Row | None) -> bool:
    """A comment, a line of prose, or the header again."""
    first = row.cells[0]
    if names and list(map(word, row.cells)) == list(map(word, names.cells)):
        return True
    if isinstance(first, str) and first.startswith("# "):
        return True
    return row.filled == 1 and first != "" and not readings(first)


def _titles(names: Row | None, records: list[Row], width: int) -> list[str]:
    titles = [text(cell).removeprefix("# ") for cell in names.cells] if names else [""] * width
    # R writes row names without a heading above them.
    row_names = {row.cells[0] for row in records if row.cells[-1] != ""}
    if len(titles) == width - 1 and len(row_names) == len(records):
        titles.insert(0, "row name")
    for row in records:
        if any(cell != "" for cell in row.cells[len(titles) :]) or (
            len(row.cells) > len(titles) + 1 and titles[-1] and len(row.cells) != width
        ):
            raise ValueError(
                f"Line {row.line} has {len(row.cells)} fields, but the table has {len(titles)} "
                "columns. Put quotes around any value that contains the separator, or pass "
                "separator= or header= if those were guessed wrongly."
            )
    seen: Counter[str] = Counter()
    for index, title in enumerate(titles):
        seen[title.lower()] += 1
        if title and seen[title.lower()] > 1:
            titles[index] = f"{title} ({seen[title.lower()]})"
    return titles


def _at(row: Row, index: int) -> Cell:
    return row.cells[index] if index < len(row.cells) else ""
