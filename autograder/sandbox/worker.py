"""The student's process: it runs their cells, and calls their functions when asked."""

import base64
import builtins
import contextlib
import dataclasses
import gc
import importlib
import io
import math
import numbers
import os
import random
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

import autograder
from autograder.checking import guard
from autograder.checking.calls import Callee, Failure, Outcome
from autograder.checking.local import LocalCaller
from autograder.checking.portable import unpack_arguments
from autograder.checking.quiet import Sink
from autograder.checking.report import Report
from autograder.checking.rewriting import rules
from autograder.sandbox import confinement, limits, wire
from autograder.sandbox.access import Access, access_without
from autograder.sandbox.shell import ZMQInteractiveShell
from svmkit.timer import OutOfTime, within

RECURSION_LIMIT = 3000  # as in a notebook


def warm_up(imports: list[str]) -> None:
    """Load once what every submission would load."""
    ZMQInteractiveShell.start()
    names: dict[str, Any] = {}
    for statement in ["import svmkit.explore, numpy.random", *imports]:
        with contextlib.suppress(Exception):  # it fails again, visibly, in each submission
            exec(statement, names)
    guard.prepare()
    rules(True)
    gc.freeze()  # or each collection would copy the pages that a fork shares


def serve(
    requests: int, replies: int, scratch: Path, access: Access, without: list[str]
) -> NoReturn:
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in range(3):
            os.dup2(nowhere, standard)
        try:
            confinement.confine(scratch, access, without)
            # Without its privileges, root cannot enter another user's private installation.
            for module in (os, np, wire):
                Path(module.__file__ or "").open("rb").close()
        except OSError as error:
            wire.send(replies, f"it could not be confined ({error})")
        else:
            wire.send(replies, "ready")
            Worker(requests, replies).serve()
    finally:
        os._exit(1)


def serve_alone(imports: list[str], private: list[str], without: list[str]) -> NoReturn:
    """Where there is no warm parent. The grader holds the other ends of stdin and stdout."""
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    scratch = Path(wire.receive(requests))
    # IPython and matplotlib write their settings at import, which the student must not find.
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as home:
        os.environ.update(dict.fromkeys(confinement.FOLDER_VARIABLES, home))
        warm_up(imports)
    serve(requests, replies, scratch, access_without(private), without)


class Capture(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, limits.OUTPUT - self.tell())])
        return len(text)


class Worker:
    def __init__(self, requests: int, replies: int) -> None:
        self.requests, self.replies = requests, replies
        self.pid = os.getpid()
        self.shell = ZMQInteractiveShell.start()
        self.caller = LocalCaller(self.shell.user_ns)
        sys.stdout, sys.stderr = Sink(), Sink()
        sys.path.insert(0, "")
        sys.dont_write_bytecode = True
        tempfile.tempdir = None
        builtins.input = lambda prompt="": ""
        vars(autograder).update(check=self.check, ready=self.ready)
        np.random.seed(0)  # noqa: NPY002  (so that a regrade gives the same score)
        random.seed(0)

    def serve(self) -> Any:
        """Call the methods that the grader names, until it answers the running cell's question."""
        while True:
            action, *arguments = wire.receive(self.requests, bounded=False)
            if action == "answer":
                return arguments[0]
            sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
            getattr(self, action)(*arguments)

    def reply(self, **message: Any) -> None:
        if os.getpid() != self.pid:  # the student's code forked, and this is the copy
            os._exit(0)
        wire.send(self.replies, message)

    def place(self, files: dict[str, str]) -> None:
        for name, content in files.items():
            with contextlib.suppress(OSError):  # a name that this system cannot hold
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(base64.b64decode(content))

    def run(self, source: str, seconds: float) -> None:
        shell, out, err = self.shell, Capture(), Capture()
        shell.error = shell.line = ""
        importlib.invalidate_caches()  # the last cell may have written a module just now
        value, timed_out, strays = None, False, _strays()
        try:
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
                value = within(seconds, lambda: self._evaluate(source))
        except OutOfTime:
            timed_out = True
        self.reply(
            error="" if timed_out else shell.error,
            line=shell.line,
            timed_out=timed_out,
            value=value,
            out="" if out.closed else out.getvalue(),
            err="" if err.closed else err.getvalue(),
            strayed=_strays() > strays,
        )

    def _evaluate(self, source: str) -> bool | float | None:
        result = self.shell.run_cell(source, store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            self.shell.showtraceback((None, error))
        try:
            return _as_number(result.result)
        except Exception:
            return None

    def check(self, name: str, points: float | None = None) -> Report:
        return self._ask(name, points, counts=True)

    def ready(self, *names: str) -> bool:
        reports = [self._ask(name, None, counts=False) for name in names]
        return all(report.passed and not report.borrowed for report in reports)

    def _ask(self, name: str, points: float | None, counts: bool) -> Report:
        """Have the grader examine a function now, with the notebook as it stands."""
        answer = self._wait(question=str(name)[:100], counts=counts)
        if answer is None:
            raise ValueError(f"There is no exercise {name!r}.")
        return Report(name, points=points, **answer)

    def _wait(self, **question: Any) -> Any:
        """The grader's answer. The wait is off the clock of the code that asks."""

        def wait() -> Any:
            self.reply(**question)
            return self.serve()

        return within(math.inf, wait)

    def profile(self, callee: dict[str, Any]) -> None:
        self.reply(**dataclasses.asdict(self.caller.profile(Callee(**callee))))

    def call(self, callee: dict[str, Any], packed: list[Any], borrowed: list[str]) -> None:
        for outcome in self.caller.each_call(Callee(**callee), _unpacked(packed), borrowed):
            self.reply(**_packed(outcome))

    def point(self, callee: dict[str, Any], packed: list[Any], borrowed: list[str]) -> None:
        def judge(outcomes: list[tuple[int, Outcome]]) -> int:
            return int(self._wait(outcomes=[(n, _packed(each)) for n, each in outcomes]))

        failure = Failure(_unpacked(packed[0]), [*map(wire.unpack_output, packed[1])], *packed[2:])
        self.reply(pointer=self.caller.point(Callee(**callee), failure, judge, borrowed))


def _unpacked(cases: list[Any]) -> list[dict[str, Any]]:
    return [{key: unpack_arguments(part) for key, part in case.items()} for case in cases]


def _packed(outcome: Outcome) -> dict[str, Any]:
    return vars(outcome) | {"value": wire.pack_output(outcome.value)}


def _as_number(result: Any) -> bool | float | None:
    """A cell's result as a truth value or a number, in whatever type it came. Otherwise None."""
    if isinstance(result, Report):
        return result.passed if result.points is None else result.earned(result.points)
    if isinstance(result, list | tuple | numbers.Number) or hasattr(result, "__array__"):
        array = np.asarray(result)
        if array.dtype == bool:
            return bool(array.all())
        return float(array.item()) if array.size == 1 else None
    return float(result) if hasattr(result, "__float__") else None


def _strays() -> int:
    """Rises when a thread or a first child process is left behind."""
    count = threading.active_count() - 1
    if sys.platform == "linux":
        with contextlib.suppress(ChildProcessError):
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            count += 1
    return count
