"""Lesson 05: the same problem, seen from the points."""

import numpy as np

from svmkit.arrays import Labels, Matrix, Vector

ON_BOUND = 1e-9  # an α this close to 0 or C, as a fraction of C, counts as on that bound


def dual_objective(alpha: Vector, y: Labels, K: Matrix) -> float:
    """The dual's value: Σ αₙ − ½ ΣΣ αₘ αₙ yₘ yₙ Kₘₙ."""
    signed = alpha * y
    return float(alpha.sum() - 0.5 * signed @ K @ signed)


def weights_from_dual(alpha: Vector, X: Matrix, y: Labels) -> Vector:
    """The weights: w = Σ αₙ yₙ xₙ."""
    return (alpha * y) @ X


def residuals(alpha: Vector, y: Labels, K: Matrix) -> Vector:
    """For each point, the bias that would put it exactly on its edge of the strip: yₙ − w·xₙ."""
    return y - K @ (alpha * y)


def room_to_move(alpha: Vector, y: Labels, C: float) -> tuple[Labels, Labels]:
    """Two masks: the points whose αy can still rise, and those whose αy can still fall."""
    above_zero, below_C = alpha > ON_BOUND * C, alpha < (1 - ON_BOUND) * C
    return np.where(y > 0, below_C, above_zero), np.where(y > 0, above_zero, below_C)


def bias_from_dual(alpha: Vector, y: Labels, K: Matrix, C: float) -> float:
    """An optimal b: from the points with 0 < α < C or, failing those, mid-way between bounds."""
    wanted = residuals(alpha, y, K)
    can_rise, can_fall = room_to_move(alpha, y, C)
    free = can_rise & can_fall
    if free.any():
        return float(wanted[free].mean())
    # The KKT conditions put b above every point that can rise and below every one that can fall.
    lowest = wanted[can_rise].max() if can_rise.any() else wanted.min()
    highest = wanted[can_fall].min() if can_fall.any() else wanted.max()
    return float((lowest + highest) / 2)


def duality_gap(alpha: Vector, y: Labels, K: Matrix, b: float, C: float) -> float:
    """The primal, ½‖w‖² + C·Σ hinge, minus the dual."""
    signed = alpha * y
    hinge = np.maximum(0, 1 - y * (K @ signed + b))
    return float(0.5 * signed @ K @ signed + C * hinge.sum() - dual_objective(alpha, y, K))
