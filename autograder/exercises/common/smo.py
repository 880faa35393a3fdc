"""Pairs for SMO to choose and to move, and the constraints that it must keep."""

from functools import partial
from itertools import product

import numpy as np

from autograder.declare import Case, Drawn, Mistake, Rng
from autograder.exercises.common import draws, dual_draws
from svmkit.arrays import Labels, Matrix, Vector
from svmkit.reference.dual import dual_objective
from svmkit.reference.solving_the_dual import smo_step
from svmkit.solvers import solve_dual
from svmkit.tolerance import close


def free_pair(rng: Rng) -> Case:
    """Points 0 and 1 are free, and the other two restore Σαy = 0."""
    C, y, X = draws.not_one(rng), rng.choice([-1.0, 1.0], 2), rng.normal(size=(4, 2))
    alpha = np.tile(C * rng.uniform(0.1, 0.9, 2), 2).round(3)
    return {"alpha": alpha, "y": np.append(y, -y), "K": X @ X.T / C, "C": C, "i": 0, "j": 1}


def move(case: Case) -> tuple[float, str, float, float]:
    """For points 0 and 1: yᵢyⱼ, which of them a bound stops, the way that αᵢ goes, and yᵢ."""
    new, y, C = smo_step(**case), case["y"], case["C"]
    stopped = "".join(name for name in "ij" if abs(new[case[name]] / C - 0.5) > 0.499)
    return y[0] * y[1], stopped, np.sign(new[0] - case["alpha"][0]), y[0]


@draws.shuffled
def pairs(rng: Rng) -> Drawn:
    def draw() -> Case:
        return dual_draws.tiny_state(rng) | {"i": 0, "j": 1}

    def tidy(case: Case) -> bool:
        new = smo_step(**case)
        return bool((new % 1).any()) and not (new * 4 % 1).any()

    yield draws.until(draw, tidy)
    yield from draws.each_kind(draw, lambda case: move(case)[:2], product((1, -1), ("i", "j")))
    kinds = product((1, -1), ("", "i", "j"), (1, -1), (1, -1))
    yield from draws.each_kind(partial(free_pair, rng), move, kinds)
    # Pairs that start on a bound.
    for bound in (0, 1, 1):
        case = draws.until(lambda: dual_draws.state(rng, 7), lambda c: {0, c["C"]} < {*c["alpha"]})
        i = int(np.argmax(case["alpha"] == bound * case["C"]))
        yield case | {"i": i, "j": (i + int(rng.integers(1, 7))) % 7}
    # Points close together. With equal labels, the scale of K does not move the parabola's top.
    near = draws.until(partial(free_pair, rng), lambda case: move(case)[:2] == (1, ""))
    yield near | {"K": 0.03 * near["K"]}
    # The first step of training, and a pair that has no room to move.
    y, K = np.array([1.0, -1.0, 1.0]), dual_draws.gram(rng, 3)
    for j in (1, 2):
        yield {"alpha": np.zeros(3), "y": y, "K": K, "C": draws.not_one(rng), "i": 0, "j": j}


@draws.shuffled
def duplicates(rng: Rng) -> Drawn:
    """Two points coincide. With equal labels the dual is flat, so any feasible move will do."""
    x = np.array([2.0, 2.0, draws.pick(rng, -1, 3)])
    K = np.outer(x, x)
    for y, (i, j) in product(([1, -1, 1], [-1, 1, -1], [1, 1, -1]), ((0, 1), (1, 0))):
        alpha = np.array([1.0, 2.0, 1.0 if y[0] != y[1] else 3.0])
        C = draws.pick(rng, 3.5, 4.5, 40.0)
        case = {"alpha": alpha, "y": np.array(y, float), "K": K, "C": C, "i": i, "j": j}
        yield case
        if y[0] != y[1]:  # rounding leaves the curvature just below 0
            yield case | {"K": np.where(np.eye(3), K, np.nextafter(K, np.inf))}


@draws.shuffled
def nearly_optimal(rng: Rng) -> Drawn:
    """The best move is 4e-9. α is small too, so that float32 still shows it."""
    x, y = np.array([1.0, 3, 4]), draws.pick(rng, -1, 1) * np.array([-1.0, 1, 1])
    alpha = np.array([1, 1, 0]) * (1e-3 + 4e-9)
    yield {"alpha": alpha, "y": y, "K": 500 * np.outer(x, x), "C": 0.002, "i": 0, "j": 1}


def problem(K: Matrix, y: Labels, C: float) -> Case:
    """A case for a solver, with the value that the dual and the primal have at the optimum."""
    return {"K": K, "y": y, "C": C, "optimum": dual_objective(solve_dual(K, y, C).alpha, y, K)}


def infeasibility(alpha: Vector, y: Labels, C: float) -> str | None:
    """The constraint of the dual that `alpha` breaks, if any."""
    worst = np.abs(alpha - C / 2).argmax()
    if not close(alpha, alpha.clip(0, C)):
        return f"α[{worst}] is {alpha[worst]:.5g}, outside the box from 0 to C = {C:g}."
    if not close(alpha[y > 0].sum(), alpha[y < 0].sum()):
        return f"Σαy is {alpha @ y:.3g}, not 0."
    return None


INFEASIBLE = (
    Mistake(
        "Σαy changes",
        "Σαy is not 0. It must start at 0, and α must move in pairs: what αᵢyᵢ gains, αⱼyⱼ loses. "
        "Move both by the same clipped step, worked out from the old α.",
        recognise=lambda case, alpha: not close(alpha @ (case["y"] > 0), alpha @ (case["y"] < 0)),
    ),
    Mistake(
        "leaves the box",
        "An α ends up below 0 or above C. Both α of a pair limit the step, each on both sides.",
        recognise=lambda case, alpha: not close(alpha, alpha.clip(0, case["C"])),
    ),
)
