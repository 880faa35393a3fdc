"""Every exercise of the course, declared once: points, hints, cases, judge and known mistakes."""

from autograder.checking.exercise import Exercise
from autograder.exercises import (
    dual,
    hinge,
    in_practice,
    kernels,
    margin,
    model_selection,
    regularized_risk,
    solving_the_dual,
    subgradient,
)

LESSONS: dict[str, tuple[Exercise, ...]] = {
    "01_margin": margin.EXERCISES,
    "02_hinge_loss": hinge.EXERCISES,
    "03_regularized_risk": regularized_risk.EXERCISES,
    "04_subgradient": subgradient.EXERCISES,
    "05_dual": dual.EXERCISES,
    "06_solving_the_dual": solving_the_dual.EXERCISES,
    "07_kernels": kernels.EXERCISES,
    "08_model_selection": model_selection.EXERCISES,
    "09_in_practice": in_practice.EXERCISES,
}

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson
}
