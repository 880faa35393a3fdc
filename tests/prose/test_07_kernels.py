"""The numbers and claims of lesson 07."""

from math import comb, factorial

import numpy as np
import pytest
from pytest import approx

import svmkit
from svmkit import datasets


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("07_kernels", as_lists=True)


def test_the_counts_of_features_and_bytes(lesson):
    lesson.says(f"{comb(64 + 2, 2):,} products", f"{comb(64 + 5, 5):,} of up to five")
    megabytes = [8 * N**2 / 1e6 for N in (1_000, 10_000, 100_000, 1_000_000)]
    assert megabytes == [8, 800, 80e3, 8e6]
    lesson.says("| 8 MB | 800 MB | 80 GB | 8 TB |")


def test_the_examples_by_hand(lesson):
    x, z = np.array([[1, 2]]), np.array([[3, 1]])
    terms = np.multiply(lesson["quadratic_features"](x), lesson["quadratic_features"](z))[0]
    lesson.says(
        " + ".join(f"{term:.0f}" for term in terms) + f" = {terms.sum():.0f}",
        f"\\approx {svmkit.gaussian_kernel(x, z, 2).item():.3f}",
        f"0.1 = {svmkit.kernel_scores([[0.5, 0.2, 0.9]], [2, 2, 0], [1, -1, 1], 0.1).item():.1f}$",
    )


def test_xor_has_its_closed_form(lesson):
    lesson.prints("short way agree: True", "α = [0.125 0.125 0.125 0.125]")
    corners, signs = lesson["corners"], lesson["signs"]
    assert svmkit.polynomial_kernel(corners, corners, 2) == approx(1 + 8 * np.eye(4))
    new = np.random.default_rng(0).normal(size=(5, 2))
    scores = svmkit.kernel_scores(svmkit.polynomial_kernel(new, corners, 2), [1 / 8] * 4, signs, 0)
    assert scores == approx(-new.prod(axis=1))


def test_the_gaussian_kernel_has_the_stated_features():
    x = np.array([[-1.0], [0.3], [2.0]])
    features = np.hstack([np.exp(-(x**2) / 2) * x**p / factorial(p) ** 0.5 for p in range(30)])
    assert features @ features.T == approx(svmkit.gaussian_kernel(x, x, 1))


def test_eigenvalues_and_the_features_made_from_them(lesson):
    v = np.array([1, -1])
    lesson.says("its eigenvalues are 3 and −1", "failed at $v = (1, -1)$")
    lesson.says(f"- 2K(x, z) = {v @ [[1, 2], [2, 1]] @ v}$")
    lesson.prints("[[1, 2], [2, 1]]: [-1. 3.]", "their dot products are the kernel: True")


@pytest.mark.parametrize(
    ("degree", "points", "valid"),
    [(0.5, 4, False), (1.5, 4, False), (2.5, 4, True), (2.5, 5, False), (3, 5, True)],
)
def test_fractional_degrees(lesson, degree, points, valid):
    lesson.says("Degrees 0.5 and 1.5 both fail", "Degree 2.5 passes", "add $x = 4$")
    x = np.arange(float(points))[:, None]
    assert svmkit.is_valid_gram(lesson["polynomial_kernel"](x, x, degree)) is valid


@pytest.mark.parametrize("data", [datasets.rings, datasets.xor])
def test_the_gaussian_kernel_separates_what_a_line_could_not(lesson, data):
    X, y = data()
    score, _ = lesson["fit"](X, y, lambda A, B: svmkit.gaussian_kernel(A, B, 1), C=10)
    assert (y * score(X)).min() > 0
    assert svmkit.SVC(kernel="linear", C=10).fit(X, y).score(X, y) < 0.75


def test_the_three_widths_on_digits(lesson):
    rows = [line.replace("%", "").split()[-3:] for line in lesson.printed.splitlines()[-4:]]
    linear, narrow, good, wide = np.array(rows, dtype=float)  # training %, test %, vectors
    lesson.says("about a quarter as many test mistakes")
    assert good[1] / linear[1] == approx(0.25, abs=0.05)
    assert narrow == approx([0, 50, 300], abs=3) and narrow[0] == 0
    assert wide[:2].min() > 40
