"""Lesson 07: a third feature lifts the points to where a flat plane separates them."""

import numpy as np

from svmkit import datasets
from svmkit.arrays import Matrix, Vector
from svmkit.explore import controls, shapes
from svmkit.explore.scales import number
from svmkit.explore.scene import Area, Axis, Drag, Grip, Lines, Mark, Panel, Scene, Texts
from svmkit.explore.shapes import SQUARE, Field
from svmkit.explore.widget import Explorer

REACH = 2.6  # half the side of the floor
DEGREES_PER_UNIT = 25  # of dragging


def lift() -> Explorer:
    """Rings or XOR, lifted into three dimensions by one new feature."""
    # Each has its points, its new feature as written and as a function, and a drawing scale.
    problems = {
        "rings": (datasets.rings(80, noise=0.1), "x₁² + x₂²", lambda X: (X**2).sum(axis=1), 0.6),
        "XOR": (datasets.xor(80, noise=0.24), "x₁·x₂", lambda X: X.prod(axis=1), 0.9),
    }

    def compose(data: str, amount: float, turn: float, tilt: float) -> Scene:
        (X, y), formula, feature, scale = problems[data]
        z = feature(X)
        lower = z[y > 0].max(), z[y < 0].min()  # in both problems, class +1 ends up below
        level = sum(lower) / 2
        floor = -scale * level * 0.8

        def project(points: Matrix, heights: Vector | float) -> Matrix:
            """As seen from `turn` degrees round and `tilt` degrees above the floor."""
            around, above = np.radians([turn, tilt])
            across = points @ [np.cos(around), -np.sin(around)]
            away = points @ [np.sin(around), np.cos(around)]
            up = floor + scale * np.asarray(heights)
            return np.column_stack([across, away * np.sin(above) + up * np.cos(above)])

        square = shapes.rectangle(-REACH, REACH, -REACH, REACH)
        lifted, below = project(X, amount * z), z < level
        ends = np.array([[REACH, -REACH], [-REACH, REACH]])
        corner = np.array([[-REACH, -REACH]] * 2)
        pole = project(corner, np.array([0, 2.4 / scale]))
        space: list[Mark] = [
            Lines([project(line, 0) for line in _floor_lines()], "muted", 1, opacity=0.3),
            Lines([*(project(np.array([corner[0], end]), 0) for end in ends), pole], "muted", 1.5),
            Texts([*project(ends * 1.08, 0), pole[1] + [0, 0.2]], ["x₁", "x₂", "x₃"], rise=0),
            Lines(shapes.segments(project(X, 0), lifted), "muted", 1, opacity=0.2),
            *shapes.classes(lifted[below], y[below], 4),
        ]
        flat = shapes.classes(X, y, 4)
        summary = "Flat, the classes cannot be separated by any line. Raise the lift."
        if amount:
            sheet = project(square, amount * level)
            cut = Field(SQUARE, feature(SQUARE.grid)).lines(level)
            inside = [path[abs(path).max(axis=1) <= REACH] for path in cut]
            space += [
                Area([sheet], "green", 0.22, label="a flat plane"),
                Lines([sheet], "green", 1),
                Lines([project(path, amount * level) for path in inside], width=1.5),
            ]
            flat = shapes.boundary(SQUARE, level - feature(SQUARE.grid), with_strip=False) + flat
            summary = (
                "A flat plane separates the lifted classes. Back in two dimensions it is the "
                f"curved boundary {formula} = {number(level, 2)}."
            )
        space += shapes.classes(lifted[~below], y[~below], 4)
        across, up = Axis("", -4.2, 4.2, []), Axis("", -3.5, 3.5, [])
        grips = [Grip("view", memo=[turn, tilt])]
        panels = [
            SQUARE.panel("In two dimensions", flat),
            Panel("Lifted: drag to look around", across, up, space, 1.2, grips, framed=False),
        ]
        numbers = {
            "x₃ =": f"{number(amount)}·({formula})",
            "gap in height between the classes": number(amount * (lower[1] - lower[0]), 2),
        }
        return Scene(panels, summary, numbers)

    def follow(drag: Drag) -> dict[str, float]:
        right, up = DEGREES_PER_UNIT * np.subtract(drag.at, drag.start)
        turn, tilt = drag.memo
        return {"turn": (round(turn + right) + 180) % 360 - 180, "tilt": round(tilt - up)}

    tools = {
        "data": controls.choice("data", problems),
        "amount": controls.slider("lift", 1, 0, 1, 0.02),
        "turn": controls.slider("view angle (°)", 25, -180, 180, 1),
        "tilt": controls.slider("tilt (°)", 12, 0, 90, 1),
    }
    return Explorer(compose, tools, on_drag=follow)


def _floor_lines() -> list[Matrix]:
    lines = [np.array([[at, -REACH], [at, REACH]]) for at in np.linspace(-REACH, REACH, 7)]
    return lines + [line[:, ::-1] for line in lines]
