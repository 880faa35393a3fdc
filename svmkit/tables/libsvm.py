"""LIBSVM's sparse format: a label, then index:value pairs."""

import io
import re

import numpy as np

from svmkit.tables.table import MAX_CELLS, Table, require_small

_RECORD = re.compile(r"^[ \t]*[+-]?[\w.]+([ \t]+qid:\d+)?[ \t]+\d+:[^\s:]+([ \t]+\d+:|\s*$|\s+#)")


def is_libsvm(text: str) -> bool:
    lines = [line for line in text[:100_000].splitlines() if line.strip()[:1] not in ("", "#")]
    informative = (line for line in lines if len(line.split()) > 1)  # a row may be all zeros
    return bool(_RECORD.match(next(informative, "")))


def read_libsvm(text: str) -> Table:
    from sklearn.datasets import load_svmlight_file

    try:
        sparse, y = load_svmlight_file(io.BytesIO("\n".join(text.splitlines()).encode()))
    except OverflowError:
        raise ValueError(
            f"A feature index is far past the limit of {MAX_CELLS:,} cells. "
            "Number the features 1, 2, 3 and so on."
        ) from None
    except ValueError as error:
        raise ValueError(
            f"This looks like a LIBSVM file, but cannot be read as one ({error}). "
            "Each line must be a numeric label, then index:value pairs with rising indices."
        ) from None
    require_small(*sparse.shape)
    X = sparse.toarray()
    complete = np.isfinite(X).all(axis=1) & np.isfinite(y)
    notes = ["Read as a LIBSVM file: a feature that a line leaves out is 0."]
    if not complete.all():
        notes.append(f"Dropped {np.sum(~complete)} rows with a missing or infinite value.")
    X, y = X[complete], y[complete]
    names = [f"feature {index + 1}" for index in range(X.shape[1])]
    return Table(X, y.astype(int) if (y == y.round()).all() else y, names, notes)
