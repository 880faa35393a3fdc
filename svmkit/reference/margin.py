"""Lesson 01: scores, margins and the widest strip."""

import numpy as np

from svmkit.arrays import Labels, Matrix, Vector


def decision_function(X: Matrix, w: Vector, b: float) -> Vector:
    """The score of each row: f(x) = w·x + b."""
    return X @ w + b


def predict(X: Matrix, w: Vector, b: float) -> Labels:
    """The label of each row: +1 where f(x) ≥ 0, otherwise −1."""
    return np.where(decision_function(X, w, b) >= 0, 1, -1)


def margins(X: Matrix, y: Labels, w: Vector, b: float) -> Vector:
    """Each point's distance from the plane, negative on the wrong side: y·f(x) / ‖w‖."""
    return y * decision_function(X, w, b) / np.linalg.norm(w)


def training_margin(X: Matrix, y: Labels, w: Vector, b: float) -> float:
    """The smallest margin in the set."""
    return float(margins(X, y, w, b).min())


def canonical_form(X: Matrix, y: Labels, w: Vector, b: float) -> tuple[Vector, float]:
    """The same separating plane, scaled so that min y·f(x) = 1."""
    closest = (y * decision_function(X, w, b)).min()
    return w / closest, float(b / closest)


def strip_width(w: Vector) -> float:
    """The distance between the planes f = 1 and f = −1: 2 / ‖w‖."""
    return float(2 / np.linalg.norm(w))
