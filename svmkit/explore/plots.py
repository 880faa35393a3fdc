"""Helpers for the still figures in lesson cells."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from svmkit.arrays import Matrix, Vector
from svmkit.explore import picture, style

MARKER_AREA = 36


def axes(columns: int = 1) -> Any:
    """A new figure in the house style: its Axes, or a list of them for several columns."""
    plt.style.use(style.MATPLOTLIB)
    size = (6, 4.2) if columns == 1 else (min(4.6 * columns, 10.5), 3.9 if columns == 2 else 3.4)
    _, found = plt.subplots(1, columns, figsize=size, layout="constrained")
    return found if columns == 1 else list(found)


def show(description: str) -> None:
    """Display the current figure, with `description` as its alt text, and close it."""
    current = plt.gcf()
    try:
        data, metadata = picture.bundle(current, " ".join(description.split()), fitted=True)
    finally:
        plt.close(current)
    display(data, metadata=metadata, raw=True)


def draw_points(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    *,
    names: Sequence[str] = ("−1", "+1"),
    features: Sequence[str] = ("$x_1$", "$x_2$"),
    ringed: ArrayLike | None = None,
    sizes: ArrayLike | None = None,
) -> None:
    """Class −1 as blue circles and +1 as orange triangles, with legend, labels and limits.

    `ringed` is a mask or indices, and `sizes` are marker areas (36 by default). Both axes get the
    same scale, so that distances are true, unless one feature spans five times the other.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    if X.ndim != 2 or X.shape[1] != 2 or y.shape != (len(X),) or not len(X):
        raise ValueError(
            f"X has shape {X.shape} and y {y.shape}, but a picture needs (N, 2) and (N,). "
            "Choose two features, as in X[:, :2]."
        )
    if not np.isin(y, (-1, 1)).all():
        raise ValueError("Labels must be -1 or +1. Convert them: np.where(y == positive, 1, -1).")
    areas = np.broadcast_to(np.asarray(MARKER_AREA if sizes is None else sizes, float), y.shape)
    classes = zip((-1, 1), names, "o^", (style.NEGATIVE, style.POSITIVE), strict=True)
    for label, name, marker, colour in classes:
        looks: dict[str, Any] = {"marker": marker, "color": colour, "edgecolors": style.PAPER}
        members, scale = y == label, 1.35 if marker == "^" else 1  # so both look as large
        ax.scatter(
            X[members, 0],
            X[members, 1],
            s=scale * areas[members],
            linewidths=0.5,
            zorder=3,
            **looks,
        )
        ax.scatter([], [], s=scale * MARKER_AREA, label=name, **looks)  # one size in the legend
    if ringed is not None and np.size(ringed):
        rows = np.atleast_1d(ringed)
        rings = (np.sqrt(areas[rows]) + 7) ** 2
        x1, x2 = X[rows].T
        ax.scatter(x1, x2, s=rings, facecolors="none", edgecolors=style.INK, zorder=4)
    _frame(ax, X)
    ax.set(xlabel=features[0], ylabel=features[1])
    ax.legend()


def draw_plane(ax: Axes, w: ArrayLike, b: float, *, strip: bool = False, **line_style: Any) -> None:
    """The line w·x + b = 0 across the axes; with `strip`, also the band where |f| ≤ 1."""
    w = np.asarray(w, dtype=float)
    if w.shape != (2,) or not w.any() or not np.isfinite([*w, b]).all():
        raise ValueError(f"w = {w} and b = {b} give no line. Pass two finite weights, not both 0.")
    limits = np.array([ax.get_xlim(), ax.get_ylim()])
    centre = limits.mean(axis=1)
    # Far longer than the view, so that the line still crosses it if the limits are widened.
    along = np.array([-w[1], w[0]]) / np.linalg.norm(w) * 10 * np.abs(np.diff(limits)).max()

    def level(f: float) -> Matrix:
        foot = centre + (f - b - w @ centre) * w / (w @ w)
        return np.array([foot - along, foot + along])

    ax.set(xlim=limits[0], ylim=limits[1])
    default: dict[str, Any] = {} if "c" in line_style else {"color": style.INK}
    (line,) = ax.plot(*level(0).T, **(default | line_style))
    if strip:
        colour = line.get_color()
        ax.fill(*np.vstack([level(-1), level(1)[::-1]]).T, color=colour, alpha=0.08, linewidth=0)
        for f in (-1, 1):
            ax.plot(*level(f).T, color=colour, linestyle="--", linewidth=0.9)
    if "label" in line_style:
        ax.legend()


def draw_boundary(ax: Axes, score: Callable[[Matrix], Vector], *, strip: bool = False) -> None:
    """Tint each side of score = 0 and draw the curve between; with `strip`, also score = ±1.

    `score` maps points, (M, 2), to scores, (M,). Draw the points first: they set the limits.
    """
    xs, ys = np.meshgrid(np.linspace(*ax.get_xlim(), 160), np.linspace(*ax.get_ylim(), 160))
    f = np.asarray(score(np.column_stack([xs.ravel(), ys.ravel()])), dtype=float)
    if f.shape != (xs.size,):
        raise ValueError(f"score gave shape {f.shape} for {xs.size} points. Return one per row.")
    f = f.reshape(xs.shape)
    tints = (style.NEGATIVE, style.POSITIVE)
    ax.contourf(xs, ys, f, [-np.inf, -1e-300, np.inf], colors=tints, alpha=0.12)  # 0 predicts +1
    ax.contour(xs, ys, f, [0], colors=style.INK, linewidths=1.8)
    if strip:
        ax.contour(xs, ys, f, [-1, 1], colors=style.INK, linewidths=0.9, linestyles="--")


def _frame(ax: Axes, X: Matrix) -> None:
    """Limits around the points, widened so that a square or tall cloud still fills the axes."""
    spans = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), np.ptp(X, axis=0).max() or 2)
    if spans.max() < 5 * spans.min():
        ax.set_aspect("equal")
        spans = np.maximum(spans, [1.15 * spans[1], 0.6 * spans[0]])
    middle = (X.min(axis=0) + X.max(axis=0)) / 2
    low, high = middle - 0.6 * spans, middle + 0.6 * spans
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
