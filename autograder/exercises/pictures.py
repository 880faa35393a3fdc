"""Drawings of one output for one case. A report puts the student's beside the reference's."""

from typing import TYPE_CHECKING, Any

import numpy as np

import svmkit
from autograder.checking.exercise import Case
from autograder.exercises import draws

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def in_the_plane(case: Case) -> bool:
    return len(case["X"]) > 2 and case["X"].shape[1] == 2


def many_in_the_plane(case: Case) -> bool:
    return len(case["X"]) > 10 and in_the_plane(case)


def many_points(case: Case) -> bool:
    return len(case["X"]) > 10


def labelled_points(ax: "Axes", case: Case, labels: Any) -> None:
    svmkit.explore.draw_points(ax, case["X"], np.where(labels > 0, 1, -1))
    svmkit.explore.draw_plane(ax, case["w"], case["b"])


def strip(ax: "Axes", case: Case, plane: Any) -> None:
    svmkit.explore.draw_points(ax, case["X"], case["y"])
    svmkit.explore.draw_plane(ax, *plane, strip=True)


def loss_curve(ax: "Axes", case: Case, losses: Any) -> None:
    """Each point's loss against its margin, or against its y·f."""
    position, name = (case["mu"], "margin μ") if "mu" in case else (draws.signed(case), "y·f")
    ax.axhline(0, color="gray", linewidth=0.5)
    ax.axvline(0, color="gray", linewidth=0.5)
    ax.plot(position, losses, "o", markersize=4)
    ax.set(xlabel=name, ylabel="loss")
