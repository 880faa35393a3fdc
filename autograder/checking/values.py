"""Whatever a function returned, as plain data that can be compared and shown."""

import itertools
import numbers
import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.checking.portable import seed_of
from autograder.declare import Case
from svmkit.tolerance import close

MAX_ENTRIES = 500_000
MAX_DEPTH = 4


def plain(value: Any, depth: int = 0) -> Any:
    """A copy made of None, numbers, arrays, lists and tuples. Anything else becomes text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str(value[:200])
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, list | tuple | range | Iterator) and depth < MAX_DEPTH:
        items = [plain(item, depth + 1) for item in itertools.islice(value, MAX_ENTRIES)]
        return tuple(items) if isinstance(value, tuple) else items
    if hasattr(value, "__array__") and depth < MAX_DEPTH:
        return _plain_array(np.asarray(value), depth)
    return reprlib.repr(value)


def _plain_array(array: np.ndarray, depth: int) -> Any:
    if array.size > MAX_ENTRIES:
        return f"an array of shape {array.shape}"
    if array.dtype.kind == "c" and np.allclose(array.imag, 0):  # as np.linalg.eig can leave it
        array = array.real
    dtype = {"b": bool, "i": np.int64, "u": np.int64, "f": float}.get(array.dtype.kind)
    if dtype is None:
        return plain(array.tolist(), depth + 1)
    return array.astype(dtype) if array.ndim else array.astype(dtype).item()


def as_array(value: Any) -> np.ndarray | None:
    """`value` as an array of floats, or None if it is not a regular block of numbers."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def conform(value: Any, model: Any) -> Any:
    """`value` in floats, if it has the form and shapes of `model`. Otherwise None."""
    if isinstance(model, tuple):
        if not isinstance(value, tuple | list | np.ndarray) or len(value) != len(model):
            return None
        parts = tuple(conform(part, shape) for part, shape in zip(value, model, strict=True))
        return None if any(part is None for part in parts) else parts
    array = as_array(value)
    if array is None or array.shape != np.shape(model):
        return None
    return array if array.ndim else float(array)


def entries(value: Any) -> np.ndarray:
    """All its numbers, in one row."""
    if (array := as_array(value)) is not None:
        return array.ravel()
    return np.concatenate([[], *map(entries, value if isinstance(value, list | tuple) else ())])


def count_entries(value: Any, most: int = MAX_ENTRIES) -> int:
    """The numbers and items in `value`, counted no further than just beyond `most`."""
    count, waiting = 0, [value]
    while waiting and count <= most:
        item = waiting.pop()
        count += item.size if isinstance(item, np.ndarray) else 1
        waiting += item[: most + 1] if isinstance(item, list | tuple | range) else ()
    return count


def is_finite(value: Any) -> bool:
    array = as_array(value)
    if array is not None:
        return bool(np.isfinite(array).all())
    return not isinstance(value, list | tuple) or all(is_finite(part) for part in value)


def same(value: Any, model: Any) -> bool:
    """Whether two plain values agree in shape and, up to rounding, in every entry."""
    ours, theirs = as_array(value), None if isinstance(model, tuple) else as_array(model)
    if ours is not None and theirs is not None:
        # A count that is off by one is wrong, however large it is.
        return close(ours, theirs) and (
            np.asarray(model).dtype.kind != "i" or np.allclose(ours, theirs, 1e-12, 0.5)
        )
    if isinstance(model, np.ndarray | np.generic) and theirs is None:
        model = model.tolist()  # text
    if isinstance(value, list | tuple | np.ndarray) and isinstance(model, list | tuple):
        return len(value) == len(model) and all(map(same, value, model))
    return type(value) is type(model) and bool(value == model)


def rounded(value: Any) -> Any:
    """The same for two plain values that agree to seven digits, as a rule."""
    if (array := None if isinstance(value, tuple) else as_array(value)) is not None:
        return array.shape, (array.round(9).astype(np.float32) + 0).tobytes()
    return tuple(map(rounded, value)) if isinstance(value, list | tuple) else repr(value)


def form(value: Any) -> str:
    """What kind of thing `value` is, in words."""
    if value is None:
        return "None"
    if isinstance(value, tuple) and len(value) <= 4:
        return f"{len(value)} values ({'; '.join(form(part) for part in value)})"
    array = as_array(value)
    if array is None:
        return "text" if isinstance(value, str) else "something other than numbers in equal rows"
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def show(value: Any) -> str:
    """`value` on one line, as a student would type it, shortened if it is long."""
    if isinstance(value, np.random.Generator):
        return f"np.random.default_rng({seed_of(value)})"
    if isinstance(value, np.ndarray):
        shape = f"  # shape {value.shape}" if value.size > 36 else ""
        return _show_items(value, "[]", 3 if shape else 36) + shape
    if isinstance(value, list | tuple):
        return _show_items(value, "()" if isinstance(value, tuple) else "[]", 12)
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"
    return repr(value)


def show_case(case: Case) -> str:
    return ", ".join(f"{name} = {show(value)}" for name, value in case.items())[:300]


def first_difference(value: Any, model: Any) -> str:
    """Where an array first departs from `model`, if it is too long for `show` to give whole."""
    ours, theirs = as_array(value), as_array(model)
    if ours is None or theirs is None or ours.shape != theirs.shape or ours.size <= 36:
        return ""
    for index in np.argwhere(~np.isclose(ours, theirs, rtol=1e-3, atol=1e-5))[:1].tolist():
        return f"{index}: {ours[*index]:.6g}, not {theirs[*index]:.6g}"
    return ""


def _show_items(items: Any, brackets: str, most: int) -> str:
    def one(item: Any) -> str:
        if isinstance(item, np.ndarray):
            return _show_items(item, "[]", most)
        return show(item.item() if isinstance(item, np.generic) else item)

    shown = [one(item) for item in items[:most]] + ["…"] * (len(items) > most)
    return brackets[0] + ", ".join(shown) + brackets[1]
