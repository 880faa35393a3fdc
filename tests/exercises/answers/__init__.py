"""Answers such as students write. A function `risk__anything` is one more answer to `risk`."""

import functools
import inspect

import numpy as np

from autograder.exercises import EXERCISES
from tests.exercises.answers import loops, training, unusual, wrong_dual, wrong_primal


def collect(*modules):
    """Each answer as (exercise, label, function)."""
    return [
        (name.split("__")[0], f"{module.__name__.split('.')[-1]}.{name}", function)
        for module in modules
        for name, function in vars(module).items()
        if name.split("__")[0] in EXERCISES and function.__module__ == module.__name__
    ]


def in_float32(function):
    @functools.wraps(function)
    def rounded(*arguments):
        return function(
            *(
                value.astype(np.float32) if getattr(value, "dtype", None) == "f8" else value
                for value in arguments
            )
        )

    rounded.__signature__ = inspect.signature(function)
    return rounded


RIGHT = collect(loops, unusual, training)
# The tolerance that is_valid_gram must apply is finer than float32 can hold.
RIGHT += [
    (exercise, f"{label} in float32", in_float32(function))
    for exercise, label, function in collect(unusual)
    if exercise != "is_valid_gram"
]
WRONG = collect(wrong_primal, wrong_dual)
