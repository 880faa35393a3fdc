"""Lesson 07: a third feature lifts the points to where a flat plane separates them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmkit import datasets
from svmkit.arrays import Matrix, Vector
from svmkit.explore import controls, shapes
from svmkit.explore.scales import number
from svmkit.explore.scene import Area, Axis, Drag, Grip, Lines, Mark, Panel, Scene, Texts
from svmkit.explore.shapes import Field, View
from svmkit.explore.widget import Explorer

REACH = 2.5  # half the side of the floor
FLOOR = View((-REACH, REACH), (-REACH, REACH), columns=40)
CORNERS = shapes.rectangle(*FLOOR.x, *FLOOR.y)
DEGREES_PER_UNIT = 25  # of dragging
HEIGHTS: dict[str, Callable[[Matrix], Vector]] = {
    "x₁² + x₂²": lambda X: (X**2).sum(axis=1),
    "x₁·x₂": lambda X: X.prod(axis=1),
}


@dataclass(frozen=True)
class Camera:
    turn: float  # degrees round
    tilt: float  # degrees above the floor
    middle: float  # the height that is in the middle of the picture

    def see(self, points: Matrix, heights: Vector | float) -> Matrix:
        around, above = np.radians([self.turn, self.tilt])
        across = points @ [np.cos(around), -np.sin(around)]
        away = points @ [np.sin(around), np.cos(around)]
        up = 0.8 * (np.asarray(heights) - self.middle)
        return np.column_stack([across, away * np.sin(above) + up * np.cos(above)])


def lift() -> Explorer:
    """Rings or XOR, lifted into three dimensions by one new feature."""
    sets = {"rings": datasets.rings(80, noise=0.08), "XOR": datasets.xor(80, noise=0.24)}

    def compose(data: str, height: str, amount: float, turn: float, tilt: float) -> Scene:
        (X, y), feature = sets[data], HEIGHTS[height]
        z = feature(X)
        top_of_lower, foot_of_upper = z[y > 0].max(), z[y < 0].min()  # class +1 ends up below
        level, gap = (top_of_lower + foot_of_upper) / 2, amount * (foot_of_upper - top_of_lower)
        camera = Camera(turn, tilt, middle=level)
        lifted, below = camera.see(X, amount * z), z < level
        flat, space = shapes.classes(X, y, 4), _floor(camera)
        space.append(Lines(shapes.segments(camera.see(X, 0), lifted), "muted", 1, opacity=0.2))
        space += shapes.classes(lifted[below], y[below], 4)
        summary = "At this height the classes still mix. Try the other."
        if not amount:
            summary = "No line separates the classes while they lie flat. Raise the lift."
        if gap > 0:
            sheet, cut = camera.see(CORNERS, amount * level), Field(FLOOR, feature(FLOOR.grid))
            space += [
                Area([sheet], "green", 0.22, label="a flat plane"),
                Lines([sheet], "green", 1),
                Lines([camera.see(path, amount * level) for path in cut.lines(level)], width=1.5),
            ]
            flat = shapes.boundary(FLOOR, level - feature(FLOOR.grid), with_strip=False) + flat
            summary = (
                "A flat plane separates the lifted classes. Back in two dimensions it is the "
                f"curved boundary {height} = {number(level, 2)}."
            )
        space += shapes.classes(lifted[~below], y[~below], 4)
        across, up = Axis("", -4.3, 4.3, []), Axis("", -3.3, 3.3, [])
        grips = [Grip("view", memo=[turn, tilt])]
        panels = [
            FLOOR.panel("In two dimensions", flat),
            Panel("Lifted: drag to look around", across, up, space, 1.3, grips, framed=False),
        ]
        numbers = {
            "x₃ =": f"{number(amount)}·({height})",
            "gap in height between the classes": number(gap, 2) if gap > 0 else "none",
        }
        return Scene(panels, summary, numbers)

    def follow(drag: Drag) -> dict[str, float]:
        right, up = DEGREES_PER_UNIT * np.subtract(drag.at, drag.start)
        turn, tilt = drag.memo
        return {"turn": (round(turn + right) + 180) % 360 - 180, "tilt": round(tilt - up)}

    tools = {
        "data": controls.choice("data", sets),
        "height": controls.choice("height", HEIGHTS),
        "amount": controls.slider("lift", 1, 0, 1, 0.02),
        "turn": controls.slider("view angle (°)", -25, -180, 180, 1),
        "tilt": controls.slider("tilt (°)", 14, 0, 90, 1),
    }
    return Explorer(compose, tools, on_drag=follow)


def _floor(camera: Camera) -> list[Mark]:
    """The plane x₃ = 0 as a mesh, with the three axes along its edges."""
    rulings = [np.array([[at, -REACH], [at, REACH]]) for at in np.linspace(-REACH, REACH, 6)]
    mesh = [camera.see(line[:, ::way], 0) for line in rulings for way in (1, -1)]
    origin = camera.see(CORNERS[[0, 1, 0]], 0)
    tips = camera.see(CORNERS[[1, 2, 0]], np.array([0, 0, camera.middle + 3.2]))
    return [
        Lines(mesh, "muted", 1, opacity=0.3),
        Lines(shapes.segments(origin, tips), "muted", 1.5),
        Texts((origin + tips)[:2] / 2, ["x₁", "x₂"], rise=-13),
        Texts(tips[2:], ["x₃"], rise=10),
    ]
