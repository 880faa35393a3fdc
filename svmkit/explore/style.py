"""The house palette, after Okabe and Ito's colour-blind-safe one."""

NEGATIVE = "#0072b2"  # class −1, drawn as circles
POSITIVE = "#d55e00"  # class +1, drawn as triangles
GREEN = "#009e73"
PURPLE = "#b5559a"
GOLD = "#c98a00"
INK = "#22262b"
MUTED = "#69717c"
GRID = "#e6e8eb"
PAPER = "#ffffff"

CYCLE = (NEGATIVE, POSITIVE, GREEN, PURPLE, GOLD, MUTED)

# Scenes name their colours, so that the canvas can follow the editor's theme.
LIGHT = {
    "negative": NEGATIVE,
    "positive": POSITIVE,
    "green": GREEN,
    "purple": PURPLE,
    "gold": GOLD,
    "ink": INK,
    "muted": MUTED,
    "grid": GRID,
    "paper": PAPER,
}
DARK = {
    "negative": "#56b4e9",
    "positive": "#ff9147",
    "green": "#35cfa0",
    "purple": "#d49cf0",
    "gold": "#f0cb4a",
    "ink": "#eceff2",
    "muted": "#a3abb5",
    "grid": "#2f3338",
    "paper": "#17191c",
}

MATPLOTLIB = {
    "figure.facecolor": PAPER,
    "font.size": 10,
    "text.color": INK,
    "axes.facecolor": PAPER,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={list(CYCLE)})",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.7,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "lines.linewidth": 1.8,
    "legend.fontsize": 9,
    "legend.framealpha": 0.9,
    "legend.edgecolor": GRID,
}
