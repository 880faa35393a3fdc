"""Solvers for the library form of the SVM, each answer certified by its duality gap.

In reading order:

    problem       the dual, and the certificate
    newton        the method that solves it exactly
    models        the Newton step, from a Gram matrix or from features
    direct        `solve_dual` and `solve_linear`: problems that fit in memory whole
    working_set   `solve_kernel`: large kernel problems, a block of points at a time
    gradient      cheap first steps on such a block
    scores        every point's score, kept up in float32 and confirmed in float64
    kernels       Gram matrices, made a tile at a time
    pairs         more than two classes, in scikit-learn's layout
    advice        what to tell someone whose fit did not converge
"""

from svmkit.solvers.direct import solve_dual, solve_linear
from svmkit.solvers.problem import LinearSolution, Solution
from svmkit.solvers.working_set import solve_kernel

__all__ = ["LinearSolution", "Solution", "solve_dual", "solve_kernel", "solve_linear"]
