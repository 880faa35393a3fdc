"""Whether a plane separates the points, settled by a linear program."""

import numpy as np
from scipy.optimize import linprog


def separable(X, y):
    signed = y[:, None] * np.column_stack([X, np.ones(len(y))])
    return linprog(
        np.zeros(signed.shape[1]), -signed, -np.ones(len(y)), bounds=(None, None)
    ).success
