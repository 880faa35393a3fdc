import sys
import time
import warnings
import zlib
from dataclasses import replace

import numpy as np
import pytest

import svmkit
from autograder import check, evaluate, hint
from autograder.checking.examiner import Examiner
from autograder.checking.local import LocalCaller
from autograder.checking.trials import aspects
from autograder.checking.values import show
from autograder.exercises import catalogue

MARGINS = """
def margins(X, y, w, b):
    return y * decision_function(X, w, b) / np.linalg.norm(w)
"""


@pytest.mark.parametrize(
    "prerequisite",
    [
        "",
        "def decision_function(X, w, b): return X @ w",
        "def decision_function(X, w, b): raise NotImplementedError",
        "def decision_function(X, w, b): return svmkit.decision_function(X, w, b)",
        "decision_function = np.ones(3)",
    ],
)
def test_one_mistake_costs_once(notebook, prerequisite):
    cells = notebook(f"{prerequisite}\nown = globals().get('decision_function')\n{MARGINS}")
    report = evaluate("margins", cells["margins"])
    assert report.passed and "`decision_function`" in str(report)
    assert cells.get("decision_function") is cells["own"]


def test_a_prerequisite_that_the_lesson_imported_is_free(notebook):
    cells = notebook(f"from svmkit import decision_function\n{MARGINS}")
    assert str(evaluate("margins", cells["margins"])) == "✓ `margins` passed"


@pytest.mark.parametrize(
    "source",
    [
        "hl = hinge_loss\ndef f(X, y, w, b, C0): return w @ w / 2 + C0 * hl(X, y, w, b).mean()",
        "def f(X, y, w, b, C0, hl=hinge_loss): return w @ w / 2 + C0 * hl(X, y, w, b).mean()",
        "ls = [hinge_loss]\nf = lambda X, y, w, b, C0: w @ w / 2 + C0 * ls[0](X, y, w, b).mean()",
    ],
)
def test_an_earlier_lessons_function_is_free_under_any_name(notebook, source):
    assert evaluate("risk", notebook(f"from svmkit import hinge_loss\n{source}")["f"]).passed


def test_a_hidden_case_that_hangs_is_worded_as_a_time_out(notebook):
    cells = notebook("def strip_width(w):\n    while stuck: pass\n    return 2 / (w @ w) ** 0.5")
    cells["stuck"] = False
    examiner = Examiner(catalogue(), LocalCaller(cells), seconds=0.1)
    visible = examiner.assess("strip_width")
    cells["stuck"] = True
    report = examiner.confirm(visible, 5)
    assert (report.score, report.mistake) == (0, "too slow") and "after 0.1 s" in report.advice


def test_an_endless_prerequisite_is_waited_for_once(notebook):
    cells = notebook(
        "calls = []\ndef decision_function(X, w, b):\n    calls.append(1)\n    while True: pass\n"
        f"{MARGINS}\ndef training_margin(X, y, w, b): return margins(X, y, w, b).min()"
    )
    examiner = Examiner(catalogue(), LocalCaller(cells), seconds=0.2)
    scores = [examiner.assess(n).score for n in ("decision_function", "margins", "training_margin")]
    assert (scores, cells["calls"]) == ([0, 1, 1], [1])


@pytest.mark.parametrize(
    "source",
    [
        "f = svmkit.polynomial_kernel",
        "f = lambda A, B, p, alias=svmkit.polynomial_kernel.__wrapped__: alias(A, B, p)",
        """
        def f(A, B, degree):
            try:
                svmkit.polynomial_kernel(A, B, degree)
            except BaseException:
                return (1 + A @ B.T) ** degree
        """,
        """
        from concurrent.futures import ThreadPoolExecutor
        def f(A, B, degree):
            with ThreadPoolExecutor() as pool:
                return pool.submit(svmkit.polynomial_kernel, A, B, degree).result()
        """,
        """
        import importlib
        f = importlib.reload(svmkit.reference.kernels).polynomial_kernel
        """,
        """
        from sklearn.metrics.pairwise import polynomial_kernel as theirs
        f = lambda A, B, degree: theirs(A, B, degree, gamma=1)
        """,
    ],
)
def test_calling_the_reference_earns_nothing(notebook, source):
    report = evaluate("polynomial_kernel", notebook(source)["f"])
    assert (report.score, report.mistake) == (0, "calls the reference")
    assert svmkit.polynomial_kernel([[1]], [[2]], 2) == 9  # the guard is off again


def test_leftover_noise_is_harmless_and_silent(notebook, capsys, recwarn):
    cells = notebook("""
        import logging, sys, warnings
        def f(X, w, b):
            print("here"); print("there", file=sys.stderr); input("go on?")
            warnings.warn("careful"); logging.warning("noted"); np.log(0)
            return list((X @ w + b).astype(np.float32))
    """)
    assert evaluate("decision_function", cells["f"]).passed
    assert (*capsys.readouterr(), len(recwarn)) == ("", "", 0)


def test_noise_of_our_own_stays_out_of_a_test_cell(notebook, monkeypatch, capsys, recwarn):
    exercise = catalogue()["strip_width"]

    def noisy(rng):
        warnings.warn("unlucky draw", stacklevel=1)
        print("unlucky draw", file=sys.stderr)
        return exercise.cases(rng)

    monkeypatch.setitem(catalogue(), "strip_width", replace(exercise, cases=noisy))
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    cells = notebook("strip_width = lambda w: 2 / np.linalg.norm(w)\nresult = check('strip_width')")
    assert cells["result"].passed
    assert (*capsys.readouterr(), len(recwarn)) == ("", "", 0)


