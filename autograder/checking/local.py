"""Call a student's functions in this process."""

import gc
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np

import svmkit
from autograder.checking import guard, reading
from autograder.checking.calls import Callee, Failure, Judge, Outcome, Pointer, Profile
from autograder.checking.copies import Copies
from autograder.checking.evidence import verdict
from autograder.checking.pointing import suspects_in
from autograder.checking.portable import Portable
from autograder.checking.quiet import quiet
from autograder.checking.trials import run
from autograder.declare import Case
from autograder.declare.exercise import through
from svmkit.timer import OutOfTime, time_allowed, within


class LocalCaller:
    """Finds functions by name in `namespace`, unless `functions` has them."""

    def __init__(self, namespace: dict[str, Any], functions: dict[str, Any] | None = None) -> None:
        self.namespace = namespace
        self.functions = functions or {}

    def profile(self, callee: Callee) -> Profile:
        guard.prepare()
        return reading.profile(callee, self._function(callee), self.namespace)

    def call(self, callee: Callee, cases: Sequence[Case], borrowed: Sequence[str]) -> list[Outcome]:
        return list(self.each_call(callee, cases, borrowed))

    def each_call(
        self, callee: Callee, cases: Sequence[Case], borrowed: Sequence[str]
    ) -> Iterator[Outcome]:
        with self._borrowing(callee, borrowed), quiet() as stdout:
            allowed = [
                inspect.unwrap(getattr(svmkit, name))
                for name in callee.earlier
                if name in callee.given or reading.is_reference(name, self.namespace.get(name))
            ]
            for case in cases:
                with guard.watching(not callee.any_library, allowed) as tripped:
                    outcome = self._call_once(callee, case)
                    outcome = Outcome("forbidden", error=tripped[0]) if tripped else outcome
                yield replace(outcome, printed=stdout.used)
                if outcome.status not in ("returned", "raised"):
                    return

    @np.errstate(all="ignore")
    def point(
        self, callee: Callee, failure: Failure, judge: Judge, borrowed: Sequence[str]
    ) -> Pointer | None:
        answer, applied = self._function(callee), _applied(callee)
        reference = getattr(svmkit, callee.name, None) if failure.is_ours else None
        # Changed code can do what nobody has foreseen, and that must not cost the verdict.
        with self._borrowing(callee, borrowed), quiet(), _own_garbage(), suppress(Exception):
            found = suspects_in(Copies(answer, callee.earlier, applied), reference, failure, judge)
            return verdict(found, failure.is_named)
        return None

    def _function(self, callee: Callee) -> Any:
        return self.functions.get(callee.name, self.namespace.get(callee.name))

    @np.errstate(all="ignore")  # a notebook may have told NumPy to raise, even on underflow
    def _call_once(self, callee: Callee, case: Case) -> Outcome:
        function = self._function(callee)
        homes = [self.namespace, getattr(function, "__globals__", None)]
        function = _applied(callee)(function)

        def own_line(error: BaseException) -> str:
            """The innermost line of the traceback that the student wrote."""
            lines = [
                linecache.getline(frame.f_code.co_filename, number).strip() or f"(line {number})"
                for frame, number in traceback.walk_tb(error.__traceback__)
                if any(frame.f_globals is home for home in homes)
            ]
            return lines[-1][:300] if lines else ""

        try:
            return within(callee.seconds, lambda: run(function, case, own_line))
        except OutOfTime:
            return Outcome("timeout", error=f"stopped after {time_allowed(callee.seconds):g} s")
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and _came_from_outside(error):
                raise
            return Outcome("raised", error=type(error).__name__, line=own_line(error))

    @contextmanager
    def _borrowing(self, callee: Callee, borrowed: Sequence[str]) -> Iterator[None]:
        """Put the references in place of the `borrowed` functions."""
        namespace = self.namespace
        own = {name: namespace[name] for name in borrowed if name in namespace}
        lent = {name: guard.spared(Portable(data).value) for name, data in callee.lent.items()}
        namespace.update({name: lent.get(name) or getattr(svmkit, name) for name in borrowed})
        try:
            yield
        finally:
            for name in borrowed:
                namespace.pop(name, None)
            namespace.update(own)


def _own_garbage() -> ExitStack:
    """Collect only what is made inside, since one collection of a whole notebook takes long."""
    stack = ExitStack()
    if not gc.get_freeze_count():  # the grader freezes for itself, and its processes end soon
        gc.freeze()
        stack.callback(gc.unfreeze)
        stack.callback(gc.collect)
    return stack


def _applied(callee: Callee) -> Callable[[Any], Any]:
    """Makes an answer a function of a case's arguments."""
    call = Portable(callee.call).value if callee.call else None
    return lambda answer: through(call, answer, callee.parameters) if call else answer


def _came_from_outside(interrupt: KeyboardInterrupt) -> bool:
    """Whether someone pressed Ctrl-C or ■, as opposed to the code raising it."""
    return "KeyboardInterrupt" not in (traceback.extract_tb(interrupt.__traceback__)[-1].line or "")
