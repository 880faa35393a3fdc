"""The one place where the reference functions' arguments are checked.

The course uses one notation throughout, so a parameter's name says what it must hold. Where a
letter has two jobs, the annotation says which: `y: Classes`, `b: Vector`, `A: Strings`.
"""

import functools
import inspect
import math
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

from svmkit.arrays import Classes, Strings, Vector

P = ParamSpec("P")
R = TypeVar("R")
Sizes = tuple[tuple[str, tuple[int, str]], ...]
"""Each axis's length, and which argument set it."""

# Axes with the same letter must agree across the arguments of one call.
NAMES_BY_AXES = {
    ("N", "d"): ("X", "X_train", "B"),
    ("new", "d"): ("X_test", "X_new", "A"),
    ("N", "N"): ("K",),
    ("new", "N"): ("K_new",),
    ("k", "d"): ("W",),
    ("N",): ("y", "y_train", "alpha", "beta", "mu", "scores"),
    ("d",): ("w", "n"),
}
SHAPES = {name: axes for axes, names in NAMES_BY_AXES.items() for name in names}
AS_VECTORS = {"b": ("k",), "t": ("N",)}  # single numbers, unless they are annotated as `Vector`
POSITIVE = {"C0", "C", "lam", "sigma", "mu_star", "step"}
# The least that each integer may be.
INTEGERS = dict.fromkeys(["N", "M", "D", "k", "t", "epochs", "degree"], 1) | {"i": 0, "j": 0}
NUMBERS = {"b", "c", "gamma", "epsilon", *POSITIVE, *INTEGERS}
NEEDS_A_PLANE = {"margins", "training_margin", "canonical_form", "strip_width", "margin_error"}


def checked(formula: Callable[P, R]) -> Callable[P, R]:
    """`formula`, taking lists for arrays and answering bad input with what to do about it."""
    signature = inspect.signature(formula)
    kinds = {name: each.annotation for name, each in signature.parameters.items()}
    # Class numbers come last, when the other arguments have said how many classes there are.
    order = sorted(kinds, key=lambda name: kinds[name] is Classes)

    @functools.wraps(formula)
    def function(*args: Any, **kwargs: Any) -> R:
        # A student's training loop comes through here thousands of times, and `bind` is slow.
        given = dict(zip(kinds, args, strict=False))
        if kwargs or len(args) != len(kinds):
            given = signature.bind(*args, **kwargs).arguments
        sizes: Sizes = ()
        for name in filter(given.__contains__, order):
            given[name], sizes = _argument(name, kinds[name], given[name], sizes)
        _check_together(formula.__name__, given)
        return formula(**given)  # type: ignore[call-arg]

    function.__module__ = "svmkit"  # where pickle will look for it
    return function


def _argument(name: str, kind: Any, value: Any, sizes: Sizes) -> tuple[Any, Sizes]:
    """The value, checked and converted as its name and its annotation ask."""
    if kind is Strings:
        return _strings(name, value), sizes
    if name == "rng" and not isinstance(value, np.random.Generator):
        raise TypeError("rng must be a NumPy generator. Make one with np.random.default_rng(0).")
    axes = SHAPES.get(name) or (AS_VECTORS.get(name) if kind is Vector else None)
    if not axes:
        return _number(name, value) if name in NUMBERS else value, sizes
    array = _finite(name, value)
    sizes = _sizes(name, array.shape, axes, sizes)
    if kind is Classes:
        array = _class_numbers(name, array, *dict(sizes)["k"])
    elif name in ("y", "y_train"):
        _check_labels(name, array)
    return array, sizes


def _strings(name: str, value: Any) -> list[str]:
    if isinstance(value, str):
        raise TypeError(f"{name} is a single string. Put it in a list: [{name}].")
    items = list(value) if np.iterable(value) else []
    if not items or not all(isinstance(item, str) for item in items):
        raise TypeError(f'{name} must be a list of one or more strings, such as ["tata", "cat"].')
    return items


def _finite(name: str, value: Any) -> np.ndarray:
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length. Encode any words as numbers."
        ) from None
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise ValueError(
            f"{name} contains NaN or infinity. Drop or fill in missing values, "
            "or look for a division by zero or an overflow where it was computed."
        )
    return array


@functools.lru_cache(maxsize=256)
def _sizes(name: str, shape: tuple[int, ...], axes: tuple[str, ...], known: Sizes) -> Sizes:
    """The `known` ones, and then this argument's."""
    described = f"{name} has shape {shape}"
    wanted = f"({', '.join(axes)}{',' * (len(axes) == 1)})"
    if len(shape) != len(axes):
        each = {"k": "class", "d": "feature"}.get(axes[0], "point")
        cure = f"Give one {'entry' if len(axes) == 1 else 'row'} per {each}"
        if len(shape) > len(axes) == 1:
            cure = f"Flatten it with np.ravel({name})"
        raise ValueError(f"{described}, but must have shape {wanted}. {cure}.")
    if 0 in shape:
        raise ValueError(f"{described}, so it is empty. Give at least one point and one feature.")
    sizes = dict(known)
    for axis, size in zip(axes, shape, strict=True):
        length, source = sizes.setdefault(axis, (size, described))
        if size != length:
            raise ValueError(
                f"{described}, but must have shape {wanted} with {axis} = {length}, since "
                f"{source}. Check that points are rows, and that the arguments come from the "
                "same data."
            )
    return tuple(sizes.items())


