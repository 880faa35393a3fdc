import pickle
import subprocess
import sys

import numpy as np
import pytest

import svmkit

X, y, w = [[1, 2], [3, 4], [5, 7]], [1, -1, 1], [1, -1]


@pytest.mark.parametrize(
    ("name", "arguments", "advice"),
    [
        ("hinge_loss", (X, [0, 1, 1], w, 0), r"2 \* y - 1"),
        ("hinge_loss", (X, [1, 2, 3], w, 0), "np.where"),
        ("hinge_loss", (X, [[1], [-1], [1]], w, 0), "np.ravel"),
        ("hinge_loss", (X, [1, -1], w, 0), r"N = 3, since X has shape \(3, 2\)"),
        ("predict", (X, [1, 2, 3], 0), "d = 2"),
        ("predict", ([[1, np.nan]], w, 0), "NaN.*missing values"),
        ("predict", ([["a", "b"]], w, 0), "only numbers"),
        ("predict", (X, w, [0, 1]), "single number"),
        ("margins", (X, y, [0, 0], 1), "nonzero w"),
        ("strip_width", ([0, 0],), "nonzero w"),
        ("canonical_form", (X, y, w, 0), "does not separate"),
        ("weights_from_plane", ([3, 4], 1, 1), "unit normal"),
        ("risk", (X, y, w, 0, 0), "C0 must be positive"),
        ("slack_objective", (X, y, w, 0, -1), "c must be positive"),
        ("gaussian_kernel", (X, X, -1), "sigma must be positive"),
        ("polynomial_kernel", (X, X, 1.5), "integer"),
        ("dual_objective", ([1, 1, 1], y, X), "N = 3"),
        ("smo_step", ([0, 0, 0], y, np.eye(3), 1, 0, 3), "below 3"),
        ("kfold", (3, 5, np.random.default_rng(0)), "between 2 and N = 3"),
        ("minibatches", (3, 2, 0), "default_rng"),
    ],
)
def test_bad_input_is_told_what_to_do(name, arguments, advice):
    with pytest.raises((ValueError, TypeError), match=advice):
        getattr(svmkit, name)(*arguments)


def test_a_reference_function_can_be_pickled():
    assert pickle.loads(pickle.dumps(svmkit.gaussian_kernel)) is svmkit.gaussian_kernel


def test_a_setup_cell_loads_no_heavy_library():
    script = (
        "import sys, svmkit; from autograder import check; from svmkit import datasets, explore;"
        "print({'sklearn', 'nbgrader', 'matplotlib', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
