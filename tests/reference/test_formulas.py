"""The reference functions against scikit-learn, SciPy and numbers worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize_scalar
from sklearn import metrics, model_selection, neighbors, preprocessing, svm

import svmkit
from svmkit import datasets

seeds = pytest.mark.parametrize("seed", range(4))


def problem(seed):
    X, y = datasets.blobs(40, d=3, distance=2, seed=seed)
    rng = np.random.default_rng(seed)
    return X, y, rng.normal(size=3), rng.normal()


def libsvm(X, y, C):
    model = svm.SVC(kernel="linear", C=C, tol=1e-10).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return model.coef_[0], model.intercept_[0], alpha


def test_margins_on_a_three_four_five_triangle():
    X, y, w, b = [[3, 4], [0, 0], [-1, 2]], [1, -1, -1], [3, 4], -5
    assert svmkit.decision_function(X, w, b).tolist() == [20, -5, 0]
    assert svmkit.predict(X, w, b).tolist() == [1, -1, 1]
    assert svmkit.margins(X, y, w, b).tolist() == [4, 1, 0]
    assert svmkit.training_margin(X[:2], y[:2], w, b) == 1
    scaled_w, scaled_b = svmkit.canonical_form(X[:2], y[:2], w, b)
    assert_allclose([*scaled_w, scaled_b], [0.6, 0.8, -1])
    assert svmkit.strip_width(w) == 0.4


@seeds
def test_losses(seed):
    X, y, w, b = problem(seed)
    scores, length = X @ w + b, np.linalg.norm(w)
    assert_allclose(svmkit.hinge_loss(X, y, w, b).mean(), metrics.hinge_loss(y, scores))
    logistic = metrics.log_loss(y, 1 / (1 + np.exp(-scores)))
    assert_allclose(svmkit.logistic_loss(X, y, w, b).mean(), logistic)
    by_margin = svmkit.reference_margin_loss(svmkit.margins(X, y, w, b), 0.7)
    plane = svmkit.weights_from_plane(w / length, b / length, 0.7)
    assert_allclose(by_margin, svmkit.hinge_loss(X, y, *plane))


def test_logistic_loss_is_finite_at_huge_scores():
    assert svmkit.logistic_loss([[1000], [1000]], [1, -1], [1], 0).tolist() == [0, 1000]


@seeds
def test_the_four_forms_are_multiples_of_one_another(seed):
    X, y, w, b = problem(seed)
    C, lam, c = svmkit.equivalent_penalties(7, len(y))
    library = w @ w / 2 + C * len(y) * metrics.hinge_loss(y, X @ w + b)
    assert_allclose(svmkit.risk(X, y, w, b, 7), library)
    assert_allclose(svmkit.lambda_risk(X, y, w, b, lam), library / 7)
    assert_allclose(svmkit.slack_objective(X, y, w, b, c), 2 * library)


@seeds
def test_gradients_match_finite_differences(seed):
    X, y, w, b = problem(seed)

    def slope(objective):
        return approx_fprime(np.append(w, b), lambda point: objective(point[:-1], point[-1]))

    hinge = slope(lambda w, b: svmkit.risk(X, y, w, b, 5))
    assert_allclose(np.append(*svmkit.risk_subgradient(X, y, w, b, 5)), hinge, atol=1e-5)
    logistic = slope(lambda w, b: w @ w / 2 + 5 * svmkit.logistic_loss(X, y, w, b).mean())
    assert_allclose(np.append(*svmkit.logistic_gradient(X, y, w, b, 5)), logistic, atol=1e-5)
    pegasos = slope(lambda w, b: svmkit.lambda_risk(X, y, w, 0, 0.3))[:-1]
    assert_allclose(svmkit.pegasos_step(X, y, w, 0.3, 4), w - pegasos / 1.2, atol=1e-5)


@pytest.mark.parametrize("C0", [0.5, 30])
def test_sgd_nears_the_optimum_of_libsvm(C0):
    X, y = datasets.blobs(150, distance=2)
    w, b, _ = libsvm(X, y, C0 / len(y))
    found = svmkit.train_sgd(X, y, C0, 200, 20, np.random.default_rng(0))
    assert svmkit.risk(X, y, *found, C0) < 1.01 * svmkit.risk(X, y, w, b, C0)


@seeds
@pytest.mark.parametrize("C", [0.001, 2])  # at 0.001 every α is at a bound
def test_the_dual_agrees_with_libsvm(seed, C):
    X, y, *_ = problem(seed)
    w, b, alpha = libsvm(X, y, C)
    K, optimum = X @ X.T, svmkit.risk(X, y, w, b, C * len(y))
    assert_allclose(svmkit.weights_from_dual(alpha, X, y), w)
    assert_allclose(svmkit.dual_objective(alpha, y, K), optimum, rtol=1e-5)
    assert_allclose(svmkit.bias_from_dual(alpha, y, K, C), b, atol=1e-4)
    assert_allclose(svmkit.kernel_scores(K[:5], alpha, y, b), X[:5] @ w + b)
    gap = svmkit.risk(X, y, w, b + 3, C * len(y)) - optimum
    assert_allclose(svmkit.duality_gap(alpha, y, K, b + 3, C), gap, rtol=1e-4)
    trained = svmkit.train_dual(K, y, C)
    assert abs(trained @ y) < 1e-9
    assert_allclose(svmkit.dual_objective(trained, y, K), optimum, rtol=1e-3)


@seeds
def test_an_smo_step_is_the_best_point_on_its_line(seed):
    X, y, *_ = problem(seed)
    K, alpha = X @ X.T, np.full(len(y), 0.5)
    i, j = svmkit.select_pair(alpha, y, K, 1)
    line = y * (np.eye(len(y))[i] - np.eye(len(y))[j])
    best = minimize_scalar(
        lambda t: -svmkit.dual_objective(alpha + t * line, y, K),
        bounds=(-0.5, 0.5),
        options={"xatol": 1e-9},
    )
    assert_allclose(svmkit.smo_step(alpha, y, K, 1, i, j), alpha + best.x * line, atol=1e-6)
    uphill = approx_fprime(alpha, svmkit.dual_objective, 1e-7, y, K)
    assert (i, j) == ((y * uphill).argmax(), (y * uphill).argmin())
    stepped = svmkit.projected_ascent_step(alpha, y, K, 1, 0.02)
    assert_allclose(stepped, np.clip(alpha + 0.02 * uphill, 0, 1), atol=1e-5)


def test_smo_sends_clashing_duplicates_to_the_bound():
    assert svmkit.smo_step([0, 0], [1, -1], [[4, 4], [4, 4]], 3, 0, 1).tolist() == [3, 3]


@seeds
def test_kernels(seed):
    A, B = np.split(problem(seed)[0], [7])
    cubic = metrics.pairwise.polynomial_kernel(A, B, 3, gamma=1)
    assert_allclose(svmkit.polynomial_kernel(A, B, 3), cubic)
    gaussian = metrics.pairwise.rbf_kernel(A, B, gamma=1 / 8)
    assert_allclose(svmkit.gaussian_kernel(A + 1e7, B + 1e7, 2), gaussian, rtol=1e-6)
    lifted = svmkit.quadratic_features(A) @ svmkit.quadratic_features(B).T
    assert_allclose(lifted, (1 + A @ B.T) ** 2)
    assert svmkit.is_valid_gram(1e9 * B @ B.T)
    assert not svmkit.is_valid_gram([[1, 2], [2, 1]])
    assert not svmkit.is_valid_gram([[2, 1], [0, 2]])


@seeds
def test_model_selection(seed):
    X, y, *_ = problem(seed)
    X[:, 1] = 3
    scaler = preprocessing.StandardScaler().fit(X[:30])
    assert_allclose(np.vstack(svmkit.standardize(X[:30], X[30:])), scaler.transform(X))
    folds = svmkit.kfold(40, 6, np.random.default_rng(seed))
    assert sorted(np.concatenate([held_out for _, held_out in folds])) == list(range(40))
    assert all(sorted([*train, *held_out]) == list(range(40)) for train, held_out in folds)
    error = svmkit.cross_val_error(X, y, folds, lambda *split: svmkit.knn_predict(*split, 3))
    accuracy = model_selection.cross_val_score(neighbors.KNeighborsClassifier(3), X, y, cv=folds)
    assert_allclose(error, 1 - accuracy.mean())


def test_minibatches_partition_the_rows():
    batches = svmkit.minibatches(10, 4, np.random.default_rng(0))
    assert [len(batch) for batch in batches] == [4, 4, 2]
    assert sorted(np.concatenate(batches)) == list(range(10)) != list(np.concatenate(batches))
