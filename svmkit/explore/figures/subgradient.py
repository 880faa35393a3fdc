"""Figures for lesson 04."""

from collections.abc import Callable

import numpy as np

from svmkit import datasets
from svmkit.arrays import Labels, Matrix, Vector
from svmkit.explore.plots import axes
from svmkit.explore.style import GOLD, GREEN, INK, MUTED, PURPLE
from svmkit.reference.regularized_risk import risk
from svmkit.reference.subgradient import minibatches, risk_subgradient
from svmkit.solvers import solve_linear

_LARGE_C0 = 1000.0


def two_descents() -> None:
    """Two functions of w with their lowest point at w = 1: a smooth bowl, and an SVM's risk,
    which has a corner there. Descent on the bowl settles at 1. On the risk it keeps jumping
    back and forth across 1, as widely after thirty steps as after four.
    """
    smooth, cornered, history = axes(3)
    walks = (
        (smooth, "smooth", GREEN, "o", lambda w: (w - 1) ** 2 + 0.5, lambda w: 2 * (w - 1)),
        (
            cornered,
            "with a corner",
            PURPLE,
            "s",
            lambda w: w**2 / 2 + 3 * np.maximum(0, 1 - w),
            lambda w: w - 3 * (w < 1),
        ),
    )
    grid = np.linspace(-0.2, 2, 221)
    for ax, name, colour, marker, value, slope in walks:
        path = np.zeros(31)
        for t in range(30):
            path[t + 1] = path[t] - 0.25 * slope(path[t])
        looks = {"color": colour, "marker": marker, "markersize": 4, "linewidth": 1}
        ax.plot(grid, value(grid), color=INK)
        ax.plot(path[:8], value(path[:8]), **looks)
        ax.annotate("start", (0, value(0)), (8, 4), textcoords="offset points", color=colour)
        ax.set(xlabel="$w$", ylabel="value", ylim=(0, 3.5), title=f"Seven steps, {name}")
        history.plot(path, label=name, **looks)
    history.set(xlabel="step", ylabel="$w$", title="Thirty steps")
    history.legend(loc="lower right")


def slopes_at_the_kink() -> None:
    """On the left the hinge function, with lines of slope ¼, ½ and ¾ that touch it at its corner
    and stay below it. On the right its sub-gradients: 0 for negative u, 1 for positive u, and the
    whole range from 0 to 1 at u = 0.
    """
    left, right = axes(2)
    u = np.array([-2, 0, 2])
    left.plot(u, np.maximum(0, u), color=INK, linewidth=2.5, label=r"$\rho(u)$")
    for slope, dashes in zip((0.75, 0.5, 0.25), ("--", "-.", ":"), strict=True):
        left.plot(u, slope * u, dashes, color=GREEN, linewidth=1.3, label=f"slope {slope}")
    left.set(xlabel="$u$", ylabel=r"$\rho(u)$", title="Many lines touch the corner from below")
    left.legend()
    right.plot([-2, 0, np.nan, 0, 2], [0, 0, np.nan, 1, 1], color=INK, linewidth=2.5)
    right.plot([0, 0], [0, 1], "o-", color=GREEN, linewidth=2.5)
    right.text(0.12, 0.5, "any of these", color=GREEN)
    right.set(xlabel="$u$", ylabel=r"$\rho'(u)$", title="The sub-gradients")


def noisy_arrows() -> None:
    """Downhill directions estimated from forty random batches of penguins, as thin arrows around
    a thick one computed from all the birds. With batches of 5 they fan out widely. With batches
    of 50 they stay close to the thick arrow.
    """
    X, y = _birds()
    rng = np.random.default_rng(0)

    def downhill(rows: Vector) -> Vector:
        return -risk_subgradient(X[rows], y[rows], np.zeros(2), 0, 1)[0]

    looks = {"angles": "xy", "scale_units": "xy", "scale": 1}
    for ax, M in zip(axes(2), (5, 50), strict=True):
        arrows = np.array([downhill(rng.permutation(len(y))[:M]) for _ in range(40)])
        ax.quiver(*np.zeros((2, 40)), *arrows.T, color=GREEN, width=0.004, alpha=0.6, **looks)
        ax.quiver(0, 0, *downhill(np.arange(len(y))), color=INK, width=0.012, **looks)
        ax.plot([], [], color=GREEN, linewidth=1, label="from one batch")
        ax.plot([], [], color=INK, linewidth=3, label=f"from all {len(y)} points")
        ax.set(xlim=(-0.2, 1.6), ylim=(-1.2, 1.2), title=f"Batches of {M} points")
        ax.set(xlabel="move in $w_1$", ylabel="move in $w_2$")
        ax.legend(loc="upper left")


def step_rules() -> None:
    """How far the risk is above its minimum during training, on a logarithmic scale. The step 1/t
    stays highest. A constant step levels off and stays noisy. The step 1/(t + C0) goes lower, and
    the average of the last half of its iterates is both low and steady.
    """
    ax = axes()
    for (name, excess), colour, dashes in zip(
        _excess_risks().items(), (PURPLE, GOLD, GREEN, INK), ("-.", ":", "-", "--"), strict=True
    ):
        ax.semilogy(np.arange(1, len(excess) + 1), excess, dashes, color=colour, label=name)
    ax.axhline(0.05, color=MUTED, linewidth=0.8)
    ticks = 10.0 ** np.arange(-3, 3)
    ax.set_yticks(ticks, [f"{100 * tick:,g}%" for tick in ticks])
    ax.set(xlabel="epoch", ylabel="risk above the minimum")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def _birds() -> tuple[Matrix, Labels]:
    X, y = datasets.penguins(("Adelie", "Chinstrap"), ("bill_length_mm", "bill_depth_mm"))
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def _excess_risks(epochs: int = 100, M: int = 20) -> dict[str, Vector]:
    """For each step rule, risk / minimum − 1 at the end of every epoch."""
    X, y = _birds()
    best = solve_linear(X, y, _LARGE_C0 / len(y))
    lowest = risk(X, y, best.w, best.b, _LARGE_C0)
    rng = np.random.default_rng(4)
    batches = [rows for _ in range(epochs) for rows in minibatches(len(y), M, rng)]
    ends = np.arange(1, epochs + 1) * len(batches) // epochs

    def walk(step: Callable[[int], float]) -> Matrix:
        path = np.zeros((len(batches) + 1, 3))
        for t, rows in enumerate(batches, start=1):
            w, b = path[t - 1, :2], path[t - 1, 2]
            gradient = np.append(*risk_subgradient(X[rows], y[rows], w, b, _LARGE_C0))
            path[t] = path[t - 1] - step(t) * gradient
        return path

    gentle = walk(lambda t: 1 / (t + _LARGE_C0))
    planes = {
        "step $1/t$": walk(lambda t: 1 / t)[ends],
        "constant step 0.01": walk(lambda t: 0.01)[ends],
        "step $1/(t + C_0)$": gentle[ends],
        "the same, last half averaged": np.array([gentle[t // 2 : t].mean(axis=0) for t in ends]),
    }
    return {
        name: np.array([risk(X, y, plane[:2], plane[2], _LARGE_C0) for plane in found]) / lowest - 1
        for name, found in planes.items()
    }
