"""Lesson 06: climbing the dual, two coordinates at a time."""

import warnings

import numpy as np

from svmkit.arrays import Labels, Matrix, Vector
from svmkit.reference.dual import (
    bias_from_dual,
    dual_objective,
    duality_gap,
    residuals,
    room_to_move,
)

MAX_STEPS = 100_000


def projected_ascent_step(alpha: Vector, y: Labels, K: Matrix, C: float, step: float) -> Vector:
    """One step up the gradient of the dual without a bias, clipped back into the box [0, C]."""
    gradient = 1 - y * (K @ (alpha * y))
    return np.clip(alpha + step * gradient, 0, C)


def smo_step(alpha: Vector, y: Labels, K: Matrix, C: float, i: int, j: int) -> Vector:
    """The best α on the line αᵢ + yᵢ·t, αⱼ − yⱼ·t, which leaves Σ αy as it is."""
    wanted = residuals(alpha, y, K)
    slope = wanted[i] - wanted[j]
    curvature = K[i, i] + K[j, j] - 2 * K[i, j]
    # Duplicate points make the parabola a straight line: go uphill as far as the box allows.
    t = slope / curvature if curvature > 0 else np.sign(slope) * C
    t = np.clip(t, *sorted((-y[i] * alpha[i], y[i] * (C - alpha[i]))))
    t = np.clip(t, *sorted((y[j] * alpha[j], y[j] * (alpha[j] - C))))
    new = alpha.astype(float)
    new[i] += y[i] * t
    new[j] -= y[j] * t
    return np.clip(new, 0, C)


def select_pair(alpha: Vector, y: Labels, K: Matrix, C: float) -> tuple[int, int]:
    """The maximal violating pair: the two points that disagree most about the bias."""
    wanted = residuals(alpha, y, K)
    can_rise, can_fall = room_to_move(alpha, y, C)
    i = np.where(can_rise, wanted, -np.inf).argmax()
    j = np.where(can_fall, wanted, np.inf).argmin()
    return int(i), int(j)


def train_dual(K: Matrix, y: Labels, C: float) -> Vector:
    """SMO from α = 0, until the duality gap proves the dual within 0.1% of its optimum."""
    alpha = np.zeros(len(y))
    for _ in range(MAX_STEPS):
        gap = duality_gap(alpha, y, K, bias_from_dual(alpha, y, K, C), C)
        if gap <= 1e-3 * dual_objective(alpha, y, K):
            return alpha
        alpha = smo_step(alpha, y, K, C, *select_pair(alpha, y, K, C))
    warnings.warn(
        f"The gap is still open after {MAX_STEPS:,} steps. Scale the features or lower C.",
        stacklevel=3,
    )
    return alpha
