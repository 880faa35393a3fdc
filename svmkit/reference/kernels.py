"""Lesson 07: dot products in a space that we never visit."""

import numpy as np

from svmkit.arrays import Labels, Matrix, Vector


def quadratic_features(X: Matrix) -> Matrix:
    """Φ(x): every product of two entries of (1, x), so that Φ(x)·Φ(z) = (1 + x·z)²."""
    padded = np.column_stack([np.ones(len(X)), X])
    return (padded[:, :, None] * padded[:, None, :]).reshape(len(X), -1)


def polynomial_kernel(A: Matrix, B: Matrix, degree: int) -> Matrix:
    """(1 + a·b)^degree, for each row a of A and b of B."""
    return (1 + A @ B.T) ** degree


def gaussian_kernel(A: Matrix, B: Matrix, sigma: float) -> Matrix:
    """exp(−‖a − b‖² / (2σ²)), for each row a of A and b of B."""
    return np.exp(-squared_distances(A, B) / (2 * sigma**2))


def squared_distances(A: Matrix, B: Matrix) -> Matrix:
    """‖a − b‖² = ‖a‖² + ‖b‖² − 2 a·b, for each row a of A and b of B."""
    # Far from the origin the three terms would cancel, and moving both sets changes no distance.
    A, B = A - B.mean(axis=0), B - B.mean(axis=0)
    return np.maximum(0, (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T)


def is_valid_gram(K: Matrix) -> bool:
    """Whether K is symmetric and positive semi-definite, to 1e-8 of its largest entry."""
    tolerance = 1e-8 * np.abs(K).max()
    symmetric = np.abs(K - K.T).max() <= tolerance
    return bool(symmetric and np.linalg.eigvalsh(K).min() >= -tolerance)


def kernel_scores(K_new: Matrix, alpha: Vector, y: Labels, b: float) -> Vector:
    """The score of each new point: f(x) = Σ αₙ yₙ K(x, xₙ) + b."""
    return K_new @ (alpha * y) + b
