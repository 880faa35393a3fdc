"""Every exercise of the course, declared once: points, hints, cases, judge and known mistakes."""

from autograder.checking.exercise import Exercise
from autograder.exercises import margin

LESSONS: dict[str, tuple[Exercise, ...]] = {
    "01_margin": margin.EXERCISES,
}

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson
}
