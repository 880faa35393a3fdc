"""The student's process: it runs their statements, and calls their functions when asked."""

import __future__

import base64
import contextlib
import contextvars
import dataclasses
import gc
import importlib
import io
import linecache
import os
import random
import signal
import sys
import tempfile
import threading
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from autograder.checking import guard
from autograder.checking.calls import Outcome
from autograder.checking.local import LocalCaller
from autograder.checking.quiet import Sink
from autograder.grading.isolation import limits, sandbox, standins, wire
from autograder.grading.isolation.access import Access, access_without

RECURSION_LIMIT = 3000  # as in a notebook


def warm_up(imports: list[str]) -> None:
    """Load once what every submission would load."""
    for statement in ["import svmkit.explore, numpy.random", *imports]:
        with contextlib.suppress(Exception):  # it fails again, visibly, in each submission
            exec(statement, {})
    if "sklearn" in sys.modules:  # then this costs little, and an answer will ask for it
        importlib.import_module("svmkit.estimator")
    guard.prepare()
    gc.freeze()  # or each collection would copy the pages that a fork shares


def serve(
    requests: int, replies: int, scratch: Path, access: Access, without: list[str]
) -> NoReturn:
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in range(3):
            os.dup2(nowhere, standard)
        try:
            sandbox.confine(scratch, access, without)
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
    os.environ.update(dict.fromkeys(sandbox.FOLDER_VARIABLES, str(scratch)))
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
        sys.modules["__main__"] = main = types.ModuleType("__main__")
        self.namespace = vars(main)
        self.snapshots: dict[str, dict[str, Any]] = {}
        self.final: dict[str, Any] = {}
        self.examined = ""
        self.matters = False
        self.flags = 0
        self.count = 0
        sys.stdout, sys.stderr = Sink(), Sink()
        sys.path.append(str(Path.cwd()))
        sys.dont_write_bytecode = True
        tempfile.tempdir = None
        np.random.seed(0)  # noqa: NPY002  (so that a regrade gives the same score)
        random.seed(0)

    def serve(self) -> None:
        actions: dict[str, Any] = {
            "prepare": self.prepare,
            "run": self.run,
            "test": self.test,
            "profile": self.profile,
            "call": self.call,
        }
        while True:
            action, *arguments = wire.receive(self.requests, bounded=False)
            actions[action](*arguments)

    def reply(self, **message: Any) -> None:
        if os.getpid() != self.pid:  # the student's code forked, and this is the copy
            os._exit(0)
        wire.send(self.replies, message | {"strays": _strays()})

    def prepare(self, files: dict[str, str], for_tests: bool) -> None:
        standins.install(self.namespace, lambda: self.matters, draws=for_tests)
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(base64.b64decode(content))

    def run(self, steps: list[tuple[str, bool, str]]) -> None:
        for source, self.matters, snapshot in steps:
            error = ""
            try:
                self._evaluate(source, "exec")
            except BaseException as raised:
                error = _describe(raised)
            if snapshot:
                self.snapshots[snapshot] = dict(self.namespace)
            self.reply(error=error)

    def test(self, sources: list[str], has_result: bool) -> None:
        """Run an instructor's test cell, and report what nbgrader would look at."""
        self.matters = True
        stdout, stderr = Capture(), Capture()
        error, result, done = "", None, 0
        try:
            with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
                for source in sources:
                    is_result = has_result and done == len(sources) - 1
                    result = self._evaluate(source, "eval" if is_result else "exec")
                    done += 1
                result = None if result is None else repr(result)[:200]
        except BaseException as raised:
            error, result = _describe(raised), None
        self.reply(
            error=error, done=done, result=result, out=stdout.getvalue(), err=stderr.getvalue()
        )

    def profile(self, name: str) -> None:
        self._examine(name)
        self.reply(**dataclasses.asdict(LocalCaller(self.namespace).profile(name)))

    def call(self, name: str, cases: list[Any], borrowed: list[str]) -> None:
        self._examine(name)
        caller = LocalCaller(self.namespace, timer=_untimed)
        for packed in cases:
            case = {key: wire.unpack_argument(value) for key, value in packed.items()}
            [outcome] = caller.call(name, [case], borrowed)
            self.reply(**vars(outcome) | {"value": wire.pack(outcome.value)})
            if outcome.status not in ("returned", "raised"):
                return

    def _evaluate(self, source: str, mode: str) -> Any:
        self.count += 1
        filename = f"<statement {self.count}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        code = compile(source, filename, mode, self.flags, dont_inherit=True)
        self.flags |= code.co_flags & __future__.annotations.compiler_flag
        return eval(code, self.namespace)

    def _examine(self, name: str) -> None:
        """Put the notebook's names as they stood at this exercise's test cell."""
        if not self.examined:
            self.final = dict(self.namespace)
            self.matters = False
            sys.settrace(None)
            if sys.platform != "win32":
                signal.alarm(0)
        if name != self.examined:
            self.examined = name
            answers = {key: names[key] for key, names in self.snapshots.items() if key in names}
            self.namespace.update(self.final | self.snapshots.get(name, {}) | answers)


def _untimed(seconds: float, function: Callable[[], Outcome]) -> Outcome:
    """The grader keeps the time. As in a notebook's check, NumPy's error settings start afresh."""
    return contextvars.Context().run(function)


def _describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "MemoryError"
    return f"{type(error).__name__}: {error}"[:500].removesuffix(": ")


def _strays() -> int:
    """Rises when a thread or a first child process is left behind."""
    count = threading.active_count() - 1
    if sys.platform == "linux":
        with contextlib.suppress(ChildProcessError):
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            count += 1
    return count
