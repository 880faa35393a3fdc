import json
from dataclasses import replace

import pytest

from autograder.verdict.scoring import POINTING_SECONDS
from tests.submission.notebooks import Notebook, assignment, grade_submission, mark

BODY = "length = np.linalg.norm(w) ** 2\nreturn 2 / length"


@pytest.mark.parametrize("is_preview", [False, True])
def test_feedback_and_validate_show_the_line(is_preview, monkeypatch):
    monkeypatch.setattr("autograder.verdict.scoring.POINTING_SECONDS", 20)
    job = assignment()
    job = replace(job, hidden_seeds={}) if is_preview else job
    result = grade_submission(
        job, "01_margin.ipynb", Notebook.solved().strip_width(BODY).bytes(), None
    )
    shown = json.dumps(vars(mark(result, "strip_width")))
    assert "length = " in shown and "A change here makes every case pass." in shown
    assert mark(result, "strip_width").score == 0


def test_feedback_marks_both_lines_that_cure(monkeypatch):
    monkeypatch.setattr("autograder.verdict.scoring.POINTING_SECONDS", 20)
    notebook = Notebook.solved().strip_width("square = w @ w\nlength = square\nreturn 2 / length")
    result = grade_submission(assignment(), "01_margin.ipynb", notebook.bytes(), None)
    shown = json.dumps(vars(mark(result, "strip_width")))
    assert "or at" in shown and "A change in either makes every case pass." in shown


def test_every_wrong_answer_gets_its_share_of_the_time(monkeypatch):
    shares = {}

    def pointed(self, report, seconds):
        shares[report.exercise] = seconds
        return report

    monkeypatch.setattr("autograder.verdict.scoring.Examiner.pointed", pointed)
    notebook = Notebook.solved().strip_width(BODY)
    notebook["predict"].source = "def predict(X, w, b):\n    return -np.sign(X @ w + b)"
    notebook.grade()
    assert shares == dict.fromkeys(["predict", "strip_width"], POINTING_SECONDS / 2)
