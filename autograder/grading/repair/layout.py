"""Lay the student's work into a fresh copy of the released notebook, for Formgrader."""

import json
import re
from typing import Any

from autograder.grading.job import Mark
from autograder.grading.repair.document import Cell
from autograder.grading.repair.lesson import Slot
from autograder.grading.repair.matching import Work

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
HARMLESS_TAG = re.compile(
    r"</?(b|i|u|p|em|br|hr|ul|ol|li|h\d|sub|sup|code|pre|strong|details|summary|table|t[rdh]) ?/?>",
    re.I,
)
# Not `a<b`, which is mathematics until an attribute follows it.
ACTIVE_HTML = re.compile(
    r"<[a-z][a-z0-9-]{2}|<[!?]|\b(on[a-z]{3,40}|style|href)\s*=|\](\(|:)\s*<?(?!https?:|attachment:)"
    r"[a-z]{1,20}[:&]",
    re.I,
)


def lay_out(work: Work, marks: list[Mark]) -> str:
    """The notebook as JSON: the lesson's cells in order, each followed by the student's extras."""
    by_id = {mark.grade_id: mark for mark in marks}
    extras = _extras(work)
    cells = extras.get(None, [])
    for slot in work.lesson.slots:
        cells.append(_filled(work, slot, by_id.get(slot.grade_id)))
        cells += extras.get(slot, [])
    notebook = {**work.lesson.notebook, "cells": cells}
    if notebook["nbformat_minor"] < 5:
        for cell in cells:
            cell.pop("id", None)
    return json.dumps(notebook)


def _extras(work: Work) -> dict[Slot | None, list[dict[str, Any]]]:
    extras: dict[Slot | None, list[dict[str, Any]]] = {}
    after = None
    for number, cell in enumerate(work.cells):
        home = work.homes.get(cell)
        if home and work.chosen.get(home) is cell:
            after = home
        if cell.lines and not (home and _is_shown(work, cell, home)):
            node = {"id": f"student-{number}", "metadata": {}} | _content(cell)
            extras.setdefault(after, []).append(node)
    return extras


def _is_shown(work: Work, cell: Cell, home: Slot) -> bool:
    """Whether the slot itself shows all that the cell holds."""
    if work.is_unchanged(cell) or home.role in ("written", "code"):
        return True
    if home.role == "check" and cell.kind == "code":
        return not work.is_own_code(cell)
    return work.chosen.get(home) is cell and not home.is_locked


def _filled(work: Work, slot: Slot, mark: Mark | None) -> dict[str, Any]:
    node = dict(slot.node)
    copy = work.chosen.get(slot)
    if slot in work.answers:
        node |= _content(work.answers[slot])
    elif copy and not (slot.is_answer or slot.is_locked or work.is_unchanged(copy)):
        node = {key: node[key] for key in ("id", "metadata") if key in node} | _content(copy)
    if mark and slot.role in ("check", "test"):
        # nbgrader reads the plain text as the score, and people see the HTML.
        data = {"text/plain": str(mark.score), "text/html": mark.advice_html}
        node["outputs"] = [
            {"output_type": "execute_result", "execution_count": None, "metadata": {}, "data": data}
        ]
    return node


def _content(cell: Cell) -> dict[str, Any]:
    if cell.kind == "code":
        return {"cell_type": "code", "source": cell.source, "outputs": [], "execution_count": None}
    content: dict[str, Any] = {"cell_type": "markdown", "source": _inert(cell.source)}
    if pictures := _pictures(cell):
        content["attachments"] = pictures
    return content


def _inert(text: str) -> str:
    """Formgrader renders HTML unfiltered, in the instructor's session. Show it as code instead."""
    rest = HARMLESS_TAG.sub(" ", text)
    if not ACTIVE_HTML.search(rest):
        return text
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence}\n{text}\n{fence}"


def _pictures(cell: Cell) -> dict[str, dict[str, str]]:
    pictures = {}
    for name, bundle in cell.attachments.items():
        for kind in PICTURES if isinstance(bundle, dict) else ():
            data = bundle.get(kind)
            data = "".join(map(str, data)) if isinstance(data, list) else data
            if isinstance(data, str) and re.fullmatch(r"[A-Za-z0-9+/=\s]+", data):
                pictures[name] = {kind: data}
    return pictures
