"""The errors that NumPy beginners meet most, put in their terms."""

import re

# What the error says, the mistake's name, and the advice.
_STUMBLES = (
    (
        r"truth value of an array",
        "array as condition",
        "`if`, `and`, `or` and Python's own `max` and `min` take one value, not an array. NumPy "
        "has versions that work entry by entry, such as `np.where`, `&` and `np.maximum`.",
    ),
    (
        r"only integer scalar arrays can be converted|AxisError",
        "wrong axis",
        "NumPy could not use something as an axis or an index. The second argument of `np.max`, "
        "`np.min` and `np.sum` is an axis, and an array of shape (N,) has only axis 0.",
    ),
    (
        r"could not be broadcast|could not broadcast|matmul: Input operand|not aligned",
        "shape mismatch",
        "Two arrays do not fit together. Write down the shape of each: `@` needs the inner sizes "
        "to agree, while `*`, `+` and `-` work entry by entry and line up the last axes.",
    ),
    (
        r"bitwise_xor|for \^",
        "caret for power",
        "In Python `^` is not a power. That is written `**`.",
    ),
    (
        r"arrays can be converted to Python scalars",
        "array as number",
        "Something that takes one number was given an array. The functions of `math`, and "
        "`float`, take single numbers; NumPy's own take arrays.",
    ),
    (
        r"valid indices|used as indices must be|indices must be integers|interpreted as an integer",
        "float as index",
        "An index or a count must be an integer. Floats come from `/` in place of `//`, and from "
        "values in place of their positions, as `np.sort` gives where `np.argsort` was meant.",
    ),
    (
        r"'list' and|and 'list'|unary -: 'list'|multiply sequence|concatenate list|'list' object",
        "list as array",
        "A Python list does not do arithmetic entry by entry. If one of your functions returns "
        "a list, wrap it in `np.array`.",
    ),
    (
        r"'NoneType' object|NoneType'",
        "none as value",
        "Something that you use is None. `rng.shuffle`, `.sort()` and `.append()` change their "
        "object and return None, as does a function without `return`.",
    ),
    (
        r"out of bounds for axis|index out of range",
        "index out of range",
        "An index runs past the end. Counting starts at 0, and `X.shape[0]` is the number of "
        "points where `X.shape[1]` is the number of features.",
    ),
    (
        r"does not result in an equal division",
        "uneven split",
        "`np.split` insists on equal parts, and these rows do not divide evenly. "
        "`np.array_split` allows that.",
    ),
    (
        r"must have no negative elements",
        "negative label counted",
        "`np.bincount` cannot count the label −1. With labels ±1, a sum tells you the majority.",
    ),
    (
        r"NameError|UnboundLocalError",
        "undefined name",
        "Your function uses a name that has no value at that point. Check its spelling, set it "
        "before it is used, or run the cell that defines or imports it.",
    ),
)


def explain(error: str) -> tuple[str, str] | None:
    return next(
        ((name, advice) for text, name, advice in _STUMBLES if re.search(text, error)), None
    )
