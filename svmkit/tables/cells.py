"""What one cell says: a number, a word, or nothing."""

import functools
import re
import unicodedata
from typing import TypeAlias

Cell: TypeAlias = str | float  # a workbook's numbers stay numbers, so they are never ambiguous

_MISSING = re.compile(r"|[-–—?.]+|#?n[./]?a\.?|[+-]?nan|null|nil|<na>|missing|\\n|#[a-z/0]+[!?]")
_MISSING_NUMBER = {"none", "unknown", "nd", "n.d."}  # in a column of words, these are words
_UNIT = re.compile(r"^([+-]?)[$€£¥] ?|(?<=\d)(?: ?[%$€£¥]| [^\W\d][\w/]{0,3})$")
_NUMBER = {
    point: re.compile(
        rf"[+-]?((\d+|[1-9]\d{{0,2}}([{group} ']\d{{3}})*[{group} ']\d{{3}})"
        rf"([{point}]\d*)?|[{point}]\d+)(e[+-]?\d+)?",
        re.ASCII,
    )
    for point, group in (".,", ",.")
}


def tidy(text: str) -> str:
    """`text` without stray spaces, invisible marks or variant forms of one letter."""
    if not text.isascii():
        has_power = re.search("[⁰¹²³⁴-⁹]", text)  # NFKC would turn 10² into 102
        text = (
            unicodedata.normalize("NFC" if has_power else "NFKC", text)
            .replace("−", "-")
            .replace("’", "'")
        )
        text = re.sub("[\u200b\u200e\u200f\ufeff]", "", text)
    return " ".join(text.split())


def text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def word(cell: Cell) -> str:
    """The spelling that "Adelie", "ADELIE" and "adelie." share."""
    return text(cell).lower().removesuffix(".")


def is_missing(cell: Cell, among_numbers: bool = False) -> bool:
    spelling = text(cell).lower()
    return bool(_MISSING.fullmatch(spelling)) or (among_numbers and spelling in _MISSING_NUMBER)


def unit(cell: Cell) -> str:
    """The "%", "$" or "kg" beside a number."""
    found = _UNIT.search(cell) if isinstance(cell, str) else None
    return found[0].strip("+- ") if found else ""


@functools.lru_cache(maxsize=65_536)
def readings(cell: Cell) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number. "1,234" has two."""
    if isinstance(cell, float):
        return {".": cell, ",": cell}
    bare = _UNIT.sub(r"\1", cell).lower()
    return {
        point: float(re.sub(rf"[^\de+\-{point}]", "", bare).replace(",", "."))
        for point, pattern in _NUMBER.items()
        if len(bare) < 400 and pattern.fullmatch(bare)
    }
