"""Read a student's function without running it: what it relies on, and whether it fits."""

import builtins
import dis
import functools
import inspect
from collections.abc import Callable, Sequence
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

import svmkit
from autograder.checking.calls import Callee, Profile

_NOTATION = {"X", "y", "w", "b", "N", "d", "K", "alpha"}


def is_reference(name: str, value: Any) -> bool:
    reference = getattr(svmkit, name, None)
    return callable(reference) and (value is reference or value is inspect.unwrap(reference))


def profile(callee: Callee, function: Any, namespace: dict[str, Any]) -> Profile:
    if not callable(function):
        return Profile(defined=False)
    wanted = list(callee.parameters)
    ours = [name for name in callee.earlier if hasattr(svmkit, name)]
    outside = _outside_names(function, namespace, ours)
    uses = [
        other
        for other in callee.earlier
        if other in outside and not is_reference(other, namespace.get(other))
    ]
    # Any other variable may be an honest constant, unless an argument goes unused in its favour.
    unread = _unread(function)
    suspects = set(namespace) if unread else set()
    suspects |= _NOTATION | set(wanted)
    reads = [
        variable
        for variable in sorted((outside & suspects) - set(callee.earlier) - set(vars(builtins)))
        if not callable(value := namespace.get(variable)) and not isinstance(value, ModuleType)
    ]
    fits = bool(callee.call) or _fits(function, wanted)
    return Profile(True, fits, tuple(uses), tuple(reads), unread)


def _outside_names(function: Any, namespace: dict[str, Any], exercises: Sequence[str]) -> set[str]:
    """The global names that `function` reads, itself or through the notebook's helpers."""
    names: set[str] = set()
    seen: set[int] = set()
    waiting = [function]
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, FunctionType) and item.__globals__ is namespace:
            found = {
                step.argval for step in instructions(item.__code__) if step.opname == "LOAD_GLOBAL"
            }
            names |= found
            waiting += [namespace.get(name) for name in found - set(exercises)]
        if isinstance(item, type) and item.__module__ == namespace.get("__name__"):
            waiting += vars(item).values()
        elif callable(item):  # decorated, or made by functools.partial
            waiting += [getattr(item, inner, None) for inner in ("__wrapped__", "func")]
    return names


@functools.lru_cache(maxsize=256)
def instructions(code: CodeType) -> list[dis.Instruction]:
    inner = (instructions(each) for each in code.co_consts if isinstance(each, CodeType))
    return list(chain(dis.get_instructions(code), *inner))


def _unread(function: Any) -> tuple[str, ...]:
    if not isinstance(function, FunctionType):
        return ()
    code = function.__code__
    loaded: set[Any] = set()
    for step in instructions(code):
        if "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
            loaded.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return tuple(name for name in code.co_varnames[: code.co_argcount] if name not in loaded)


def _fits(function: Callable[..., Any], wanted: list[str]) -> bool:
    try:
        given = list(inspect.signature(function).bind(*wanted).arguments)
    except TypeError:
        return False
    except ValueError:  # a built-in, which has no signature to read
        return True
    return given == wanted or sorted(given) != sorted(wanted)
