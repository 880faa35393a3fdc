"""The numbers and claims of lesson 04."""

import re

import numpy as np
import pytest
from pytest import approx

import svmkit
from svmkit.explore.figures import subgradient as figures


@pytest.fixture
def lesson(run_lesson):
    return run_lesson("04_subgradient")


def test_the_subgradient_by_hand(lesson):
    X, y, w = (lesson[f"{name}_tiny"] for name in "Xyw")
    lesson.says("= (-2, 8)$ and $g_b = 1.5$")
    assert y * svmkit.decision_function(X, w, -0.5) == approx([2.5, 0.5, -1, 0.5])
    lesson.prints("yours [-2. 8. 1.5], finite differences [-2. 8. 1.5]", "six: [-2. 8. 1.5]")
    lesson.says("No batch gives")
    assert [-2, 8, 1.5] not in lesson["estimates"]


def test_one_step_halves_the_risk(lesson):
    X, y, w = (lesson[f"{name}_tiny"] for name in "Xyw")
    lesson.says("$w = (1.1, 0.1)$ and $b = -0.575$", "the risk fell by more than half")
    after = np.append(w, -0.5) - 0.05 * np.append(*svmkit.risk_subgradient(X, y, w, -0.5, 6))
    assert after == approx([1.1, 0.1, -0.575])
    assert svmkit.risk(X, y, after[:2], after[2], 6) < svmkit.risk(X, y, w, -0.5, 6) / 2


def test_finite_differences_average_the_two_sides_of_a_kink(lesson):
    X, y, w = (lesson[f"{name}_tiny"] for name in "Xyw")
    lesson.says("1.5 on one side and 3 on the other", "their average, 2.25")
    assert [svmkit.risk_subgradient(X, y, w, b, 6)[1] for b in (-1e-6, 1e-6)] == [1.5, 3]
    lesson.prints("finite differences [-1.25 8. 2.25]")


def test_a_fixed_step_keeps_bouncing(lesson):
    lesson.says("the fourth step already *raises* the risk, from 0.531 to 1.107", "$R(1) = 0.5$")
    assert lesson["risks"][2:4] == approx([0.531, 1.107], abs=5e-4)
    assert 0.5 <= min(lesson["risks"][-20:]) < 0.55 and max(lesson["risks"][-20:]) > 1


def test_only_steps_that_shrink_slowly_settle_at_the_minimum(lesson):
    lesson.says("come to rest in the wrong place", "Only $1/t$ settles at the minimum, $w = 1$")
    # The first step of size 1 lands on 3, and the product of (1 − 1/t²) from t = 2 on is ½.
    lesson.prints("w from 0.75 to 1.50", "w from 1.50 to 1.50", "w from 1.00 to 1.00")


def test_pegasos_by_hand(lesson):
    lesson.says("= (0.75, -0.375)$")
    assert svmkit.pegasos_step([[2, 2], [0, 3]], [1, -1], [1, 0.5], 0.5, 4) == approx(
        [0.75, -0.375]
    )
    lesson.says("more than twice as many Adélies")
    assert np.mean(lesson["y_birds"] == -1) > 2 / 3


def test_only_the_gentle_start_gets_within_five_percent(lesson):
    lesson.says("Only $1/(t + C_0)$ gets within 5% of the minimum and stays there")
    rules = (lambda t: 1 / t, lambda t: 0.01, lambda t: 1 / (t + 1000))
    late = [figures._excess(figures._walk(rule, 1000, 100, 20)[550::11], 1000) for rule in rules]
    assert [(excess < 0.05).mean() for excess in late] == [0, 0, 1]


def test_the_average_beats_most_of_its_iterates(lesson):
    lesson.says("closer to the minimum than most of the iterates")
    path = figures._walk(lambda t: 1 / (t + 30), 30, 4, 1)
    last_half = path[len(path) // 2 :]
    average = figures._excess(last_half.mean(axis=0, keepdims=True), 30)
    assert np.mean(figures._excess(last_half, 30) > average) > 0.7


def test_breast_cancer(lesson):
    lesson.says("569 tissue samples", "the other 169", "within 1%", "more than 95%", "hundreds of")
    assert lesson["X_all"].shape == (569, 30)
    rows = re.findall(r"your risk (\S+), minimum (\S+), (\d+) of 169", lesson.printed)
    (yours, lowest, right), (raw, raw_lowest, _) = np.array(rows, dtype=float)
    assert lowest <= yours < 1.01 * lowest and right / 169 > 0.95
    assert raw > 200 * raw_lowest
    lesson.says("run into the thousands, while others stay below 0.1")
    largest = lesson["X_all"].max(axis=0)
    assert largest.max() > 2000 and largest.min() < 0.1
