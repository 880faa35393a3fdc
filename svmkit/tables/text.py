"""Bytes to text, for files as people save them."""

import codecs

from bs4 import UnicodeDammit


def decode(content: bytes) -> tuple[str, str]:
    """The text without its byte-order mark, and an encoding in which to write it back."""
    if not content:
        return "", "utf-8"
    # A byte-order mark decides. Guessing further would misread the few accents of a short table.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    encoding = codecs.lookup(decoded.original_encoding or "utf-8").name
    if content.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    return decoded.unicode_markup or "", encoding.removesuffix("-le").removesuffix("-be")
