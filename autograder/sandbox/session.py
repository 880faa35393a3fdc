"""Run cells in a student's process. If one crashes it, restart and rerun the others."""

import base64
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from autograder.checking.calls import (
    Callee,
    Failure,
    Judge,
    Outcome,
    Place,
    Pointer,
    Profile,
    Status,
)
from autograder.checking.portable import pack_arguments
from autograder.declare import Case
from autograder.sandbox import limits, wire
from autograder.sandbox.process import Stopwatch, StudentProcess, TimedOut

MOST_NAMES = 20
MOST_VERDICTS = 20_000
NONSENSE = "Python sent a garbled answer"


@dataclass(frozen=True)
class Startup:
    """What every process of one submission starts with."""

    files: dict[str, bytes]
    imports: tuple[str, ...]
    """Statements that a warm parent may run beforehand."""
    private: tuple[str, ...]
    stopwatch: Stopwatch


@dataclass(frozen=True)
class Ran:
    """What became of one cell."""

    error: str = ""
    line: str = ""
    """The line of the cell at which the error arose."""
    timed_out: bool = False
    fault: str = ""
    """Why it was left out altogether."""
    value: bool | float | None = None
    """Its result, if that is a truth value or a number."""
    out: str = ""
    err: str = ""
    strayed: bool = False
    """Whether it left a thread or a process running."""


Answerer = Callable[[str, bool], dict[str, Any] | None]
"""Answers a cell's call of `check` (True) or `ready` (False), given the exercise's name."""


@dataclass
class _Cell:
    source: str
    seconds: float
    answers: list[dict[str, Any] | None] = field(default_factory=list)
    ran: Ran = Ran()


