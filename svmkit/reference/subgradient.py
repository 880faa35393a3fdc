"""Lesson 04: walking downhill on a surface with creases."""

import numpy as np

from svmkit.arrays import Indices, Labels, Matrix, Vector
from svmkit.reference.margin import decision_function


def risk_subgradient(X: Matrix, y: Labels, w: Vector, b: float, C0: float) -> tuple[Vector, float]:
    """A sub-gradient of the risk: (w − (C0/N) Σ y·x, −(C0/N) Σ y), summed where y·f < 1."""
    pull = C0 / len(y) * y * (y * decision_function(X, w, b) < 1)
    return w - pull @ X, float(-pull.sum())


def minibatches(N: int, M: int, rng: np.random.Generator) -> list[Indices]:
    """The rows 0 … N−1, shuffled and cut into batches of M; the last may be shorter."""
    order = rng.permutation(N)
    return [order[start : start + M] for start in range(0, N, M)]


def pegasos_step(X: Matrix, y: Labels, w: Vector, lam: float, t: int) -> Vector:
    """One step of size 1/(λt) down the lambda form on this batch, without a bias."""
    pull = y * (y * (X @ w) < 1) / len(y)
    return w - (lam * w - pull @ X) / (lam * t)


def train_sgd(
    X: Matrix, y: Labels, C0: float, epochs: int, M: int, rng: np.random.Generator
) -> tuple[Vector, float]:
    """Mini-batch descent with step 1/(t + C0), averaged over the last half of the iterates."""
    w, b = np.zeros(X.shape[1]), 0.0
    batches = [rows for _ in range(epochs) for rows in minibatches(len(y), M, rng)]
    ws, bs = [], []
    for t, rows in enumerate(batches, start=1):
        grad_w, grad_b = risk_subgradient(X[rows], y[rows], w, b, C0)
        w, b = w - grad_w / (t + C0), b - grad_b / (t + C0)
        ws.append(w)
        bs.append(b)
    half = len(batches) // 2
    return np.mean(ws[half:], axis=0), float(np.mean(bs[half:]))
