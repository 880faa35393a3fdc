"""Answers whose faulty lines are known. A model wrote and labelled them, blind to the checks.

`# --- NAME` begins an answer. A faulty line ends in `# ←` and, but in the beginners' programs, its
right version, after `[N]` if it needs another indent.
"""

import itertools
import linecache
import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import svmkit
from autograder import Exercise
from autograder.checking.examiner import POINTING_SECONDS, Examiner
from autograder.checking.frozen import freeze, thaw
from autograder.checking.local import LocalCaller
from autograder.exercises import catalogue
from tests.pointing.answers.tasks import TASKS

FOLDER = Path(__file__).parent
MARK = "  # ←"
_cells = itertools.count()
_released = {}


def exercises_with(name):
    """A beginners' task is an instructor's exercise with no mistakes, as students get it."""
    if name in TASKS and name not in _released:
        reference, drawn = TASKS[name]

        def cases(rng):  # a reference may not return None
            return (case for case in drawn(rng) if reference(**case) is not None)

        declared = Exercise(name, points=1, reference=reference, cases=cases, hints=["None."])
        _released[name] = thaw(freeze(declared))
    return catalogue().extended([_released[name]] if name in TASKS else [])


@dataclass
class Answer:
    name: str
    text: str

    def __post_init__(self):
        lines = self.text.splitlines()
        self.code = [line.partition(MARK)[0] for line in lines]
        self.faulty = {n: self.code[n].strip() for n, line in enumerate(lines) if MARK in line}
        self.can_be_mended = self.name not in TASKS
        self.exercises = exercises_with(self.name)

    def checked(self, seconds=POINTING_SECONDS):
        file, source = f"<answer {next(_cells)}>", "\n".join(self.code) + "\n"
        linecache.cache[file] = (0, None, source.splitlines(True), file)
        namespace = {"np": np, "math": math}
        namespace |= {name: getattr(svmkit, name, None) for name in catalogue()}
        exec(compile(source, file, "exec"), namespace)
        examiner = Examiner(self.exercises, LocalCaller(namespace))
        return examiner.pointed(examiner.assess(self.name), seconds)

    def mended(self, line):
        lines = self.text.splitlines()
        number = next(n for n, text in self.faulty.items() if text == line)
        indent, right = re.search(r"# ← (?:\[(\d+)\] )?(.*)", lines[number]).groups()
        spaces = int(indent) if indent else len(lines[number]) - len(lines[number].lstrip())
        lines[number] = " " * spaces + right
        return Answer(self.name, "\n".join(lines))


def read(name):
    blocks = (FOLDER / f"{name}.txt").read_text("utf-8").split("# --- ")[1:]
    return [Answer(*block.rstrip().split("\n", 1)) for block in blocks]
