"""The general diagnoses, with each exercise's own mistakes out of the way."""

from dataclasses import replace

import pytest

from autograder import evaluate
from autograder.exercises import catalogue

SCORES = "def decision_function(X, w, b):\n    "
HINGE = "def hinge_loss(X, y, w, b):\n    "
PLANE = "def weights_from_plane(n, c, mu_star):\n    "


@pytest.fixture(autouse=True)
def no_declared_mistakes(monkeypatch):
    for name, exercise in catalogue().items():
        monkeypatch.setitem(catalogue(), name, replace(exercise, mistakes=(), seconds=1))


@pytest.mark.parametrize(
    ("source", "mistake", "advice"),
    [
        (SCORES + "print(X @ w + b)", "returns none", "prints"),
        (SCORES + "X @ w + b", "returns none", "Hand the result back"),
        (SCORES + "if len(X) > 3: return X @ w + b", "returns none", "On this example"),
        (SCORES + "if len(X) > 3: return X[99]", "returns none", "On this example"),
        (SCORES + "return (X @ w + b)[:, None]", "wrong shape", "length 1"),
        (SCORES + "return -(X @ w + b)", "flipped sign", "wrong sign"),
        (SCORES + "return 2.5 * (X @ w + b)", "constant factor", "2.5 times"),
        (SCORES + "return X @ w + b - 3", "constant offset", "3 too low"),
        (SCORES + "return (X @ w + b) * np.nan", "NaN or overflow", "finite"),
        (SCORES + "X *= 2; return X @ w / 2 + b", "changes argument", "`X`"),
        (SCORES + "X /= 2; return X @ w * 2 + b", "changes argument", "`/=`"),
        ("def perceptron(X, y, epochs):\n    w, k = np.zeros(X.shape[1]), 0\n    for p in [*y[:, None] * X] * epochs:\n        if p @ w <= 0: w = w + p; k += 2 if k % 3 else 1\n    return w, k", "one part wrong", "second value"),
        (SCORES + "return X[:, 0] * w[0] + X[:, 1] * w[1] + b", "only two features", "two"),
        (SCORES + "return X[: X.shape[1]] @ w + b if len(X) == len(w) else X[0]", "only square", ""),
        (SCORES + "f = np.zeros_like(X[:, 0]); f[:] = X @ w + b; return f", "integer truncation", ""),
        (SCORES + "return X @ w + b + (X ^ 2)", "caret for power", "**"),
        (SCORES + "return X @ wieghts + b", "undefined name", "return X @ wieghts + b"),
        (SCORES + "while True: pass", "too slow", "never ends"),
        (SCORES + "while len(X) > 10: pass\n    return X @ w", "too slow", "smaller example below"),
        (SCORES + "return X[np.sort(X @ w)]", "float as index", "np.argsort"),
        ("def train_sgd(X, y, C0, epochs, M, rng):\n    return X[0], 1", None, "risk after each epoch"),
        (SCORES + "return X @ w + b + np.sin(w[0])", None, "expected"),
        (SCORES + "return (X @ w - b)[:, None]", "wrong shape + wrong sign", "length 1"),
        (PLANE + "return n * mu_star", "wrong shape + wrong operation", "not 2 values"),
        (HINGE + "return np.maximum(0, 1 + y * (X @ w) * -1 - y * b) ** 2", "squared", "square of"),
        (HINGE + "return np.maximum(0, 2 - y * (X @ w + b))", "wrong constant", "each constant"),
        (HINGE + "return np.minimum(0, 1 - y * (X @ w + b))", "smallest and largest mixed up", "wrong end"),
        (HINGE + "return [np.max(0, 1 - z) for z in y * (X @ w + b)]", "np.max for np.maximum", "an axis"),
        (SCORES + "return X @ w + b**2", "square or root", "a root too many"),
        (SCORES + "return X @ abs(w) + b", "absolute value", "a negative number"),
        (SCORES + "return (X @ w + b) / len(X)", "missing factor", "number of rows of `X`"),
        (SCORES + "return np.round(X @ w + b, 2)", "rounded", "as it is"),
        (SCORES + "f = X @ w + b; f[-1] = 0; return f", "last entry wrong", "range(n)"),
        (SCORES + "f = X @ w + b; f[-1] += X.shape == (3, 3); return f", None, "expected"),
        (SCORES + "return (X @ w).index(0)", "list method on an array", "np.argmin"),
        (SCORES + "return np.zeros(len(X), 1)", "wrong arguments in a call", "bracket"),
        ("def strip_width(w):\n    return 2", "always the same", "whatever it is given"),
        (SCORES + "for x in X: return x @ w + b", "returns too early", "inside the loop"),
        (SCORES + "w *= w; return X @ w + b", "changes argument", "altered values"),
        (SCORES + "return [x @ w for x in X] + b", "list as array", "np.array"),
        (SCORES + "return [x @ w + b for x in X].T", "list as array", "np.array"),
        (SCORES + "return list(X).length", "no such name", "spelling"),
        (SCORES + "return range(list(X))", "float as index", "`len`"),
        (SCORES + "return str(X @ w + b)", "wrong shape", "returns text, not"),
        (SCORES + "return list(X)(0)", "value called", "[ ]"),
        (PLANE + "return np.mean(n), c", "wrong shape", "first value that you return is a single"),
        ("def decision_function(X, w):\n    return X @ w", "wrong signature", "(X, w, b)"),
        ("def decision_function(w, X, b):\n    return X @ w + b", "wrong signature", "order"),
        ("b = 0\ndef decision_function(X, w, c):\n    return X @ w + b", "reads notebook variable", "`b`"),
        ("def decision_function(A, w, b):\n    return X @ w + b", "reads notebook variable", "`X`"),
        ("data = np.eye(2)\n" + SCORES + "return data @ w + b", "reads notebook variable", "`data`"),
        ("def predict(X, w, b):\n    return np.sign(X @ w + b)", "edge case", "exactly 0"),
        (HINGE + "return max(0, 1 - y * (X @ w + b))", "array as condition", "np.maximum"),
        (PLANE + "return c / mu_star, n / mu_star", "swapped return values", "order"),
        (PLANE + "return n / mu_star, -c / mu_star", "flipped sign", "second value"),
        ("def polynomial_kernel(A, B, degree):\n    return (1 + B @ A.T) ** degree", "transposed", ""),
    ],
)  # fmt: skip
def test_a_general_mistake_is_named(notebook, source, mistake, advice):
    name = source.partition("def ")[2].partition("(")[0]
    report = evaluate(name, notebook(source)[name])
    assert (report.passed, report.mistake) == (False, mistake)
    assert advice in str(report)


@pytest.mark.parametrize(
    ("body", "score"),
    [("np.sign(X @ w + b)", 0.75), ("np.ones(len(X))", 0), ("np.zeros(len(X))", 0)],
)
def test_only_a_right_main_case_earns_partial_credit(notebook, body, score):
    assert evaluate("predict", notebook(f"f = lambda X, w, b: {body}")["f"]).score == score


def test_a_report_escapes_what_the_code_produced(notebook):
    for body in ("raise ValueError('<script>')", "return '<script>'"):
        html = evaluate("decision_function", notebook(SCORES + body)["decision_function"]).html()
        assert "&lt;script&gt;" in html and "<script>" not in html


def test_a_fault_beside_an_argument_is_not_blamed_on_it(notebook):
    source = "def risk(X, y, w, b, C0):\n    losses = np.tanh(y * (X @ w + b))\n    return w @ w / 2 + C0 * losses.mean()"
    report = evaluate("risk", notebook(source)["risk"])
    assert "`C0`" not in report.advice and report.line == "losses = np.tanh(y * (X @ w + b))"
