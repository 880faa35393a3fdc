"""Which files beside a lesson are for the grader alone."""

import pytest
from nbformat.v4 import new_code_cell

from autograder.classroom.release.releasing import release_lesson, released_files
from autograder.files import write_whole
from tests.course.test_release import (
    DOUBLE,
    LESSON,
    NOTEBOOK,
    answer,
    by_grader,
    by_handout,
    cell,
    course,  # noqa: F401
    own_test,
    put,
    write_lesson,
)

# ruff: noqa: F811

TRAIN, TEST = "data/train.csv", "data/test.csv"


@pytest.mark.parametrize(
    ("shown", "hidden", "given", "held"),
    [
        ("", "open('data/test.csv')", {"answers"}, {TEST}),
        ("open('data/train.csv')", "open(f'data/te{n}.csv')", {TRAIN}, {TEST}),
        ("DATA = Path('data')", 'open(DATA / "test.csv")', set(), {TEST}),
        ("# Use train.csv.", "listdir('./data/')", {TRAIN, "answers"}, {TEST}),
        ("", "import oracle", {TRAIN, TEST}, {"oracle.py", "key.txt"}),
        ("import os, oracle", "open('key.txt')", {"oracle.py", "key.txt"}, set()),
        ("glob('data/*.csv')", "open('data/test.csv')", {TRAIN, TEST}, set()),
        ("open('data/train.csv')", "open('data/te' + 'st.c' + 'sv')", {TRAIN}, {TEST}),
        ("def load(part): open(f'data/{part}.csv')", "load('test')", set(), {TEST}),
        ("open('a/y.csv'), '*', '*/*'", "open(other / 'y.csv')", {"a/y.csv"}, {"b/y.csv"}),
        ("open(folder / 'y.csv')", "folder = Path('b')", set(), {"a/y.csv", "b/y.csv"}),
        ("from os import oracle  # Check your answers.", "open('answers')", set(), {"answers"}),
        ("", "assert double(2) == 4, f'{got}'", {TRAIN, TEST, "answers"}, set()),
    ],
)
def test_a_file_that_hidden_tests_may_read_goes_out_only_if_named(
    course, shown, hidden, given, held
):
    test = own_test(f"{shown}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS")
    write_lesson(course, answer(), test)
    files = dict.fromkeys(["data/train.csv", "data/test.csv", "key.txt", "a/y.csv", "b/y.csv"], "1")
    put(
        course,
        files := files | {"oracle.py": "KEY = open('key.txt')", "answers": "1", "notes.pdf": "1"},
    )
    release_lesson(course, LESSON)
    released = set(released_files(course, LESSON))
    assert {"notes.pdf", *given} <= released and not held & released
    assert set(files) < set(by_grader(course))


def test_without_hidden_tests_students_get_every_file(course):
    write_lesson(course, answer(), own_test())
    put(course, {"data.csv": "1"})
    assert set(by_handout(course)) == {NOTEBOOK, "data.csv"}


def test_a_file_that_the_solution_reads_too_is_handed_out(course):
    test = own_test("### BEGIN HIDDEN TESTS\nopen('a.csv'), open('b.csv')\n### END HIDDEN TESTS")
    write_lesson(course, answer(DOUBLE.replace("2 * x", "open('a.csv')")), test)
    put(course, {"a.csv": "1", "b.csv": "2"})
    assert set(by_handout(course)) == {NOTEBOOK, "a.csv"}


EXERCISE = """
from pathlib import Path

from autograder import Exercise

LESSON = Path(__file__).parents[1] / "source" / "01_margin"


def cases(rng):
    yield from ({"x": x} for x in rng.uniform(1, 9, 3))


def hidden(rng):
    yield {"x": float((LESSON / "secret.csv").read_text())}


def double(x):
    return 2 * x


exercise = Exercise("double", points=1, reference=double, cases=cases, hidden=hidden)
"""


def test_a_file_that_an_exercise_s_hidden_cases_read_is_kept_back(course):
    write_whole(course.exercises / "double.py", EXERCISE)
    check = 'from autograder import check\ncheck("double")'
    test = cell(new_code_cell, "test_double", check, grade=True, locked=True, points=1)
    write_lesson(course, answer(), test)
    put(course, {"secret.csv": "12.5", "notes.pdf": "1"})
    assert set(by_handout(course)) == {NOTEBOOK, "double.check.json", "notes.pdf"}
    assert "secret.csv" in by_grader(course)
