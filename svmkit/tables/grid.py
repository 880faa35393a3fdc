"""A text file or a workbook as numbered rows of cells."""

import csv
import io
import itertools
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from svmkit.tables.cells import Cell, tidy
from svmkit.tables.table import MAX_BYTES, require_small, some

SEPARATORS = "\t;|,"  # commas last, since they also stand inside numbers


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def find_separator(text: str) -> str:
    """The separator that cuts the most lines into the same number of fields."""
    sample = "\n".join([line for line in text[:2_000_000].splitlines() if line.strip()][:200])

    def regularity(separator: str) -> float:
        widths = [len(fields) for _, fields in _records(sample, separator)]
        counts = Counter(width for width in widths if width > 1)
        return max(counts.values(), default=0) / max(1, len(widths))

    best = max(SEPARATORS, key=regularity)
    return best if regularity(best) >= min(0.3, regularity(" ")) and regularity(best) else " "


def text_rows(text: str, separator: str) -> list[Row]:
    require_small(1, text.count(separator) if separator != " " else 0)
    rows = []
    for line, fields in _records(text, separator):
        swallowed = (field for field in fields if "\n" in field)
        if any(
            field.split("\n")[1].count(separator) >= max(1, len(fields) - 1) for field in swallowed
        ):
            raise ValueError(
                f"A quotation mark on line {line} is never closed. Close or remove it."
            )
        rows.append(Row(line, [tidy(field) for field in fields]))
    return [row for row in rows if row.filled]


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for fields in reader:
            yield line, fields
            line = reader.line_num + 1
    except csv.Error:  # a field past the module's limit, which the wrong separator can also make
        yield line, ["\n" + separator * 2]


def workbook_rows(content: bytes, sheet: str | int | None) -> tuple[str, list[Row]]:
    """The name and rows of the chosen sheet, or of the only one that holds a table."""
    try:
        sheets = _xlsx_sheets(content) if content.startswith(b"PK") else _xls_sheets(content)
    except MemoryError:
        raise ValueError(
            f"This workbook unpacks to more than {4 * MAX_BYTES // 10**6} MB. "
            "Save a sample of its rows as CSV."
        ) from None
    except Exception as error:  # each library has its own, for damage, passwords and other formats
        raise ValueError(
            f"This file cannot be opened as an Excel workbook ({error}). Save it as .xlsx or CSV."
        ) from None
    names = list(sheets)
    if sheet is not None:
        name = names[sheet] if isinstance(sheet, int) and 0 <= sheet < len(names) else str(sheet)
        if name not in sheets:
            raise ValueError(f"There is no sheet {sheet!r}. Pass sheet= one of: {some(names)}.")
        return name, _sheet_rows(sheets[name])
    read = {name: _sheet_rows(values) for name, values in sheets.items()}
    tables = [name for name in names if sum(row.filled > 1 for row in read[name]) > 2] or names[:1]
    if len(tables) > 1:
        raise ValueError(f"Several sheets hold a table. Pass sheet= one of: {some(tables)}.")
    return tables[0], read[tables[0]]


def _xlsx_sheets(content: bytes) -> dict[str, Iterable[Any]]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > 4 * MAX_BYTES:
            raise MemoryError
    sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs record the wrong size
    return {sheet.title: sheet.iter_rows(values_only=True) for sheet in sheets}


def _xls_sheets(content: bytes) -> dict[str, Iterable[Any]]:
    import pandas as pd

    frames = pd.read_excel(io.BytesIO(content), None, header=None, dtype=object, na_filter=False)
    return {name: frame.to_numpy() for name, frame in frames.items()}


def _sheet_rows(values: Iterable[Any]) -> list[Row]:
    rows: list[Row] = []
    widest = 0
    for line, row in zip(itertools.count(1), values):
        if any(value is not None for value in row):
            widest = max(widest, len(row))
            require_small(len(rows) + 1, widest)
            rows.append(Row(line, [_cell(value) for value in row]))
    return [
        Row(line, cells + [""] * (widest - len(cells)))
        for line, cells in rows
        if any(c != "" for c in cells)
    ]


def _cell(value: Any) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else tidy(str(value))