class Session:
    """A `Caller` for the functions of the cells run so far, also from the middle of a cell."""

    def __init__(self, startup: Startup, strict: bool = False) -> None:
        """If `strict`, a cell that leaves a thread or a process running is left out."""
        self._startup, self._strict = startup, strict
        self._cells: list[_Cell] = []
        self._process: StudentProcess | None = None
        self._finished = self._answered = 0
        self._borrower = ""
        self._question: tuple[str, bool] | None = None

    def run(self, source: str, seconds: float, answer: Answerer) -> Ran:
        cell = _Cell(source, seconds)
        self._cells.append(cell)
        while self._catch_up() and self._question:
            cell.answers.append(answer(*self._question))
        return cell.ran

    def profile(self, callee: Callee) -> Profile:
        process = self._catch_up()
        try:
            process.send("profile", vars(callee))
            reply = _receive(process, callee.seconds)
            uses, reads, unread = (_names(reply.get(key)) for key in ("uses", "reads", "unread"))
        except wire.Broken:
            self.close()
            return Profile(defined=True)
        uses = tuple(other for other in callee.earlier if other in uses)
        defined, fits = bool(reply.get("defined")), bool(reply.get("fits_signature"))
        return Profile(defined, fits, uses, reads, unread)

    def call(self, callee: Callee, cases: Sequence[Case], borrowed: Sequence[str]) -> list[Outcome]:
        process = self._process_for(callee)
        process.send("call", vars(callee), _packed(cases), list(borrowed))
        outcomes = []
        try:
            for case in cases:
                outcomes.append(_outcome(_receive(process, callee.seconds), case))
                if outcomes[-1].status not in ("returned", "raised"):
                    break
        except wire.Broken as ended:
            self.close()
            if isinstance(ended, TimedOut):
                return [*outcomes, Outcome("timeout", error=f"stopped after {callee.seconds:g} s")]
            return [*outcomes, Outcome("crashed", error=str(ended) or NONSENSE)]
        return outcomes

    def point(
        self, callee: Callee, failure: Failure, judge: Judge, borrowed: Sequence[str]
    ) -> Pointer | None:
        process, cases = self._process_for(callee), failure.cases
        packed = _packed(cases), [*map(wire.pack_output, failure.expected)], *failure[2:]
        process.send("point", vars(callee), packed, list(borrowed))
        with suppress(Exception):  # whatever it sends, that must not cost the verdict
            for _ in range(MOST_VERDICTS):
                if "pointer" in (reply := _receive(process, failure.seconds + 1)):
                    return _pointer(*reply["pointer"]) if reply["pointer"] else None
                outcomes = [(n, _outcome(each, cases[n])) for n, each in reply["outcomes"]]
                process.send("answer", judge(outcomes))
        self.close()
        return None

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process, self._borrower = None, ""

    def _process_for(self, callee: Callee) -> StudentProcess:
        if self._borrower not in ("", callee.name):  # no other answer may keep what it was lent
            self.close()
        self._borrower = callee.name if callee.lent else self._borrower
        return self._catch_up()

    def _catch_up(self) -> StudentProcess:
        """A process that has run every cell, or waits in the last for an answer not yet given."""
        while True:
            process = self._process = self._process or self._start()
            if self._finished == len(self._cells):
                return process
            cell = self._cells[self._finished]
            if not self._question:
                process.send("run", cell.source, cell.seconds)
                self._answered = 0
            elif self._answered < len(cell.answers) or cell is not self._cells[-1]:
                process.send("answer", next(iter(cell.answers[self._answered :]), None))
                self._answered += 1
            else:
                return process
            try:
                self._take_reply(cell, _receive(process, cell.seconds))
            except wire.Broken as ended:
                cell.ran = Ran(timed_out=isinstance(ended, TimedOut), fault=str(ended) or NONSENSE)
                del self._cells[self._finished]
                self.close()

    def _start(self) -> StudentProcess:
        startup = self._startup
        process = StudentProcess(startup.imports, startup.private, startup.stopwatch)
        files = {name: base64.b64encode(data).decode() for name, data in startup.files.items()}
        process.send("place", files)
        self._finished, self._question = 0, None
        return process

    def _take_reply(self, cell: _Cell, reply: dict[str, Any]) -> None:
        if "question" in reply:
            self._question = wire.text(reply["question"]), bool(reply.get("counts"))
            return
        if self._strict and reply.get("strayed"):
            raise wire.Broken("it left a thread or a process running")
        value = reply.get("value")
        cell.ran = Ran(
            error=wire.text(reply.get("error")),
            line=wire.text(reply.get("line")),
            timed_out=bool(reply.get("timed_out")),
            value=value if isinstance(value, bool | float) else None,
            out=wire.text(reply.get("out"), limits.OUTPUT),
            err=wire.text(reply.get("err"), limits.OUTPUT),
            strayed=bool(reply.get("strayed")),
        )
        self._finished, self._question = self._finished + 1, None


def _receive(process: StudentProcess, seconds: float) -> dict[str, Any]:
    reply = process.receive(seconds)
    if not isinstance(reply, dict):
        raise wire.Broken
    return reply


def _packed(cases: Sequence[Case]) -> list[dict[str, Any]]:
    return [{key: pack_arguments(value) for key, value in case.items()} for case in cases]


def _pointer(places: list[Any], finding: str) -> Pointer:
    lines = [(wire.text(line), ends) for line, *ends in (places[0], *places[1:2])]
    made = (Place(line, *(min(int(end), len(line)) for end in ends)) for line, ends in lines)
    return Pointer(tuple(made), wire.text(finding))


def _names(names: Any) -> tuple[str, ...]:
    if not isinstance(names, list):
        raise wire.Broken
    return tuple(wire.text(name, 80) for name in names[:MOST_NAMES])


def _outcome(reply: dict[str, Any], case: Case) -> Outcome:
    if reply.get("status") not in get_args(Status):
        raise wire.Broken
    changed = _names(reply.get("changed"))
    return Outcome(
        reply["status"],
        wire.unpack_output(reply.get("value")),
        error=wire.text(reply.get("error")),
        line=wire.text(reply.get("line")),
        changed=tuple(key for key in case if key in changed),
        printed=bool(reply.get("printed")),
    )
