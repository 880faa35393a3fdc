"""`svmcourse grade` against stock `nbgrader autograde` plus `generate_feedback`.

    python benchmarks/grading.py [LESSON ...]    time per submission, lesson by lesson
    python benchmarks/grading.py --wrong ...     the same, with about three answers in four wrong
    python benchmarks/grading.py --scale         300 against 3,000 submissions
    python benchmarks/grading.py --validate      the Validate button, against nbgrader's

Otherwise every notebook is solved. Every function in it differs from all its classmates'.
"""

import argparse
import compileall
import importlib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.validator import Validator

from autograder import nbgrader_config
from autograder.classroom.course import Course
from autograder.classroom.scaffold import init_course
from autograder.classroom.simulation import worked
from autograder.classroom.standing import standings
from autograder.exercises import catalogue
from autograder.files import write_whole
from autograder.text import find_lesson
from autograder.verdict.preview import preview

REPOSITORY = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_megabytes: float
    """The command's own process and all those under it."""


def fill(template: Course, folder: Path, lesson: str, students: int, wrong: bool = False) -> Course:
    course = Course.open(shutil.copytree(template.root, folder))
    known, rng = importlib.import_module("tests.pointing.answers"), random.Random(0)
    batches = sorted(known.FOLDER.glob("s*.txt")) if wrong else []
    faulty = [answer for batch in batches for answer in known.read(batch.stem)]
    for student in range(students):
        bodies = {e.name: f"draft = {student}\n{{solution}}" for e in catalogue().lessons[lesson]}
        notebook = worked(course, lesson, bodies, f"The answer of student {student}.")
        for cell in notebook["cells"]:
            name = cell["metadata"].get("nbgrader", {}).get("grade_id")
            if (answers := [each for each in faulty if each.name == name]) and rng.random() < 0.75:
                code = "\n".join(["import math", *rng.choice(answers).code])
                cell["source"] = re.sub("10_?000", "2_000", code)  # as in `train_dual`'s stub
        path = course.root / "submitted" / f"sim-{student:04}" / lesson / f"{lesson}.ipynb"
        write_whole(path, json.dumps(notebook, indent=1))
    return course


def ours(course: Course, lesson: str, watch_memory: bool = False) -> Cost:
    """The whole command, from its start to its exit."""
    command = [sys.executable, "-m", "autograder.cli", "grade", lesson]
    peak, started = 0, time.perf_counter()
    process = psutil.Popen(command, cwd=course.root, stdout=subprocess.DEVNULL)
    while watch_memory and process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.5)
    process.wait()
    seconds = time.perf_counter() - started
    return Cost(seconds, peak / 1e6)


def stock(course: Course, lesson: str) -> float:
    """Seconds for the quickest submission, leaving out the start-up that a class would share."""
    config = nbgrader_config.load(course.root)
    config.CourseDirectory.assignment_id = lesson
    stamps: list[float] = []
    for step in (Autograde, GenerateFeedback):
        converter = step(CourseDirectory(config=config), config=config)
        converter.pre_convert_hook = lambda **_: stamps.append(time.perf_counter())
        converter.post_convert_hook = converter.pre_convert_hook
        converter.start()
    return float(np.diff(np.reshape(stamps, (2, -1, 2))).min(axis=1).sum())


def require_grades(course: Course, lesson: str, wrong: bool = False) -> None:
    points = sum(exercise.points for exercise in catalogue().lessons[lesson])
    scores = [standing.score for standing in standings(course, lesson)]
    pages = list(course.root.glob(f"feedback/*/{lesson}/*.html"))
    if None in scores or (set(scores) == {points}) == wrong or len(pages) != len(scores):
        sys.exit(f"{lesson}: out of {points} points, with {len(pages)} pages, found {set(scores)}.")


def compare(
    scratch: Path, lessons: list[str], students: int, stock_students: int, wrong: bool
) -> None:
    print(
        f"| Lesson | Stock nbgrader, quickest of {stock_students} "
        f"| `svmcourse grade` over {students}, start-up included | Times faster |"
    )
    print("| --- | ---: | ---: | ---: |")
    for lesson in lessons:
        template = init_course(scratch / lesson / "template", [lesson])
        theirs = fill(template, scratch / lesson / "stock", lesson, stock_students, wrong)
        slow = stock(theirs, lesson)
        mine = fill(template, scratch / lesson / "ours", lesson, students, wrong)
        fast = ours(mine, lesson).seconds / students
        require_grades(theirs, lesson, wrong)
        require_grades(mine, lesson, wrong)
        print(f"| {lesson} | {slow:.1f} s | {1000 * fast:.0f} ms | {slow / fast:.0f} |", flush=True)


def scale(scratch: Path, lesson: str, smaller: int) -> None:
    print("| Submissions | Time | Per submission | Peak memory | Again, nothing changed |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    template = init_course(scratch / "template", [lesson])
    for students in (smaller, 10 * smaller):
        course = fill(template, scratch / str(students), lesson, students)
        first, again = ours(course, lesson, watch_memory=True), ours(course, lesson)
        require_grades(course, lesson)
        print(
            f"| {students:,} | {first.seconds:.1f} s | {1000 * first.seconds / students:.0f} ms "
            f"| {first.peak_megabytes:.0f} MB | {again.seconds:.1f} s |",
            flush=True,
        )


def validation(scratch: Path, lessons: list[str]) -> None:
    print(
        "| Lesson | nbgrader's Validate | Ours, first press | Ours, again | Times faster, first |"
    )
    print("| --- | ---: | ---: | ---: | ---: |")
    for lesson in lessons:
        template = init_course(scratch / lesson / "template", [lesson])
        course = fill(template, scratch / lesson / "work", lesson, 1)
        [notebook] = course.root.glob("submitted/*/*/*.ipynb")
        stamps = [time.perf_counter()]
        passes = [Validator().validate(str(notebook)) == {}]
        for _ in range(2):
            stamps.append(time.perf_counter())
            result = preview(notebook)
            passes.append(bool(result and all(m.passed or m.written for m in result.cells)))
        slow, first, again = np.diff([*stamps, time.perf_counter()])
        if not all(passes):
            sys.exit(f"{lesson}: a solved notebook did not validate.")
        print(f"| {lesson} | {slow:.1f} s | {first:.2f} s | {again:.2f} s | {slow / first:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lessons", nargs="*", metavar="LESSON")
    parser.add_argument(
        "--students", type=int, help="notebooks for svmcourse: 100, or 300 to scale"
    )
    parser.add_argument("--stock", type=int, default=2, help="notebooks for stock nbgrader")
    parser.add_argument("--wrong", action="store_true", help="most answers have mistakes")
    parser.add_argument("--scale", action="store_true", help="a class against one ten times larger")
    parser.add_argument("--validate", action="store_true", help="time the Validate button")
    options = parser.parse_args()
    lessons = [find_lesson(name, list(catalogue().lessons)) for name in options.lessons] or list(
        catalogue().lessons
    )
    if options.wrong:  # the project has no faulty answers to draw on
        lessons = [lesson for lesson in lessons if lesson != "14_project"]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # It would double stock nbgrader's time.
    warnings.filterwarnings("ignore", module="nbgrader")
    for package in ("svmkit", "autograder"):
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        if options.scale:
            scale(Path(scratch), lessons[0], options.students or 300)
        elif options.validate:
            validation(Path(scratch), lessons)
        else:
            compare(Path(scratch), lessons, options.students or 100, options.stock, options.wrong)


if __name__ == "__main__":
    main()
