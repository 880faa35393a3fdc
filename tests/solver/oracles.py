"""Independent answers: Clarabel's optimum, and the duality gap from its definition."""

import clarabel
import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist


def gaussian(A, B, gamma):
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


def dual_value(alpha, y, K):
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


def clarabel_optimum(K, y, C):
    N = len(y)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
    result = clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(np.outer(y, y) * K)),
        -np.ones(N),
        sparse.csc_matrix(np.vstack([y, -np.eye(N), np.eye(N)])),
        np.concatenate([np.zeros(1 + N), np.broadcast_to(C, N)]),
        [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(2 * N)],
        settings,
    ).solve()
    assert str(result.status) in ("Solved", "AlmostSolved")
    return -result.obj_val


def objectives(model, X, y, C, kernel=None):
    """The primal and dual of a two-class model, in extended precision, once α proves feasible."""
    y, C = np.where(y == model.classes_[1], 1, -1), np.broadcast_to(C, len(y))
    beta, support = model.dual_coef_[0].astype(np.longdouble), model.support_
    assert (beta * y[support] > 0).all()
    assert (abs(beta) <= C[support]).all()
    assert abs(beta.sum()) <= 1e-13 * abs(beta).sum()
    if kernel is None:
        w, dual_w = model.coef_[0].astype(np.longdouble), beta @ (X[support] - X.mean(axis=0))
        scores, primal_norm, dual_norm = X @ w, w @ w, dual_w @ dual_w
    else:
        scores = np.concatenate(
            [kernel(part, X[support]) @ beta for part in np.array_split(X, 1 + len(X) // 500)]
        )
        primal_norm = dual_norm = beta @ scores[support]
    hinge = np.maximum(0, 1 - y * (scores + model.intercept_[0]))
    loss = C[hinge > 0] @ hinge[hinge > 0]
    return float(primal_norm / 2 + loss), float(abs(beta).sum() - dual_norm / 2)


def assert_certified(model, X, y, C, kernel=None):
    """The model converged, and the gap that it reports is no less than the true one."""
    primal, dual = objectives(model, X, y, C, kernel)
    assert model.converged_
    assert (primal - dual) / primal <= model.gap_ + 1e-12
    assert model.gap_ <= model.tol
