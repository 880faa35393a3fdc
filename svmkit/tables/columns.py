"""What a column holds: numbers, categories, or something that is no feature at all."""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from svmkit.tables.cells import Cell, is_missing, readings, text, unit, word
from svmkit.tables.layout import Column

MAX_CATEGORIES = 50
_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|identifier)|id[\W_].*|index|row name|unnamed: 0)|.*[a-z](ID|Id)"
)
_COUNTER = re.compile(
    r"(?i)#|((row|sample|case|record|patient|subject|serial)[\W_]*(code[\W_]*)?)?(no\.?|nr\.?|num|number)?"
)
_DATE = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2}(\d\d)?)([ T].*)?")


def present(column: Column) -> list[Cell]:
    numeric = is_numeric(column)
    return [cell for cell in column.cells if not is_missing(cell, numeric)]


def is_numeric(column: Column) -> bool:
    """Whether most cells are numbers, or many are fractions. The rest are then slips."""
    cells = [cell for cell in column.cells[:1000] if not is_missing(cell, among_numbers=True)]
    values = [min(readings(cell).values()) for cell in cells if readings(cell)]
    return 2 * len(values) > len(cells) or 5 * sum(v % 1 > 0 for v in values) > len(cells)


def why_useless(column: Column, table: Sequence[Column]) -> str | None:
    """Why this column cannot be a feature, if it cannot."""
    cells = present(column)
    distinct = len({word(cell) for cell in cells})
    if _IDENTIFIER.fullmatch(column.name):
        return "an identifier"
    if 2 * len(cells) < len(column.cells):
        return "mostly empty"
    if all(_DATE.fullmatch(text(cell)) for cell in cells):
        return "dates"
    if not is_numeric(column):
        if distinct == len(cells) > 2 or distinct > min(MAX_CATEGORIES, max(10, len(cells) / 2)):
            return "names or free text"
        return None
    if distinct < len(cells) or not all(text(cell).isdecimal() for cell in cells):
        return None
    counts_rows = bool((np.diff([float(cell) for cell in cells]) == 1).all())
    if column.named and _COUNTER.fullmatch(column.name):
        return "an identifier"
    left_unnamed = not column.named and any(other.named for other in table)
    if column is table[0] and counts_rows and (len(cells) >= 20 or left_unnamed):
        return "row numbers"
    return None


def decimal_marks(cells: Iterable[Cell]) -> set[str]:
    """The decimal marks that some cell can only be read with."""
    return {mark for cell in cells if len(marks := readings(cell)) == 1 for mark in marks}


def numbers(
    column: Column, lines: Sequence[int], decimal: str | None, elsewhere: set[str]
) -> np.ndarray:
    """The column as floats, NaN where missing. `elsewhere` has the file's other decimal marks."""
    spellings = dict.fromkeys(column.cells, math.nan)
    marks = {decimal} if decimal else decimal_marks(spellings) or elsewhere
    units: set[str] = set()
    for cell in spellings:
        if is_missing(cell, among_numbers=True):
            continue
        options = {mark: v for mark, v in readings(cell).items() if decimal in (None, mark)}
        if len(set(options.values())) > 1:
            options = {mark: options[mark] for mark in marks} or options
        values = set(options.values())
        units.add(unit(cell))
        if len(values) == 1 and math.isfinite(min(values)) and len(units) == 1:
            spellings[cell] = values.pop()
            continue
        where = f"Line {lines[column.cells.index(cell)]}, column {column.name!r}: {text(cell)!r}"
        if len(values) > 1:
            raise ValueError(
                f"{where} could be {text(min(values))} or {text(max(values))}. "
                'Pass decimal="," or decimal="." to say which mark is the decimal point.'
            )
        fault = "has another unit than" if values and len(units) > 1 else "is not a number, unlike"
        raise ValueError(
            f"{where} {fault} the rest of the column. Correct or empty that cell, "
            f"or leave the column out with drop=[{column.name!r}]."
        )
    return np.array([spellings[cell] for cell in column.cells])


def words(column: Column) -> np.ndarray:
    """The column in one spelling, "" where missing."""
    return np.array(["" if is_missing(cell) else word(cell) for cell in column.cells], dtype=object)
