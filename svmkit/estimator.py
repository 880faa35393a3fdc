"""`SVC`: scikit-learn's interface to the solvers."""

from itertools import combinations
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.utils.validation import validate_data

from svmkit.solvers import solve_dual


class SVC(ClassifierMixin, BaseEstimator):
    """A support vector classifier whose `tol` bounds the relative duality gap."""

    def __init__(
        self,
        C: float = 1.0,
        kernel: Any = "rbf",
        gamma: Any = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-4,
    ) -> None:
        self.C, self.kernel, self.gamma = C, kernel, gamma
        self.degree, self.coef0, self.tol = degree, coef0, tol

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=float)
        self.classes_, y = np.unique(y, return_inverse=True)
        self._gamma = 1 / (X.shape[1] * X.var()) if self.gamma == "scale" else self.gamma
        K = self._gram(X, X)
        pairs = list(combinations(range(len(self.classes_)), 2))
        weights, found = np.zeros((len(pairs), len(y))), []
        for row, (i, j) in zip(weights, pairs, strict=True):
            rows = np.flatnonzero((y == i) | (y == j))
            signs = np.where(y[rows] == j, 1, -1)
            found.append(solve_dual(K[np.ix_(rows, rows)], signs, self.C, self.tol))
            row[rows] = found[-1].alpha * signs
        self.support_ = np.flatnonzero(weights.any(axis=0))
        self.support_vectors_, self.dual_coef_ = X[self.support_], weights[:, self.support_]
        self.n_support_ = np.bincount(y[self.support_])
        self.intercept_ = np.array([each.b for each in found])
        self.gap_ = max(each.gap for each in found)
        self.converged_ = self.gap_ <= self.tol
        if self.kernel == "linear":
            self.coef_ = self.dual_coef_ @ self.support_vectors_
        return self

    def _gram(self, A: Any, B: Any) -> Any:
        if callable(self.kernel):
            return self.kernel(A, B)
        return pairwise_kernels(
            A,
            B,
            self.kernel,
            filter_params=True,
            gamma=self._gamma,
            degree=self.degree,
            coef0=self.coef0,
        )

    def decision_function(self, X: Any) -> Any:
        X = validate_data(self, X, dtype=float, reset=False)
        scores = self._gram(X, self.support_vectors_) @ self.dual_coef_.T + self.intercept_
        if len(self.classes_) == 2:
            return scores[:, 0]
        first, second = np.triu_indices(len(self.classes_), 1)
        return np.eye(len(self.classes_))[np.where(scores >= 0, second, first)].sum(axis=1)

    def predict(self, X: Any) -> Any:
        scores = self.decision_function(X)
        return self.classes_[(scores >= 0) * 1 if scores.ndim == 1 else scores.argmax(axis=1)]
