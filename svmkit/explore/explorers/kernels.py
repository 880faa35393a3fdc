"""Lesson 07: a kernel SVM to play with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmkit import datasets
from svmkit.arrays import Labels, Matrix, Vector
from svmkit.explore import controls, shapes
from svmkit.explore.points import Points
from svmkit.explore.scene import Lines, Scene
from svmkit.explore.shapes import AS_REFERENCE, Field, View
from svmkit.explore.student import Function, Outcome, StudentCode
from svmkit.explore.widget import Explorer
from svmkit.reference import kernels as reference
from svmkit.solvers import Solution, solve_dual

VIEW = View((-3.9, 3.9), (-2.6, 2.6), columns=96)
PROBE = VIEW.grid[::61]


@dataclass(frozen=True)
class Machine:
    """A fitted kernel SVM."""

    kernel: Callable[[Matrix, Matrix], Matrix]
    X: Matrix
    y: Labels
    solution: Solution

    @classmethod
    def fit(cls, kernel: Function, X: Matrix, y: Labels, C: float) -> "Machine":
        return cls(kernel, X, y, solve_dual(kernel(X, X), y, C, tol=1e-4))

    @property
    def support(self) -> Labels:
        return self.solution.alpha > 0

    def scores(self, points: Matrix) -> Vector:
        rows = self.support | ~self.support.any()  # a kernel needs at least one row
        alpha, b = self.solution.alpha[rows], self.solution.b
        return reference.kernel_scores(self.kernel(points, self.X[rows]), alpha, self.y[rows], b)

    def errors(self, X: Matrix, y: Labels) -> Labels:
        return np.where(self.scores(X) >= 0, 1, -1) != y


def gaussian(sigma: float) -> Function:
    return partial(reference.gaussian_kernel, sigma=sigma)


def problems(N: int, noise: float, seed: int = 0) -> dict[str, tuple[Matrix, Labels]]:
    """The four shapes of data, at about the same size."""
    moons, labels = datasets.moons(N, noise=noise, seed=seed)
    return {
        "moons": (1.6 * moons, labels),
        "rings": datasets.rings(N, noise=noise, seed=seed),
        "XOR": datasets.xor(N, noise=0.25 + noise, seed=seed),
        "clouds": datasets.blobs(N, distance=2.2, noise=0.55 + noise, seed=seed),
    }


def kernel_playground(
    gaussian_kernel: Function | None = None, polynomial_kernel: Function | None = None
) -> Explorer:
    """A kernel SVM on points that can be dragged, for any kernel, C, σ and degree."""
    codes = {
        "Gaussian": StudentCode(gaussian_kernel, reference.gaussian_kernel),
        "polynomial": StudentCode(polynomial_kernel, reference.polynomial_kernel),
    }
    tools = {
        "kernel": controls.choice("kernel", codes),
        "C": controls.log_slider("C", 10, 0.01, 1000),
        "sigma": controls.log_slider("σ", 10**-0.1, 0.1, 10, 0.025),
        "degree": controls.whole_slider("degree", 3, 1, 6),
    }

    def compose(X: Matrix, y: Labels, kernel: str, C: float, sigma: float, degree: int) -> Scene:
        is_gaussian = kernel == "Gaussian"
        tools["sigma"].disabled, tools["degree"].disabled = not is_gaussian, is_gaussian
        outcome = _survey(codes[kernel], sigma if is_gaussian else degree, X, y, C)
        machine, scores, wrong = outcome.value
        marks = shapes.boundary(VIEW, scores)
        if outcome.reference is not None:
            marks.append(Lines(Field(VIEW, outcome.reference[1]).lines(0), **AS_REFERENCE))
        marks += [*shapes.classes(X, y), shapes.rings(X[machine.support], "support vector", 8)]
        marks.append(shapes.crosses(X[wrong]))
        numbers = {
            "support vectors": f"{machine.support.sum()} of {len(y)}",
            "training errors": str(wrong.sum()),
        }
        summary = "The boundary is where Σ αₙ yₙ K(x, xₙ) + b = 0, summed over the ringed points."
        if not machine.solution.converged:
            summary = (
                "The solver did not reach an optimum for this kernel, so the picture is rough."
            )
        title = "exp(−‖x − z‖² / 2σ²)" if is_gaussian else f"(1 + x·z){'¹²³⁴⁵⁶'[degree - 1]}"
        panel = VIEW.panel(f"K(x, z) = {title}", marks, editable=True)
        return Scene([panel], summary, numbers, outcome.note)

    return Explorer(compose, tools, Points(VIEW, problems(60, noise=0.2)))


def _survey(
    code: StudentCode, setting: float, X: Matrix, y: Labels, C: float
) -> Outcome[tuple[Machine, Vector, Labels]]:
    """The machine, its scores on the grid, and its training errors."""

    def survey(kernel: Function) -> tuple[Machine, Vector, Labels]:
        machine = Machine.fit(lambda A, B: kernel(A, B, setting), X, y, C)
        return machine, machine.scores(VIEW.grid), machine.errors(X, y)

    def trial(kernel: Function) -> tuple[Matrix, Matrix]:
        return kernel(X, X, setting), kernel(PROBE, X, setting)

    return code.run_widely(survey, trial, usual=survey(code.reference))
