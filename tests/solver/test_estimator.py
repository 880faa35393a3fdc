"""`SVC` behaves as scikit-learn's does."""

import pickle
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.estimator_checks import check_estimator

import svmkit
from svmkit import SVC, datasets
from tests.solver.oracles import gaussian

X, y = datasets.moons(60)


def classes(k):
    rng = np.random.default_rng(k)
    labels = rng.integers(k, size=90)
    return rng.normal(size=(90, 4)) + np.eye(4)[labels], np.array(list("dcba"))[labels]


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly", "precomputed"])
def test_check_estimator_with_nothing_excused(kernel):
    with warnings.catch_warnings(action="ignore"):  # some of its data defeats a polynomial kernel
        results = check_estimator(SVC(kernel=kernel), on_fail=None)
    assert len(results) > 50
    assert [each["check_name"] for each in results if each["status"] == "failed"] == []


@pytest.mark.parametrize("k", [2, 3, 4])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"kernel": "linear", "decision_function_shape": "ovo"},
        {"kernel": "poly", "coef0": 1, "gamma": "auto", "break_ties": True},
        {"class_weight": "balanced", "C": 3},
        {"class_weight": {"d": 5}, "gamma": 0.5},
    ],
)
def test_attributes_and_scores_match_scikit_learn(k, settings):
    X, y = classes(k)
    new = np.random.default_rng(0).normal(size=(300, 4))
    ours, theirs = SVC(**settings).fit(X, y), svm.SVC(**settings, tol=1e-9).fit(X, y)
    for name in "classes_", "support_", "support_vectors_", "n_support_", "class_weight_":
        np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name), strict=True)
    linear = settings.get("kernel") == "linear"
    assert hasattr(ours, "coef_") == linear
    for name in ["dual_coef_", "intercept_"] + ["coef_"] * linear:
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-3)
    assert (ours.n_iter_.shape, ours.shape_fit_) == (theirs.n_iter_.shape, theirs.shape_fit_)
    assert ours.decision_function(new) == pytest.approx(theirs.decision_function(new), abs=1e-3)
    assert np.array_equal(ours.predict(new), theirs.predict(new))


def test_it_takes_every_parameter_of_scikit_learn():
    assert SVC(**svm.SVC().get_params() | {"tol": 1e-4}).fit(X, y).converged_


def test_ten_digits():
    X, y = datasets.digits()
    ours, theirs = SVC().fit(X[::2], y[::2]), svm.SVC().fit(X[::2], y[::2])
    assert (ours.predict(X) != theirs.predict(X)).sum() <= 1


def test_pipeline_search_calibration_and_pickle():
    X, y = datasets.breast_cancer()
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [1e-3, 1]}, cv=3)
    copy = pickle.loads(pickle.dumps(search.fit(X, y)))
    assert search.best_params_ == {"svc__C": 1}
    assert np.array_equal(copy.decision_function(X), search.decision_function(X))
    chances = CalibratedClassifierCV(SVC(), cv=2).fit(scale(X), y).predict_proba(scale(X))
    assert ((chances[:, 1] > 0.5) == (y > 0)).mean() > 0.97


@pytest.mark.parametrize("names", [(False, True), ("ant", "été"), (3.0, 7.0), (0, 1)])
def test_any_labels(names):
    labels = np.where(y > 0, names[1], names[0])
    expected = np.where(SVC().fit(X, y).predict(X) > 0, names[1], names[0])
    assert np.array_equal(SVC().fit(X.tolist(), labels.tolist()).predict(X), expected)


@pytest.mark.parametrize("convert", [pd.DataFrame, sparse.csr_array, sparse.coo_matrix])
def test_tables_and_sparse_matrices(convert):
    scores = SVC().fit(convert(X), y).decision_function(convert(X))
    assert scores == pytest.approx(SVC().fit(X, y).decision_function(X))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_weights_act_as_copies_and_zero_removes_a_class(kernel):
    X, y = classes(4)
    copies = np.random.default_rng(0).integers(3, size=len(y)) * (y != "b")
    weighted = SVC(kernel=kernel).fit(X, y, sample_weight=copies)
    repeated = SVC(kernel=kernel).fit(X.repeat(copies, axis=0), y.repeat(copies))
    assert weighted.classes_.tolist() == ["a", "c", "d"]
    assert copies[weighted.support_].all()
    assert weighted.decision_function(X) == pytest.approx(repeated.decision_function(X), abs=1e-7)


@pytest.mark.parametrize("N", [60, 500])
def test_own_kernels_match_the_built_in_one(N):
    X, y = datasets.blobs(N, distance=3)
    y[:20], new = 0, datasets.blobs(30, seed=1)[0]
    expected = SVC(gamma=0.5, tol=1e-8).fit(X, y).decision_function(new)
    function = SVC(kernel=partial(svmkit.gaussian_kernel, sigma=1), tol=1e-8).fit(X, y)
    matrix = SVC(kernel="precomputed", tol=1e-8).fit(gaussian(X, X, 0.5), y)
    assert function.decision_function(new) == pytest.approx(expected, abs=1e-4)
    assert matrix.decision_function(gaussian(new, X, 0.5)) == pytest.approx(expected, abs=1e-4)
    assert cross_val_score(matrix, gaussian(X, X, 0.5), y, cv=2) == pytest.approx(
        cross_val_score(function, X, y, cv=2)
    )


def test_a_kernel_on_words():
    def shared_letters(A, B):
        return [[len(set(a) & set(b)) for b in B] for a in A]

    model = SVC(kernel=shared_letters).fit(["aa", "ab", "xy", "yz"], [0, 0, 1, 1])
    assert model.predict(["ba", "zy"]).tolist() == [0, 1]


def test_parameters_set_after_a_fit_wait_for_the_next():
    model = SVC(kernel="poly").fit(X, y)
    before = model.decision_function(X)
    assert np.array_equal(model.set_params(kernel="rbf", degree=2).decision_function(X), before)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"C": 0}, "C=0.*positive"),
        ({"C": np.nan}, "positive"),
        ({"kernel": "sigmoid"}, "does not support kernel='sigmoid'"),
        ({"kernel": "gaussian"}, "'rbf' .the Gaussian"),
        ({"gamma": -1}, "not negative"),
        ({"degree": 2.5}, "integer"),
        ({"tol": 0}, "relative gap"),
        ({"probability": True}, "CalibratedClassifierCV"),
        ({"class_weight": {1: -2}}, "Negative values in class_weight"),
        ({"class_weight": {1: 0}}, "only 1 class with a positive weight"),
        ({"break_ties": True, "decision_function_shape": "ovo"}, "break_ties must be False"),
        ({"kernel": "precomputed"}, "square"),
        ({"kernel": lambda A, B: (A * B).sum(axis=1)}, r"shape \(60,\).*shape \(60, 60\)"),
        ({"kernel": lambda A, B: A @ B.T * np.nan}, "NaN"),
        ({"kernel": lambda A, B: A @ (B + 1).T}, "not symmetric"),
    ],
)
def test_what_is_not_supported_is_explained(settings, message):
    with pytest.raises(ValueError, match=message):
        SVC(**settings).fit(X, y)


def test_bad_data_is_explained():
    with pytest.raises(ValueError, match="at least two classes"):
        SVC().fit(X, abs(y))
    with pytest.raises(ValueError, match="Negative values in sample_weight"):
        SVC().fit(X, y, sample_weight=y)
    with pytest.raises(ValueError, match="TruncatedSVD"):
        SVC().fit(sparse.eye_array(len(y), 10**7), y)
