"""Lesson 02: a price for every point that comes too close."""

import numpy as np

from svmkit.arrays import Labels, Matrix, Vector
from svmkit.reference.margin import decision_function


def reference_margin_loss(mu: Vector, mu_star: float) -> Vector:
    """How far each margin falls short of μ*, in units of μ*: max(0, μ* − μ) / μ*."""
    return np.maximum(0, mu_star - mu) / mu_star


def weights_from_plane(n: Vector, c: float, mu_star: float) -> tuple[Vector, float]:
    """The plane n·x + c = 0 with its reference margin folded in: w = n/μ*, b = c/μ*."""
    return n / mu_star, c / mu_star


def hinge_loss(X: Matrix, y: Labels, w: Vector, b: float) -> Vector:
    """The loss of each point: max(0, 1 − y·f(x))."""
    return np.maximum(0, 1 - y * decision_function(X, w, b))


def logistic_loss(X: Matrix, y: Labels, w: Vector, b: float) -> Vector:
    """The loss of each point: ln(1 + exp(−y·f(x))), computed without overflow."""
    return np.logaddexp(0, -y * decision_function(X, w, b))