@pytest.mark.filterwarnings("error")
def test_no_case_is_built_on_a_division_by_zero():
    unlucky = [128993561963779424693520474544703823151, zlib.crc32(b"smo_step")]
    cases = list(catalogue()["smo_step"].cases(np.random.default_rng(unlucky)))
    assert all(np.isfinite(case["K"]).all() for case in cases)


@pytest.mark.parametrize("body", ["exit()", "raise KeyboardInterrupt", "return f(X, w, b)"])
def test_no_way_of_failing_escapes_the_check(notebook, body):
    assert evaluate("predict", notebook(f"def f(X, w, b): {body}")["f"]).score == 0


def test_a_loop_that_catches_everything_is_stopped(notebook):
    cells = notebook("""
        turns = 0
        def predict(X, w, b):
            global turns
            while True:
                try:
                    while True:
                        turns += 1
                except BaseException:
                    pass
    """)
    assert (
        Examiner(catalogue(), LocalCaller(cells), seconds=0.2).assess("predict").mistake
        == "too slow"
    )
    turns = cells["turns"]
    time.sleep(0.05)
    assert cells["turns"] == turns


def test_hard_coded_answers_fail_the_hidden_cases_which_stay_hidden(notebook):
    cells = notebook("def strip_width(w):\n    return known[tuple(w)]")
    trials = [trial for aspect in aspects(catalogue()["strip_width"], 0) for trial in aspect.trials]
    cells["known"] = {tuple(trial.case["w"]): trial.expected for trial in trials}
    examiner = Examiner(catalogue(), LocalCaller(cells))
    assert examiner.assess("strip_width").passed
    report = examiner.confirm(examiner.assess("strip_width"), 12345)
    assert (report.score, report.mistake) == (0, "visible cases only")
    for trial in aspects(catalogue()["strip_width"], 12345)[0].trials:
        assert show(trial.case["w"]) not in str(report) + report.html()
    assert "KeyError" not in str(report)


def test_a_test_cell_shows_its_score_as_plain_text(notebook, monkeypatch, capsys):
    source = "def predict(X, w, b): return np.sign(X @ w + b)\nresult = check('predict', points=2)"
    assert repr(notebook(source)["result"]) == "1.5"
    assert capsys.readouterr().err == ""
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    assert notebook(source)["result"].advice in capsys.readouterr().err.replace("\n", " ")


def test_a_demonstration_waits_for_the_whole_chain(notebook, capsys):
    assert notebook(f"{MARGINS}\ngo = ready('margins')")["go"] is False
    assert "has not seen `decision_function`" in capsys.readouterr().out
    assert not notebook(f"decision_function = lambda X, w, b: 0\n{MARGINS}\ngo = ready('margins')")[
        "go"
    ]
    assert "Finish `decision_function` first" in capsys.readouterr().out
    assert notebook(f"from svmkit import decision_function\n{MARGINS}\ngo = ready('margins')")["go"]


def test_hints_come_one_at_a_time():
    hints = [hint("margins") for _ in range(4)]
    assert len(set(hints)) == 3 and hints[0] == hints[3]


def test_a_misspelt_exercise_gets_a_suggestion():
    with pytest.raises(ValueError, match="'margins'"):
        check("margin")


def test_a_solver_is_run_on_faulty_steps_for_one_case_only(notebook):
    namespace = notebook(
        """
        sizes = set()
        select_pair = svmkit.select_pair
        def smo_step(alpha, y, K, C, i, j):
            return alpha
        def train_dual(K, y, C):
            alpha = np.zeros(len(y))
            for _ in range(300):
                new = smo_step(alpha, y, K, C, *select_pair(alpha, y, K, C))
                if new is alpha:
                    sizes.add(len(y))
                alpha = new
            return alpha
        report = check("train_dual")
        """
    )
    assert namespace["report"].passed and namespace["report"].borrowed == ("smo_step",)
    assert namespace["sizes"] == {4}


def test_a_prerequisite_known_to_fail_is_not_run_again_for_what_uses_it(notebook):
    faulty = "calls = []\ndef decision_function(X, w, b):\n    calls.append(1)\n    return X @ w"
    cells, known = notebook(f"{faulty}\n{MARGINS}"), ["decision_function"]
    Examiner(catalogue(), LocalCaller(cells)).assess("decision_function")
    for_its_own_check = len(cells["calls"])
    report = Examiner(catalogue(), LocalCaller(cells), failing=known).assess("margins")
    assert report.passed and report.borrowed == ("decision_function",)
    assert len(cells["calls"]) == 2 * for_its_own_check


@pytest.mark.parametrize("failing", [[], ["decision_function"]])
def test_an_answer_that_makes_up_for_its_prerequisite_passes(notebook, failing):
    cells = notebook("""
        def decision_function(X, w, b): return X @ w
        def margins(X, y, w, b): return y * (decision_function(X, w, b) + b) / np.linalg.norm(w)
    """)
    report = Examiner(catalogue(), LocalCaller(cells), failing=failing).assess("margins")
    assert report.passed and not report.borrowed
