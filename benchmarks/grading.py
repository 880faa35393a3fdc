"""`svmcourse grade` against stock `nbgrader autograde` plus `generate_feedback`.

    python benchmarks/grading.py [LESSON ...]    time per submission, lesson by lesson
    python benchmarks/grading.py --scale         300 against 3,000 submissions

Every notebook is solved, and every function in it differs from all its classmates'.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from autograder.exercises import LESSONS
from autograder.grading.files import write_whole
from autograder.grading.simulation import worked
from autograder.grading.standing import standings
from autograder.lessons.course import Course, find_lesson
from autograder.lessons.instructor import init_course

REPOSITORY = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_megabytes: float
    """The command's own process and all those under it."""


def fill(template: Course, folder: Path, lesson: str, students: int) -> Course:
    course = Course.open(shutil.copytree(template.root, folder))
    for student in range(students):
        bodies = {e.name: f"draft = {student}\n{{solution}}" for e in LESSONS[lesson]}
        notebook = worked(course, lesson, bodies, f"The answer of student {student}.")
        path = course.root / "submitted" / f"sim-{student:04}" / lesson / f"{lesson}.ipynb"
        write_whole(path, json.dumps(notebook, indent=1))
    return course


def run(course: Course, module: str, *arguments: str, watch_memory: bool = False) -> Cost:
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    log, peak, started = course.root / "log.txt", 0, time.perf_counter()
    with log.open("wb") as output:
        process = psutil.Popen(
            [sys.executable, "-m", module, *arguments],
            cwd=course.root,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().uss for member in family))
            time.sleep(0.5)
        if process.wait():
            sys.exit(log.read_text(encoding="utf-8"))
    return Cost(time.perf_counter() - started, peak / 1e6)


def require_full_marks(course: Course, lesson: str) -> None:
    points = sum(exercise.points for exercise in LESSONS[lesson])
    scores = {standing.score for standing in standings(course, lesson)}
    if scores != {points} or not any(course.root.glob(f"feedback/*/{lesson}/*.html")):
        sys.exit(f"{lesson}: expected {points} points and feedback for all, found {scores}.")


def ours(course: Course, lesson: str, watch_memory: bool = False) -> Cost:
    cost = run(course, "autograder.cli", "grade", lesson, watch_memory=watch_memory)
    require_full_marks(course, lesson)
    return cost


def stock(course: Course, lesson: str, students: int) -> float:
    """Seconds a submission, without the start-up that a large class would share."""
    steps = ("autograde", "generate_feedback")
    seconds = sum(run(course, "nbgrader", step, lesson).seconds for step in steps)
    require_full_marks(course, lesson)
    start_up = run(course, "nbgrader", "autograde", lesson).seconds  # It finds nothing to do.
    return (seconds - len(steps) * start_up) / students


def compare(scratch: Path, lessons: list[str], students: int, stock_students: int) -> None:
    print(
        f"| Lesson | Stock nbgrader ({stock_students}, without start-up) "
        f"| `svmcourse grade` ({students}, with start-up) | Times faster |"
    )
    print("| --- | ---: | ---: | ---: |")
    for lesson in lessons:
        template = init_course(scratch / lesson / "template", [lesson])
        theirs = fill(template, scratch / lesson / "stock", lesson, stock_students)
        slow = stock(theirs, lesson, stock_students)
        mine = fill(template, scratch / lesson / "ours", lesson, students)
        fast = ours(mine, lesson).seconds / students
        print(f"| {lesson} | {slow:.1f} s | {1000 * fast:.0f} ms | {slow / fast:.0f} |", flush=True)


def scale(scratch: Path, lesson: str) -> None:
    print("| Submissions | Time | Per submission | Peak memory | Again, nothing changed |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    template = init_course(scratch / "template", [lesson])
    for students in (300, 3000):
        course = fill(template, scratch / str(students), lesson, students)
        first, again = ours(course, lesson, watch_memory=True), ours(course, lesson)
        print(
            f"| {students:,} | {first.seconds:.1f} s | {1000 * first.seconds / students:.0f} ms "
            f"| {first.peak_megabytes:.0f} MB | {again.seconds:.1f} s |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lessons", nargs="*", metavar="LESSON")
    parser.add_argument("--students", type=int, default=60, help="notebooks for svmcourse")
    parser.add_argument("--stock", type=int, default=1, help="notebooks for stock nbgrader")
    parser.add_argument("--scale", action="store_true", help="300 against 3,000 submissions")
    options = parser.parse_args()
    lessons = [find_lesson(name, list(LESSONS)) for name in options.lessons] or list(LESSONS)
    for package in ("svmkit", "autograder"):
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        if options.scale:
            scale(Path(scratch), lessons[0])
        else:
            compare(Path(scratch), lessons, options.students, options.stock)


if __name__ == "__main__":
    main()
