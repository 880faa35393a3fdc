"""Figures for lesson 02."""

import numpy as np
from matplotlib.axes import Axes

import svmkit
from svmkit.arrays import Labels, Matrix
from svmkit.explore.figures.margin import _BILL_AXES, _arrow, _draw_twelve, _label, _twelve
from svmkit.explore.plots import axes, draw_plane, draw_points
from svmkit.explore.style import GREEN, INK, MUTED, NEGATIVE, POSITIVE, PURPLE
from svmkit.solvers import solve_linear

_TINY = np.array([[4.0, 5], [1, 1], [2, 4], [6, 1]]), np.array([1, -1, 1, -1])
_NORMAL, _OFFSET, _MU_STAR = np.array([0.6, 0.8]), -3.4, 2.0
_ODD_BIRDS = ([47.0, 16.6], [48.0, 15.4])


def one_odd_bird() -> None:
    """Three panels. Twelve penguins have a wide strip between the species. One more Adélie, close
    to the Gentoos, forces a thin strip at another angle. When that bird lies among the Gentoos,
    there is no strip at all.
    """
    before, squeezed, impossible = axes(3)
    _draw_twelve(before)
    _draw_widest(before, *_twelve())
    for ax, bird in zip((squeezed, impossible), _ODD_BIRDS, strict=True):
        draw_points(ax, *_thirteen(bird), features=_BILL_AXES, ringed=[-1])
        ax.set(xlim=before.get_xlim(), ylim=before.get_ylim())
        ax.get_legend().remove()
    _draw_widest(squeezed, *_thirteen(_ODD_BIRDS[0]))
    impossible.set_title("No strip")


def shortfalls() -> None:
    """A plane with a strip that reaches 2 to each side. U is clear of the strip and P is on its
    edge. S is inside it on the correct side, 1 short of its edge. T is on the wrong side, 3 short
    of its own edge. Arrows show the two shortfalls.
    """
    ax = axes()
    _draw_violations(ax, "short by {shortfall:g}")
    foot = np.array([-0.2, 4.4])
    _arrow(ax, foot, foot + _MU_STAR * _NORMAL, GREEN, "<->")
    _label(ax, r"$\mu^*$", foot + [0.2, 1.1], GREEN)


def two_rulers() -> None:
    """The four points placed along the plane's normal, between two rulers. The lower ruler shows
    signed distance, and has the strip's edges at −2 and 2. The upper ruler shows the score, and
    has the same edges at −1 and 1.
    """
    ax = axes()
    ax.figure.set_figheight(2.2)
    X, y = _TINY
    ax.axvspan(-_MU_STAR, _MU_STAR, color=INK, alpha=0.08)
    ax.vlines([-_MU_STAR, 0, _MU_STAR], -1, 1, INK, ["--", "-", "--"], linewidths=[0.9, 1.8, 0.9])
    heights = (0, 0, 0.4, -0.4)  # S and T are equally far along the normal
    for name, along, height, label in zip("UPST", X @ _NORMAL + _OFFSET, heights, y, strict=True):
        colour, marker = (POSITIVE, "^") if label > 0 else (NEGATIVE, "o")
        ax.scatter(along, height, color=colour, marker=marker, zorder=3)
        _label(ax, name, [along + 0.25, height])
    ax.set(xlim=(-4, 4), ylim=(-1, 1), yticks=[], xlabel=r"signed distance, $\hat{n} \cdot x + c$")
    ax.spines["left"].set_visible(False)
    scores = ax.secondary_xaxis("top", (lambda r: r / _MU_STAR, lambda f: f * _MU_STAR))
    scores.set_xlabel(r"score, $w \cdot x + b$, when $\mu^* = 2$")


def stairs_and_slope() -> None:
    """Two measures of a threshold on bill length, for Adélie against Chinstrap penguins. The error
    rate is a staircase with flat steps and several separate dips. The mean hinge loss lies above
    it and is a single valley.
    """
    X, y = svmkit.datasets.penguins(("Adelie", "Chinstrap"), ("bill_length_mm",))
    cuts = np.linspace(42, 46.5, 901)
    z = y * (X.T - cuts[:, None])
    ax = axes()
    ax.plot(cuts, np.maximum(0, 1 - z).mean(axis=1), color=GREEN, label="mean hinge loss")
    ax.plot(cuts, (z < 0).mean(axis=1), color=INK, linewidth=1.2, label="error rate")
    ax.set(xlabel="call a bird a Chinstrap above this bill length (mm)", ylabel="mean loss")
    ax.set(ylim=(0, None), title=r"Adélie against Chinstrap, with $\mu^*$ = 1 mm")
    ax.legend()


def three_losses() -> None:
    """Three losses against z. The 0-1 loss drops from 1 to 0 at z = 0. The hinge loss falls in a
    straight line to 0 at z = 1 and stays there. The logistic loss is a smooth curve that runs
    parallel to the hinge on the left, and approaches 0 on the right without reaching it.
    """
    ax = axes()
    z = np.linspace(-3, 4, 141)
    ax.plot([-3, 0, 0, 4], [1, 1, 0, 0], color=MUTED, linestyle=":", label="0-1")
    ax.plot(z, np.maximum(0, 1 - z), color=GREEN, label="hinge")
    ax.plot(z, np.logaddexp(0, -z), color=PURPLE, linestyle="--", label="logistic")
    ax.axvspan(0, 1, color=INK, alpha=0.06)
    for text, middle in (("wrong", -1), ("too\nclose", 0.5), ("clear", 2)):
        _label(ax, text, [middle, 3.7], MUTED)
    ax.set(xlabel="$z = y\\,f(x)$", ylabel="loss")
    ax.legend(loc="center right")


def _thirteen(bird: list[float]) -> tuple[Matrix, Labels]:
    X, y = _twelve()
    return np.vstack([X, bird]), np.append(y, -1)


def _draw_widest(ax: Axes, X: Matrix, y: Labels) -> None:
    widest = solve_linear(X, y, 1e3)
    draw_plane(ax, widest.w, widest.b, strip=True)
    ax.set_title(f"A strip {svmkit.strip_width(widest.w):.1f} mm wide")


def _draw_violations(ax: Axes, caption: str) -> None:
    """The four points, with an arrow from each violator to its own edge of the strip."""
    X, y = _TINY
    draw_points(ax, X, y)
    ax.set(xlim=(-1, 9), ylim=(-2, 6.5))
    draw_plane(ax, _NORMAL / _MU_STAR, _OFFSET / _MU_STAR, strip=True)
    gaps = svmkit.reference_margin_loss(svmkit.margins(X, y, _NORMAL, _OFFSET), _MU_STAR)
    for name, x, label, loss in zip("UPST", X, y, gaps.round(9), strict=True):
        _label(ax, name, x + [0.35 if name in "UT" else -0.35, 0])
        if loss:
            move = label * loss * _MU_STAR * _NORMAL
            _arrow(ax, x, x + move, PURPLE)
            text = caption.format(shortfall=loss * _MU_STAR, loss=loss)
            ax.text(*(x + 0.7 * move + [0.2, -0.6]), text, color=PURPLE)
    ax.legend(loc="upper right")
