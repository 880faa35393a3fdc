"""Pairs of classes solved together get the answer, and the proof, of pairs solved alone."""

import tracemalloc
from functools import partial
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning

from svmkit import SVC
from svmkit.solvers import Solution
from svmkit.solvers.kernels import Gaussian
from svmkit.solvers.lockstep import solve_together
from tests.solver.oracles import assert_certified, gaussian

UNEQUAL = (130, 1, 60, 25, 140, 8)


def clouds(counts=UNEQUAL, d=6):
    rng = np.random.default_rng(0)
    y = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    X = rng.normal(size=(len(y), d)) + 1.5 * rng.normal(size=(len(counts), d))[y]
    return X, y, rng.uniform(0.2, 3, len(y))


def assert_each_pair_certified(model, X, y, C, kernel):
    C, support = np.broadcast_to(C, len(y)), model.support_
    for (first, second), b in zip(combinations(model.classes_, 2), model.intercept_, strict=True):
        beta = np.zeros(len(y))
        for own, row in (first, second - 1), (second, first):
            beta[support[y[support] == own]] = model.dual_coef_[row, y[support] == own]
        rows = np.isin(y, (first, second))
        pair = SimpleNamespace(**vars(model))
        pair.classes_, pair.intercept_ = (second, first), [b]
        pair.support_ = np.flatnonzero(beta[rows])
        pair.dual_coef_ = [beta[rows][pair.support_]]
        assert_certified(pair, X[rows], y[rows], C[rows], kernel)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"C": 100},
        {"class_weight": "balanced"},
        {"kernel": "poly", "coef0": 1},
        {"tol": 1e-9},
        {"cache_size": 1},
    ],
)
def test_weighted_unequal_classes_match_scikit_learn(settings):
    X, y, weights = clouds()
    shared = {"gamma": 0.1, "decision_function_shape": "ovo"} | settings
    ours, theirs = SVC(**shared), svm.SVC(**shared | {"tol": 1e-9})
    if "class_weight" in settings:  # versions of scikit-learn differ on balancing with weights
        weights = None
    ours.fit(X, y, weights), theirs.fit(X, y, weights)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=3e-3)
    assert len(np.setxor1d(ours.support_, theirs.support_)) <= 1


@pytest.mark.parametrize("d", [2, 6])
@pytest.mark.parametrize(("C", "gamma"), [(1e-9, 0.1), (0.1, 0.1), (1e4, 0.1), (1, 1e6)])
def test_the_reported_gap_bounds_every_pair_s(d, C, gamma):
    X, y, weights = clouds(d=d)
    X[:20] = X[20:40]  # copies, most of them with clashing labels
    model = SVC(C, gamma=gamma).fit(X, y, weights)
    assert_each_pair_certified(model, X, y, C * weights, partial(gaussian, gamma=gamma))


def test_bounds_are_met_exactly():
    X, y, _ = clouds()
    alpha = abs(SVC(0.1).fit(X, y).dual_coef_)
    assert ((alpha == 0) | (alpha == 0.1) | ((alpha > 1e-9) & (alpha < 0.1 - 1e-9))).all()


def test_easy_pairs_need_no_second_solver_and_large_ones_are_left_to_it():
    X, y, weights = clouds((*UNEQUAL, 700))
    found = solve_together(lambda rows: Gaussian(X[rows], X[rows], 0.1), y, weights, 1e-4, 200e6)
    assert set(found) == set(combinations(range(6), 2))
    assert all(isinstance(each, Solution) for each in found.values())


def test_memory_stays_under_cache_size():
    X, y, _ = clouds([100] * 14)  # K would take 8 MB, even in float32
    model = SVC(gamma=0.1, cache_size=4)
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4e6
    assert_each_pair_certified(model, X, y, 1, partial(gaussian, gamma=0.1))


def test_max_iter_holds_for_every_pair():
    X, y, _ = clouds()
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        assert SVC(max_iter=2).fit(X, y).n_iter_.max() == 2
