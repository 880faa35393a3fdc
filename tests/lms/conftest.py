import itertools

import pytest
from typer.testing import CliRunner

from autograder.cli import app

from .downloads import FIRST, MONDAY, SECOND, as_csv, zipped


def svmcourse(course, *arguments):
    """Runs a command in this process. A `CourseError` comes out as an exception."""
    words = [*map(str, arguments), "--course", str(course.root)]
    return CliRunner().invoke(app, words, catch_exceptions=False)


@pytest.fixture
def course(make_course):
    return make_course(FIRST, SECOND)


@pytest.fixture
def save(tmp_path):
    """save(rows or bytes) gives the path of a new file."""
    numbers = itertools.count()

    def save(content, suffix=".csv"):
        path = tmp_path / f"file {next(numbers)}{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else as_csv(content))
        return path

    return save


@pytest.fixture
def collect(course, save):
    """collect({name: content}) zips the files and collects them."""

    def collect(files, lesson=FIRST, roster=None, when=MONDAY):
        download = save(files if isinstance(files, bytes) else zipped(files, when), ".zip")
        options = ["--roster", save(roster)] if roster else []
        return svmcourse(course, "collect", lesson, download, *options)

    return collect
