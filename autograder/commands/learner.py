"""A learner's commands."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands import Lesson

Folder = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="Your lessons. By default, my-lessons.")
]


def start(
    folder: Folder = None,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Add solved copies, in solutions/.")
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="JupyterLab's port.")
    ] = None,
) -> None:
    """Lay out the lessons, never over your work, and open them in JupyterLab."""
    from autograder.lessons import jupyterlab, learner

    folder = learner.choose_folder(folder)
    first_visit = not learner.lessons_in(folder)
    added = learner.lay_out(folder)
    print(f"Your lessons are in {folder}")
    if solutions:
        learner.lay_out_solutions(folder / "solutions")
        print(f"Solved copies are in {folder / 'solutions'}")
    opening = f"{added[0]}.ipynb" if first_visit and added else None
    jupyterlab.serve(folder, opening, browser=not no_browser, port=port)


def status(folder: Folder = None) -> None:
    """Show your progress, lesson by lesson, as last saved."""
    from rich.console import Console
    from rich.table import Table

    from autograder.exercises import LESSONS
    from autograder.lessons import learner
    from autograder.lessons.progress import progress, summary

    folder = learner.choose_folder(folder)
    learner.require_lessons(folder)
    table = Table("Lesson", "Exercises passed", "Written", "Next", box=None)
    for lesson in learner.lesson_names():
        if lesson not in learner.lessons_in(folder):
            table.add_row(lesson, "", "", "missing: `svmcourse start` brings it back")
        elif lesson in LESSONS:
            table.add_row(lesson, *summary(progress(folder, lesson)))
    Console(markup=False, highlight=False).print(table)


def reset(lesson: Lesson, folder: Folder = None) -> None:
    """Get a fresh copy of one lesson. Your old one is kept beside it."""
    from autograder.lessons import learner

    fresh, kept = learner.reset(lesson, learner.choose_folder(folder))
    print(f"{fresh} is fresh. If it is open in JupyterLab, close it without saving.")
    if kept:
        print(f"Your work is kept in {kept.name}")


COMMANDS = (start, status, reset)
