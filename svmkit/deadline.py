"""Run someone else's function, and come back even if it never does."""

import contextlib
import ctypes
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
        stopped = late and _stop(thread)
    if late:
        raise OutOfTime(still_running=not stopped)
    if errors:
        raise errors[0]
    return results[0]


def _stop(thread: threading.Thread) -> bool:
    """Raise inside `thread` or, if its code catches everything, put it to sleep. True if done."""
    asleep = threading.Event()

    class Sleep(BaseException):
        def __init__(self) -> None:  # runs in `thread`, before any handler there can
            asleep.set()
            threading.Event().wait()

    for exception in (OutOfTime, Sleep):
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(exception)
        )
        thread.join(0.25)
        if not thread.is_alive():
            return True
    return asleep.is_set()
