"""Notice a call to the reference or to scikit-learn while a student's function is being judged.

Each guarded function's code is swapped for a tripwire. Unlike a patched name, that also catches
aliases made earlier; unlike tracing, it costs honest code nothing.
"""

import contextlib
import functools
import inspect
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from types import CodeType, FunctionType
from typing import Any

_REFERENCES = ("svmkit.reference.", "svmkit.solvers.", "autograder.exercises.common.project")
# scikit-learn's estimators, splitters and metrics all pass their input through one of these.
_SKLEARN_GATES = ("check_array", "check_consistent_length", "check_random_state")

_thread = threading.local()
_tripped: list[str] = []
_allowed: set[Callable[..., Any]] = set()
_wires: dict[FunctionType, tuple[CodeType, CodeType]] = {}


class Forbidden(BaseException):
    """Ends the student's call. Catching it does not help: the call is on record."""


def spared(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, allowed to use the reference: a prerequisite, or a callback."""
    if isinstance(function, type):
        methods = {n: spared(f) for n, f in vars(function).items() if isinstance(f, FunctionType)}
        return type(function.__name__, (function,), methods)

    def call(*args: Any, **kwargs: Any) -> Any:
        before = getattr(_thread, "spared", False)
        _thread.spared = True
        try:
            return function(*args, **kwargs)
        finally:
            _thread.spared = before

    return call


@contextlib.contextmanager
def watching(armed: bool, allowed: Collection[Callable[..., Any]]) -> Iterator[list[str]]:
    """Yields a list that collects the names of the guarded functions called in the block.

    The `allowed` ones, given unwrapped, may be called under whatever name.
    """
    _wire_up(len(sys.modules))  # a call may have imported more
    _tripped.clear()
    _allowed.clear()
    _allowed.update(allowed)
    _thread.judged = True
    try:
        for function, (original, tripwire) in _wires.items():
            function.__code__ = tripwire if armed else original
        yield _tripped
    finally:
        _thread.judged = False
        for function, (original, _) in _wires.items():
            function.__code__ = original


def prepare() -> None:
    """Make tripwires for whatever has been imported, or reloaded, since the last time."""
    _wire_up.cache_clear()
    _wire_up(len(sys.modules))


@functools.lru_cache(maxsize=1)
def _wire_up(module_count: int) -> None:
    for name in [name for name in list(sys.modules) if name.startswith(_REFERENCES)]:
        for value in list(vars(sys.modules[name]).values()):
            if isinstance(value, FunctionType) and value.__module__ == name:
                _wire(value, f"{name.partition('.')[0]}.{value.__name__}")
    for gate in _SKLEARN_GATES:
        if function := getattr(sys.modules.get("sklearn.utils.validation"), gate, None):
            _wire(inspect.unwrap(function), "scikit-learn")


def _wire(function: FunctionType, label: str) -> None:
    if function in _wires or function.__closure__ or inspect.isgeneratorfunction(function):
        return
    twin = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    twin.__kwdefaults__ = function.__kwdefaults__
    freely = spared(twin)

    def trip(*args: Any, **kwargs: Any) -> Any:
        if function in _allowed or getattr(_thread, "spared", False):
            return freely(*args, **kwargs)
        # An explorer that is playing calls the reference from one of the kernel's own threads.
        in_kernel = type(threading.current_thread()).__module__.startswith("ipykernel")
        if in_kernel and not getattr(_thread, "judged", False):
            return freely(*args, **kwargs)
        _tripped.append(label)
        raise Forbidden

    template = _tripwire.__code__
    constants = tuple(trip if value == "TRIP" else value for value in template.co_consts)
    code = function.__code__  # its place is kept, so that its source can still be found
    tripwire = template.replace(
        co_consts=constants,
        co_name=code.co_name,
        co_filename=code.co_filename,
        co_firstlineno=code.co_firstlineno,
    )
    _wires[function] = (code, tripwire)


def _tripwire(*args: Any, **kwargs: Any) -> Any:
    trip: Any = "TRIP"  # a constant, since this code runs among another module's globals
    return trip(*args, **kwargs)
