"""Solvers for the library form of the SVM, each answer certified by its duality gap."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from svmkit.arrays import Labels, Matrix, Vector


@dataclass(frozen=True)
class Solution:
    alpha: Vector
    b: float
    gap: float
    converged: bool


@dataclass(frozen=True)
class LinearSolution(Solution):
    w: Vector


def solve_linear(X: Matrix, y: Labels, C: float, tol: float = 1e-6) -> LinearSolution:
    """The linear SVM."""
    X = np.asarray(X, dtype=float)
    mean = X.mean(axis=0)
    X = X - mean
    found = solve_dual(X @ X.T, y, C, tol)
    w = (found.alpha * y) @ X
    return LinearSolution(found.alpha, float(found.b - w @ mean), found.gap, found.converged, w)


def solve_dual(K: Matrix, y: Labels, C: float, tol: float = 1e-6) -> Solution:
    """The SVM for a small Gram matrix, by an interior-point method in β = αy."""
    K, y = np.asarray(K, dtype=float), np.asarray(y, dtype=float)
    N = len(y)
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    side = np.array([[1.0], [-1.0]])
    beta, b = y * min(C / 2, 1.0), 0.0
    room, price = np.array([beta - low, high - beta]), np.ones((2, N))
    price = price * room.min() / room
    best = _certify(K, y, low, high, np.zeros(N))
    for _ in range(60):
        residual = y - K @ beta - b
        mu = (room * price).mean()
        if 2 * N * mu < 1e-3 * np.abs(beta).sum():
            on_bound = room / np.abs(beta).max() < price
            guess = np.where(on_bound[0], low, np.where(on_bound[1], high, beta))
            free = np.flatnonzero(~on_bound.any(axis=0))
            system = np.ones((len(free) + 1, len(free) + 1))
            system[:-1, :-1], system[-1, -1] = K[np.ix_(free, free)], 0
            wanted = np.append((y - K @ guess - b)[free], -guess.sum())
            guess[free] += np.linalg.lstsq(system, wanted)[0][:-1]
            guess = np.clip(guess, low, high)
            if abs(guess.sum()) <= 1e-9 * np.abs(guess).sum():
                best = min(best, _certify(K, y, low, high, guess), key=lambda s: s.gap)
            if best.gap <= tol or mu < 1e-18 * C:
                break
        try:
            factor = cho_factor(K + np.diag((price / room).sum(axis=0) + 1e-13 * K.diagonal()))
        except (np.linalg.LinAlgError, ValueError):
            break
        unit = cho_solve(factor, np.ones(N))
        aim = np.zeros((2, N))
        for _stage in ("predict", "correct"):
            move = cho_solve(factor, residual + (side * aim / room).sum(axis=0))
            move_b = (move.sum() + beta.sum()) / unit.sum()
            move_room = side * (move - move_b * unit)
            move_price = (aim - price * move_room) / room - price
            step = 1 / max(1, -(move_room / room).min() / 0.99, -(move_price / price).min() / 0.99)
            reached = ((room + step * move_room) * (price + step * move_price)).mean()
            aim = mu * (reached / mu) ** 3 - move_room * move_price
        beta, b = beta + step * move_room[0], b + step * move_b
        room, price = room + step * move_room, price + step * move_price
    return Solution(best.alpha, best.b, best.gap, best.gap <= tol)


def _certify(K: Matrix, y: Vector, low: Vector, high: Vector, beta: Vector) -> Solution:
    residual = y - K @ beta
    ordered, positives = np.sort(residual)[::-1], int((y > 0).sum())
    b = float(ordered[max(positives - 1, 0) : positives + 1].mean())
    gap = (high - beta) @ np.maximum(residual - b, 0) + (beta - low) @ np.maximum(b - residual, 0)
    dual = beta @ (y + residual) / 2
    return Solution(np.abs(beta), b, float(gap / max(dual + gap, 1e-300)), False)
