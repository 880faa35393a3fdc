"""The still drawing of a scene, by matplotlib.

Widget callbacks may run on a thread of their own, so nothing here touches pyplot or rcParams.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.transforms import ScaledTranslation

from svmkit.explore.picture import PIXELS_PER_INCH
from svmkit.explore.scene import Area, Dots, Lines, Mark, Panel, Scene, Texts
from svmkit.explore.style import GRID, INK, LIGHT, MUTED, PAPER

POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH
MARKERS = {
    "circle": "o",
    "triangle": "^",
    "diamond": "D",
    "star": "*",
    "ring": "o",
    "box": "s",
    "cross": "x",
}
MARKER_SCALE = {"triangle": 1.15, "diamond": 0.85, "star": 1.3, "box": 0.9, "cross": 0.9}
# Lengths in inches. The layout is fixed: matplotlib's own would take as long as the drawing.
WIDTH, TALLEST, LEFT, RIGHT, ABOVE, BELOW, LINE = 9.0, 3.6, 0.65, 0.15, 0.35, 0.55, 0.21
LEGEND_COLUMNS = 4


def draw(scene: Scene, caption: Sequence[str] = (), figure: Figure | None = None) -> Figure:
    """The panels in a row, above the legend and the caption's paragraphs."""
    lines = [line for paragraph in caption for line in textwrap.wrap(paragraph, 118)]
    legend = scene.legend()
    gaps, shapes = len(scene.panels) * (LEFT + RIGHT), sum(panel.shape for panel in scene.panels)
    height = min(TALLEST, (WIDTH - gaps) / shapes)
    foot = LINE * (len(lines) + np.ceil(len(legend) / LEGEND_COLUMNS) + 0.7)
    total = foot + BELOW + height + ABOVE

    figure = figure or Figure()
    figure.set(size_inches=(WIDTH, total), facecolor=PAPER)
    left = (WIDTH - gaps - shapes * height) / 2 + LEFT
    for panel in scene.panels:
        width = panel.shape * height
        box = (left / WIDTH, (foot + BELOW) / total, width / WIDTH, height / total)
        _draw_panel(figure.add_axes(box, facecolor=PAPER), panel)
        left += width + RIGHT + LEFT
    figure.legend(
        [_swatch(mark) for mark in legend],
        [mark.label for mark in legend],
        loc="upper center",
        bbox_to_anchor=(0.5, (foot + 0.1) / total),
        ncols=LEGEND_COLUMNS,
        frameon=False,
        fontsize=9,
        labelcolor=INK,
    )
    words: dict[str, Any] = {"size": 9, "color": INK, "linespacing": 1.5, "parse_math": False}
    figure.text(0.03, 0.08 / total, "\n".join(lines), va="bottom", **words)
    return figure


def _draw_panel(ax: Axes, panel: Panel) -> None:
    for axis, scale in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        axis.set_ticks([at for at, _ in scale.ticks], [text for _, text in scale.ticks])
        axis.set_label_text(scale.label, color=INK, size=10)
    ax.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high), axisbelow=True)
    ax.set_title(panel.title, color=INK, size=10, y=1)
    ax.tick_params(colors=MUTED, labelsize=8.5, length=0)
    ax.grid(color=GRID, linewidth=0.7)
    ax.spines[:].set(color=MUTED, linewidth=0.7, visible=panel.framed)
    for order, mark in enumerate(panel.marks, start=1):
        for artist in _draw_mark(ax, mark):
            artist.set_zorder(order)


def _draw_mark(ax: Axes, mark: Mark) -> Sequence[Artist]:
    colour = LIGHT[mark.colour]
    match mark:
        case Dots():
            return [ax.scatter(*np.reshape(mark.at, (-1, 2)).T, **_dot_looks(mark))]
        case Lines():
            return [ax.add_collection(LineCollection(mark.paths, **_line_looks(mark)), False)]
        case Area():
            path = Path.make_compound_path(*(Path(outline) for outline in mark.outlines))
            return [ax.add_artist(PathPatch(path, color=colour, alpha=mark.opacity, linewidth=0))]
        case Texts():
            rise = mark.rise / PIXELS_PER_INCH
            looks: dict[str, Any] = {
                "transform": ax.transData + ScaledTranslation(0, rise, ax.figure.dpi_scale_trans),
                "path_effects": [withStroke(linewidth=2.5, foreground=PAPER)] * bool(mark.rise),
                "ha": "center",
                "va": "center",
                "clip_on": True,
            }
            spots = zip(np.reshape(mark.at, (-1, 2)), mark.texts, strict=True)
            return [ax.text(x, y, text, color=colour, size=8.5, **looks) for (x, y), text in spots]


def _dot_looks(mark: Dots) -> dict[str, Any]:
    across = 2 * POINTS_PER_PIXEL * MARKER_SCALE.get(mark.marker, 1) * np.asarray(mark.radius)
    looks = {"s": across**2, "marker": MARKERS[mark.marker], "alpha": mark.opacity}
    if mark.marker in ("ring", "box"):
        return looks | {"facecolors": "none", "edgecolors": LIGHT[mark.colour], "linewidths": 1}
    return looks | {"facecolors": LIGHT[mark.colour], "linewidths": float(mark.marker == "cross")}


def _line_looks(mark: Lines) -> dict[str, Any]:
    return {
        "color": LIGHT[mark.colour],
        "linewidth": mark.width * POINTS_PER_PIXEL,
        "linestyle": "--" if mark.dashed else "-",
        "alpha": mark.opacity,
    }


def _swatch(mark: Mark) -> Artist:
    colour = LIGHT[mark.colour]
    if isinstance(mark, Lines):
        return Line2D([], [], **_line_looks(replace(mark, width=min(mark.width, 3))))
    if isinstance(mark, Dots):
        fill = "none" if mark.marker in ("ring", "box") else colour
        return Line2D([], [], ls="", marker=MARKERS[mark.marker], color=colour, mfc=fill)
    return Patch(color=colour, alpha=getattr(mark, "opacity", 1), linewidth=0)
