"""Run someone else's function, and come back even if it never does.

It runs in the calling thread, so Ctrl-C ends it, and a browser needs no threads. An alarm looks
at the clock where the system has one. Elsewhere a trace function or a monitor does, which slows
Python loops and cannot cut a single long call short, other than `time.sleep`.
"""

import contextlib
import dis
import functools
import itertools
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, TypeVar

R = TypeVar("R")

TICK = 0.05
WAITING_ALLOWANCE = 3
"""How many times its limit a function may spend asleep or blocked."""
IMPORT_SECONDS = 60.0
"""First imports have an allowance of their own, since a slow disk is nobody's mistake."""
BROWSER_SLOWDOWN = 4
"""How many seconds in a browser count as one, so that what is in time at home is in time there."""

_IN_BROWSER = sys.platform == "emscripten"
_cpu_time = getattr(time, "thread_time", time.process_time)
_sleep = time.sleep
_thread = threading.local()
# Python 3.11 compiles `while True: pass` to this, and reports no line while it runs.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class OutOfTime(BaseException):
    """The function was stopped. Not an `Exception`, so that `except Exception` lets it through."""


def time_allowed(seconds: float) -> float:
    """How long a limit of `seconds` lasts here, for a message."""
    return seconds * BROWSER_SLOWDOWN if _IN_BROWSER else seconds


def within(seconds: float, function: Callable[[], R]) -> R:
    """What `function()` returns or raises, or `OutOfTime` after `seconds` of processor time.

    Time spent in a nested `within`, or while the machine is paused or busy, is not counted.
    """
    outer = getattr(_thread, "timer", None)
    timer = _thread.timer = _Timer(seconds)
    main = threading.current_thread() is threading.main_thread()
    watch = timer.by_alarm if main and hasattr(signal, "setitimer") else timer.by_trace
    tracer = sys.gettrace()
    try:
        with timer.by_monitor() if _IN_BROWSER else watch():
            result = timer.run(function)
    except Exception:
        if not timer.expired:  # otherwise it is only what became of the stop
            raise
    finally:
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)
        _thread.timer = outer
        if outer:
            outer.last = _clocks()
    if timer.expired:
        raise OutOfTime
    return result


def for_a_while(items: Iterable[R], seconds: float) -> Iterator[R]:
    """As many of them as are asked for in the next `seconds` of processor time."""
    end = time.process_time() + seconds
    return itertools.takewhile(lambda _: time.process_time() < end, items)


class _Timer:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.computing = self.waiting = self.importing = 0.0
        self.last = _clocks()
        self.expired = False
        self.caller: FrameType | None = None

    def run(self, function: Callable[[], R]) -> R:
        self.caller = sys._getframe()
        try:
            return function()
        finally:
            self.caller = None

    @contextlib.contextmanager
    def by_alarm(self) -> Iterator[None]:
        handler = signal.signal(signal.SIGALRM, lambda _, frame: self.look(frame))
        previous = signal.setitimer(signal.ITIMER_REAL, TICK * (self.seconds < math.inf), TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, *previous)

    @contextlib.contextmanager
    def by_trace(self) -> Iterator[None]:
        now, due = time.monotonic, time.monotonic() + TICK

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal due
            if event == "call" and _JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = True
            if now() >= due:
                due = now() + TICK
                self.look(frame)
            return trace

        sys.settrace(trace)
        sleep, time.sleep = time.sleep, _sleep_in_steps
        try:
            yield
        finally:
            time.sleep = sleep

    @contextlib.contextmanager
    def by_monitor(self) -> Iterator[None]:
        """Cheaper than a trace, but it watches every thread, and needs Python 3.12."""
        monitoring, tool = vars(sys)["monitoring"], 4  # an id that Python gives to no tool
        events = monitoring.events.JUMP, monitoring.events.PY_START
        now, due = time.monotonic, time.monotonic() + TICK

        def notice(code: object, start: int, end: int = -1) -> Any:
            nonlocal due
            if end > start:  # a jump forward is no loop
                return monitoring.DISABLE
            if now() >= due:
                due = now() + TICK
                self.look(sys._getframe(1))
            return None

        if not monitoring.get_tool(tool):
            monitoring.use_tool_id(tool, "svmkit")
        outer = monitoring.get_events(tool)
        previous = [monitoring.register_callback(tool, event, notice) for event in events]
        monitoring.set_events(tool, sum(events))
        try:
            yield
        finally:
            monitoring.set_events(tool, outer)
            for event, callback in zip(events, previous, strict=True):
                monitoring.register_callback(tool, event, callback)

    def look(self, frame: FrameType | None) -> None:
        """Charge the time since the last look, and stop the function if it has had its share."""
        frames = self.frames_from(frame)
        if not frames or _thread.timer is not self:
            return
        before, self.last = self.last, _clocks()
        elapsed, used, sleeps = (new - old for new, old in zip(self.last, before, strict=True))
        idle = max(0.0, min(elapsed, 1.0) - used)  # a longer gap is a pause of the machine
        if _IN_BROWSER:  # its one clock runs on while a tab is frozen
            used, idle = min(elapsed, 1.0) / BROWSER_SLOWDOWN, 0.0
        if any(each.f_code.co_filename == "<frozen importlib._bootstrap>" for each in frames):
            self.importing += used + idle
        else:
            self.computing += used
            # A busy machine takes the processor away. Only a sleeper gives it up, or leaves it be.
            self.waiting += idle if sleeps or used < 1e-3 else 0.0
        if (
            self.computing > self.seconds
            or self.waiting > WAITING_ALLOWANCE * self.seconds
            or self.importing > IMPORT_SECONDS
        ):
            self.stop(frames)

    def frames_from(self, frame: FrameType | None) -> list[FrameType]:
        """The function's own frames, innermost first. Empty if it is not running."""
        frames = []
        while frame and frame is not self.caller:
            frames.append(frame)
            frame = frame.f_back
        return frames if frame else []

    def stop(self, frames: list[FrameType]) -> None:
        """The first time, let it tidy up. If it carries on, refuse it every further line."""
        stubborn, self.expired = self.expired, True
        if stubborn or sys.gettrace():  # raising ends a trace, so that would get no second look
            for frame in frames:
                _Refusal.arm(self, frame)
        raise OutOfTime


class _Refusal(functools.partial[None]):
    """A trace function that raises at every line, even of an `except:` that would swallow it.

    Python drops a trace function that raises, so each puts another in its place as it goes.
    """

    @classmethod
    def arm(cls, timer: _Timer, frame: FrameType) -> None:
        if timer.caller:
            sys.settrace(lambda *_: None)
            frame.f_trace = cls(_refuse, timer, frame)

    def __del__(self) -> None:
        self.arm(*self.args)


def _refuse(timer: _Timer, own: FrameType, frame: FrameType, event: str, argument: Any) -> None:
    if event == "line" and timer.caller:
        raise OutOfTime


def _sleep_in_steps(seconds: Any, /) -> None:
    """So that a trace gets a look at the clock."""
    end = time.monotonic() + seconds
    _sleep(min(seconds, TICK))
    while (left := end - time.monotonic()) > 0:
        _sleep(min(left, TICK))


def _clocks() -> tuple[float, float, int]:
    """The time, the processor time used, and how often the process has gone to sleep."""
    sleeps = 0
    if sys.platform not in ("win32", "emscripten"):
        import resource

        sleeps = resource.getrusage(getattr(resource, "RUSAGE_THREAD", 0)).ru_nvcsw
    return time.monotonic(), _cpu_time(), sleeps
