"""Run someone else's function, and come back even if it never does."""

import contextlib
import ctypes
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

R = TypeVar("R")


class OutOfTime(BaseException):
    """The function was stopped. Not an `Exception`, so that `except Exception` lets it through."""

    def __init__(self, still_running: bool = False) -> None:
        self.still_running = still_running


def within(seconds: float, function: Callable[[], R]) -> R:
    """What `function()` returns or raises, or `OutOfTime` after `seconds`.

    A thread, not a signal: signals reach only the main thread, and Windows has no alarm.
    """
    results: list[R] = []
    errors: list[BaseException] = []

    def run() -> None:
        with contextlib.suppress(OutOfTime):  # a stop can arrive just as the function ends
            try:
                results.append(function())
            except BaseException as error:
                errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
    finally:  # also on Ctrl-C
        late = thread.is_alive()
        if late:
            _stop(thread)
    if late:
        raise OutOfTime(still_running=thread.is_alive())
    if errors:
        raise errors[0]
    return results[0]


def _stop(thread: threading.Thread) -> None:
    """Raise inside `thread`, again and again, since its code may catch the first few."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)  # so that one lands between two `try` blocks
    try:
        for _ in range(500):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OutOfTime)
            )
            thread.join(0.001)
            if not thread.is_alive():
                return
    finally:
        sys.setswitchinterval(interval)
