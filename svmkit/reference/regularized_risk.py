"""Lesson 03: one problem, written four ways."""

from svmkit.arrays import Labels, Matrix, Vector
from svmkit.reference.hinge import hinge_loss


def risk(X: Matrix, y: Labels, w: Vector, b: float, C0: float) -> float:
    """Regularized risk: ½‖w‖² + C0 · mean hinge loss."""
    return float(0.5 * w @ w + C0 * hinge_loss(X, y, w, b).mean())


def slack_objective(X: Matrix, y: Labels, w: Vector, b: float, c: float) -> float:
    """The slack form, ‖w‖² + c·Σε, at the smallest feasible slacks: the hinge losses."""
    return float(w @ w + c * hinge_loss(X, y, w, b).sum())


def lambda_risk(X: Matrix, y: Labels, w: Vector, b: float, lam: float) -> float:
    """The lambda form: (λ/2)‖w‖² + mean hinge loss."""
    return float(0.5 * lam * w @ w + hinge_loss(X, y, w, b).mean())


def equivalent_penalties(C0: float, N: int) -> tuple[float, float, float]:
    """The (C, λ, c) at which the other three forms have the risk's minimizer."""
    return C0 / N, 1 / C0, 2 * C0 / N