def _check_labels(name: str, y: np.ndarray) -> None:
    if not np.count_nonzero(np.abs(y) != 1):
        return
    found = np.unique(y)
    zero_one = np.isin(found, (0, 1)).all()
    cure = f"2 * {name} - 1" if zero_one else f"np.where({name} == positive_class, 1, -1)"
    listed = ", ".join(f"{label:g}" for label in found[:5])
    raise ValueError(f"Labels must be -1 or +1, but {name} holds {listed}. Convert it: {cure}.")


def _class_numbers(name: str, y: np.ndarray, k: int, source: str) -> np.ndarray:
    if k < 2:
        raise ValueError(f"{source}, which is one class. Give a row for each of at least two.")
    if (strays := np.setdiff1d(y, range(k))).size:
        raise ValueError(
            f"Classes are numbered from 0 to {k - 1}, since {source}, but {name} holds "
            f"{strays[0]:g}. Renumber them: np.unique({name}, return_inverse=True)[1]."
        )
    return y.astype(int)


def _check_overlap(scores: np.ndarray, y: np.ndarray) -> None:
    positives, negatives = scores[y > 0], scores[y < 0]
    apart = positives.min() >= negatives.max() or negatives.min() >= positives.max()
    if apart and np.ptp(scores):
        raise ValueError(
            "The two classes' scores do not overlap, so a steeper curve always fits better and "
            "none is best. Use more rows, and rows that the classifier was not trained on."
        )


def _number(name: str, value: Any) -> float:
    if not (isinstance(value, float | int) and math.isfinite(value)):
        value = _finite(name, value)
        if value.ndim:
            raise ValueError(f"{name} has shape {value.shape}. Pass a single number.")
    number, least = float(value), INTEGERS.get(name)
    if name in POSITIVE and number <= 0:
        raise ValueError(f"{name} must be positive, but is {number:g}. Try {name} = 1.")
    if least is not None and (number < least or not number.is_integer()):
        raise ValueError(f"{name} is {number:g}. Pass an integer that is at least {least}.")
    if name == "epsilon" and number < 0:
        raise ValueError(f"{name} is {number:g}. Pass a number that is at least 0.")
    return number if least is None else int(number)


def _check_together(function: str, given: dict[str, Any]) -> None:
    """The conditions that belong to one function, or that tie arguments to each other."""
    if function in NEEDS_A_PLANE and not given["w"].any():
        raise ValueError("w is zero, so there is no plane to measure from. Pass a nonzero w.")
    match function:
        case "canonical_form" if (given["y"] * (given["X"] @ given["w"] + given["b"]) <= 0).any():
            raise ValueError(
                "This plane does not separate the data, so it has no canonical form. "
                "Pass a plane with every y·f > 0."
            )
        case "mistake_bound" if (given["y"] * (given["X"] @ given["w"]) <= 0).any():
            raise ValueError(
                "The plane w·x = 0 does not separate the data, so it gives no bound. Pass a w with "
                "every y·(w·x) > 0. For a bias, append a column of ones to X, and b to w."
            )
        case "weights_from_plane" if abs(np.linalg.norm(given["n"]) - 1) > 1e-3:
            raise ValueError("n must be a unit normal. Divide n and c by np.linalg.norm(n).")
        case "slack_objective" if given["c"] <= 0:
            raise ValueError(f"c must be positive, but is {given['c']:g}. Try c = 1.")
        case "smo_step" if max(given["i"], given["j"]) >= len(given["y"]):
            raise ValueError(f"i and j are row numbers. Keep them below {len(given['y'])}.")
        case "normalize_gram" | "train_svr" if (np.diag(given["K"]) <= 0).any():
            raise ValueError(
                "K's diagonal holds squared lengths, which must be positive to divide by. "
                "Leave out any point whose features are all 0."
            )
        case "fourier_features" if given["D"] % 2:
            raise ValueError(f"D is {given['D']}, but features come in pairs. Pass an even number.")
        case "roc_auc" | "platt_scaling" if not np.ptp(given["y"]):
            raise ValueError("y holds only one class. Give scores of both, -1 and +1.")
        case "platt_scaling":
            _check_overlap(given["scores"], given["y"])
        case "kfold" if not 2 <= given["k"] <= given["N"]:
            raise ValueError(f"k is {given['k']}. Choose between 2 and N = {given['N']} folds.")
        case "knn_predict" if given["k"] > len(given["y_train"]):
            raise ValueError(
                f"k is {given['k']}. Choose at most {len(given['y_train'])} (all rows)."
            )
