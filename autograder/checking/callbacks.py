"""The functions that cases pass as arguments. A case names one, so that it stays plain data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmkit.arrays import Labels, Matrix


def nearest_neighbour(X_train: Matrix, y_train: Labels, X_new: Matrix) -> Labels:
    """The label of the closest training point: flawless on any row that it was trained on."""
    differences = np.asarray(X_new)[:, None] - np.asarray(X_train)
    return np.asarray(y_train)[(differences**2).sum(axis=2).argmin(axis=1)]


def majority_label(X_train: Matrix, y_train: Labels, X_new: Matrix) -> Labels:
    """The commoner training label, for every new point."""
    return np.full(len(X_new), 1 if np.sum(y_train) >= 0 else -1)


CALLBACKS: dict[str, Callable[..., Any]] = {
    "nearest_neighbour": nearest_neighbour,
    "majority_label": majority_label,
}
