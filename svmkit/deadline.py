"""Run someone else's function, and come back even if it never does."""

import contextlib
import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

R = TypeVar("R")


class OutOfTime(BaseException):
    """The function was stopped. Not an `Exception`, so that `except Exception` lets it through."""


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
        raise OutOfTime
    if errors:
        raise errors[0]
    return results[0]


def _stop(thread: threading.Thread) -> None:
    """Raise inside `thread` or, if its code catches everything, put it to sleep."""

    class Sleep(BaseException):
        def __init__(self) -> None:  # runs in `thread`, before any handler there can
            threading.Event().wait()

    for exception in (OutOfTime, Sleep):
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(exception)
        )
        thread.join(0.25)
        if not thread.is_alive():
            return
