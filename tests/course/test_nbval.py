import subprocess
import sys

import nbformat
import pytest

from autograder.lessons.build import lesson_names, solved, unsolved


@pytest.mark.parametrize("lesson", lesson_names())
def test_a_lesson_runs_solved_and_untouched(lesson, tmp_path):
    for edition in (solved, unsolved):
        nbformat.write(edition(lesson), tmp_path / f"{edition.__name__}.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout[-4000:]
