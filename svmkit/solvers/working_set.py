"""Kernel problems too large to take whole.

Each round improves the β of a working set and leaves the rest alone. The set holds every free
point, since those must move together, and a sample of the bound points that want to move.
"""

from dataclasses import replace

import numpy as np

from svmkit.arrays import Indices, Labels, Vector
from svmkit.solvers.direct import solve_dual
from svmkit.solvers.gradient import ascend
from svmkit.solvers.kernels import ALL, TILE_BYTES, Gram
from svmkit.solvers.models import GramModel, centred
from svmkit.solvers.newton import ProximalNewton, first_sigma
from svmkit.solvers.numerics import numerics
from svmkit.solvers.problem import Problem, Solution
from svmkit.solvers.scores import Scores

WHOLE = 250  # up to this many points, Newton's method on all of them is quickest
NEW_MIN, NEW_MAX, NEW_SV, NEW_FREE, NEAR, POWER = 96, 256, 0.5, 0.5, 30, 3
REDUCTION, GOOD_ENOUGH = 0.1, 0.3
ITS0, ITS1, NEWTON_BELOW = 12, 0.3, 0
STAGES, BACK = 3, 100.0
FLOAT32_NOISE = 3e-3
PATIENCE = 30


@numerics()
def solve_kernel(
    gram: Gram,
    y: Labels,
    C: float | Vector,
    tol: float = 1e-6,
    max_steps: int | None = None,
    memory: float = 200e6,
) -> Solution:
    """The SVM for labels ±1, holding at most `memory` bytes of kernel values."""
    if len(y) <= WHOLE:
        K, rounding = gram.block(ALL, ALL, np.float64), gram.rounding(np.float64)
        return solve_dual(K, y, C, tol, max_steps, rounding)
    return _Rounds(gram, Problem.of(y, C, tol), memory).run(
        10**9 if max_steps is None else max_steps
    )


class _Rounds:
    def __init__(self, gram: Gram, problem: Problem, memory: float) -> None:
        self.gram, self.problem = gram, problem
        gram.tile_bytes = int(min(TILE_BYTES, memory / 40))
        self.cache_bytes = memory / 2
        self.largest_set = max(int(np.sqrt(0.4 * memory / 32)), 64)
        self.scores = Scores(gram, np.float32 if gram.has_float32 else np.float64, self.cache_bytes)
        self.beta = np.zeros(len(problem.y))
        self.free = problem.is_free(self.beta)
        self.rng = np.random.default_rng(0)
        self.steps, self.sigma, self.convex = 0, 0.0, True
        self.log = []

    def run(self, max_steps: int) -> Solution:
        problem, beta = self.problem, self.beta
        best, idle, rounds = np.inf, 0, 0
        best_dual = 0.0
        while True:
            rounds += 1
            scores = self.scores
            residual = problem.aim(scores.rounding(beta)) - scores.values
            b = self._bias(residual)
            excess = problem.excess(beta, problem.y - scores.values - b)
            norm = beta @ scores.values
            gap = problem.relative_gap(beta, norm, excess)
            dual = problem.y @ beta - norm / 2
            idle += 1
            if excess < 0.7 * best or dual > 1.1 * best_dual:
                best, best_dual, idle = min(best, excess), max(dual, best_dual), 0
            stop = self.steps >= max_steps or idle > PATIENCE
            if gap <= 0.8 * problem.tol or stop:
                solution = scores.certify(problem, beta, b)
                if solution.converged or stop:
                    return replace(solution, steps=self.steps, convex=self.convex)
                residual = problem.aim(scores.rounding(beta)) - scores.values
                b = self._bias(residual)
            pull = residual - b
            self._improve(self._select(pull), pull, max_steps)
            self.log.append((gap, self.steps, int(self.free.sum()), self.sigma, scores.precision))
            if scores.precision is np.float32:
                noise = scores.unit.mean() * np.linalg.norm(scores.unit * beta)
                if noise > FLOAT32_NOISE or idle > PATIENCE / 2:
                    del scores
                    self.scores = Scores(self.gram, np.float64, self.cache_bytes)
                    self.scores.recompute(np.arange(len(beta)), beta)

    def _bias(self, residual: Vector) -> float:
        if self.free.any():
            return float(residual[self.free].mean())
        rising = self.beta == self.problem.low
        return float(residual[rising].max() + residual[~rising].min()) / 2

    def _select(self, pull: Vector) -> Indices:
        problem, beta = self.problem, self.beta
        free = np.flatnonzero(self.free)
        room = int(
            max(min(max(NEW_MIN, NEW_SV * np.count_nonzero(beta)), NEW_MAX), NEW_FREE * len(free))
        )
        room = min(room, self.largest_set // 3)
        free = self._sample(free, np.abs(pull[free]) + 1e-30, self.largest_set - room)
        urge = np.where(beta == problem.low, pull, -pull)
        urge[self.free] = -np.inf
        eager = np.flatnonzero(urge > 0)
        if len(eager) > room:
            rising = beta[eager] == problem.low[eager]
            up, down = eager[rising], eager[~rising]
            up = self._sample(up, urge[up] ** POWER, max(room // 2, room - len(down)))
            down = self._sample(down, urge[down] ** POWER, room - len(up))
            return np.concatenate([free, up, down])
        count = min(room, 2 * len(eager) + NEAR, len(beta) - int(self.free.sum()))
        return np.concatenate([free, np.argpartition(-urge, count - 1)[:count]])

    def _sample(self, points: Indices, weights: Vector, count: int) -> Indices:
        if len(points) <= count:
            return points
        return points[
            np.argpartition(self.rng.exponential(size=len(points)) / weights, count)[:count]
        ]

    def _improve(self, points: Indices, pull: Vector, max_steps: int) -> None:
        problem, old, pull = self.problem, self.beta[points], pull[points]
        low, high = problem.low[points], problem.high[points]
        part = Problem(problem.y[points], low - old, high - old, problem.tol)
        K = centred(self.scores.block(points))
        change = np.zeros(len(points))
        initial = part.excess(change, pull)
        left = initial
        F = int(np.count_nonzero(self.free))
        if K.dtype == np.float32 and len(points) > NEWTON_BELOW and K.trace() > 0:
            change, steps = ascend(K, pull, part, REDUCTION * initial, int(ITS0 + ITS1 * F))
            self.steps += steps
            pull = pull - K @ change.astype(K.dtype)
            pull -= part.best_bias(pull)
            left = part.excess(change, pull)
        if left > GOOD_ENOUGH * initial:
            K = K.astype(np.float64, copy=False)
            model = GramModel(K, change, self.scores.unit[points].mean() ** 2)
            sigma = max(
                first_sigma(model, part) / np.clip(np.abs(pull).max(), 1e-9, 1), self.sigma / BACK
            )
            newton = ProximalNewton(model, part, change, sigma)
            start = pull + K @ change
            for _ in range(STAGES):
                newton.stage(start - K @ model.weights, max_steps)
                change = newton.beta
                if part.excess(change, start - K @ change - newton.b) <= REDUCTION * initial:
                    break
            self.steps += newton.steps
            self.sigma = newton.sigma
        new = np.where(change == part.low, low, np.where(change == part.high, high, old + change))
        self.beta[points] = new
        self.free[points] = (low < new) & (new < high)
        moved = new != old
        self.scores.add(points[moved], (new - old)[moved], self.free)
