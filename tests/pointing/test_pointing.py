"""The line that a failed check points at."""

import gc
import random
import tracemalloc
from contextlib import suppress
from unittest import mock

import numpy as np
import pytest

import svmkit
from autograder import Exercise, evaluate
from autograder.checking.calls import MALFORMED, UNKNOWN
from autograder.checking.distance import judge_of
from autograder.checking.evidence import MAY_BE, WEIGHTS, Suspect, verdict
from autograder.checking.examiner import Examiner
from autograder.checking.local import LocalCaller
from autograder.checking.moves import WRAPS
from autograder.checking.resemblance import Resemblance
from autograder.checking.rewriting import changes
from autograder.checking.tracing import Trace
from autograder.checking.trials import aspects, run
from autograder.declare.source import NoSource, definitions
from autograder.exercises import catalogue
from tests.checking.conftest import notebook  # noqa: F401
from tests.pointing.answers import Answer, read

AMPLE = 20  # seconds, so that a slow machine finds the same
SCORES = "def decision_function(X, w, b):\n"


@pytest.mark.parametrize(
    ("name", "text", "marked", "finding"),
    [
        (
            "risk",
            "def risk(X, y, w, b, C0):\n    losses = np.maximum(0, 1 - y * (X @ w + b))\n"
            "    größe = 0.5 * w @ w; loss = losses.sum()  # ←\n    return größe + C0 * loss",
            "losses.sum()",
            "makes every case pass",
        ),
        (
            "decision_function",
            "def score(x, w):\n    total = 0\n    for j in range(1, len(w)):  # ←\n"
            f"        total += x[j] * w[j]\n    return total\n{SCORES}"
            "    return [score(x, w) + b for x in X]",
            "range(1, len(w))",
            "makes every case pass",
        ),
        (
            "decision_function",
            f"{SCORES}    match X.ndim:\n        case 2:\n            return X @ w - b  # ←",
            "X @ w - b",
            "makes every case pass",
        ),
        (
            "strip_width",
            "def strip_width(w):\n    length = w @ w  # ←\n    return 2 / length",
            "w @ w",
            "makes every case pass",
        ),
        (
            "hinge_loss",
            "def hinge_loss(X, y, w, b):\n    f = predict(X, w, b)  # ←\n"
            "    return np.maximum(0, 1 - y * f)",
            "predict(X, w, b)",
            "Up to here your values match",
        ),
        (
            "decision_function",
            f"{SCORES}    rows = np.squeeze(X)  # ←\n    return rows @ w + b",
            "np.squeeze(X)",
            "makes every case pass",
        ),
        (
            "search",
            "def search(x, seq):\n    i = 0\n    while i < len(seq) and seq[i] < x:\n"
            "        i *= 1  # ←\n    return i",
            "i *= 1",
            "makes every case pass",
        ),
        (
            "top_k",
            "def top_k(lst, k):\n    sorted(lst, reverse=True)  # ←\n    return lst[:k]",
            "sorted(lst, reverse=True)",
            "makes every case pass",
        ),
        (
            "top_k",
            "def top_k(lst, k):\n    out = []\n    while len(out) < k:\n"
            "        out.append(min(lst))  # ←\n        lst.remove(out[-1])\n    return out",
            "min(lst)",
            "makes every output right",
        ),
    ],
)
def test_the_smallest_suspect_is_marked(name, text, marked, finding, monkeypatch):
    answer = Answer(name, text)
    monkeypatch.setitem(vars(answer.exercises[name]), "seconds", 0.2)
    report = answer.checked(seconds=AMPLE)
    line, start, end = report.pointer.places[0]
    assert [report.line] == [*answer.faulty.values()] and line[start:end] == marked
    assert finding in str(report) and finding in report.html() and line in str(report)


SEVERAL = {
    "one after the other": (
        "risk",
        "def risk(X, y, w, b, C0):\n    f = X @ w - b  # ← f = X @ w + b\n"
        "    losses = np.maximum(0, 1 - y * f)\n"
        "    loss = np.sum(losses)  # ← loss = np.mean(losses)\n    return w @ w / 2 + C0 * loss",
    ),
    "three, in loops": (
        "risk",
        "def risk(X, y, w, b, C0):\n    penalty = loss = 0\n    for wj in w:\n"
        "        penalty += wj * 2 / 2  # ← penalty += wj ** 2 / 2\n    for x, s in zip(X, y):\n"
        "        loss += min(0, 1 - s * (x @ w + b))  # ← loss += max(0, 1 - s * (x @ w + b))\n"
        "    return penalty - C0 * loss / len(X)  # ← return penalty + C0 * loss / len(X)",
    ),
    "two, of which neither shows alone": (
        "kernel_scores",
        "def kernel_scores(K_new, alpha, y, b):\n    out = []\n    for row in K_new:\n"
        "        total = b\n        for n in range(1, len(y)):  # ← for n in range(len(y)):\n"
        "            total += alpha[n] * y[n] * row[n]\n"
        "        out.append(np.sign(total))  # ← out.append(total)\n    return out",
    ),
    "three in whole numbers, of which two leave a known mistake": (
        "spectrum_kernel",
        "def spectrum_kernel(A, B, k):\n    def pieces(s):\n"
        "        return [s[i:i + k] for i in range(len(s) - k)]"
        "  # ← return [s[i:i + k] for i in range(len(s) - k + 1)]\n"
        "    rows = [pieces(s) for s in A]\n"
        "    columns = [pieces(s) for s in A]  # ← columns = [pieces(s) for s in B]\n"
        "    count = lambda a, b: sum(u != v for u in a for v in b)"
        "  # ← count = lambda a, b: sum(u == v for u in a for v in b)\n"
        "    return np.array([[count(a, b) for b in columns] for a in rows])",
    ),
    "an instructor's, with no steps to compare": (
        "top_k",
        "def top_k(lst, k):\n    ordered = sorted(lst)  # ← ordered = sorted(lst)[::-1]\n"
        "    return ordered[:k + 1]  # ← return ordered[:k]",
    ),
}


@pytest.mark.parametrize(("name", "text"), SEVERAL.values(), ids=SEVERAL)
def test_with_several_faults_it_points_at_one_and_then_at_the_next(name, text):
    answer = Answer(name, text)
    while answer.faulty:
        answer = answer.mended(answer.checked(seconds=AMPLE).line)
    report = answer.checked()
    assert report.passed and report.line is None


def test_it_goes_with_the_named_mistake_and_shows_no_mended_code(notebook):  # noqa: F811
    function = notebook(f"{SCORES}    return X @ w - b  # <b>")["decision_function"]
    report = evaluate("decision_function", function)
    assert (report.mistake, report.line) == ("bias subtracted", "return X @ w - b  # <b>")
    assert "X @ w + b" not in str(report) and "<b>" not in report.html()


def test_no_step_is_called_right_without_a_reference_to_show_it():
    text = "def remove_extras(lst):\n    new = lst  # ←\n    return new"
    assert "Up to here" not in str(Answer("remove_extras", text).checked())


def test_an_instructor_s_exercise_is_not_compared_with_our_function_of_its_name(notebook):  # noqa: F811
    def cases(rng):
        yield from ({"w": rng.normal(size=3)} for _ in range(3))

    own = Exercise("residuals", points=1, reference=lambda w: w - w.mean(), cases=cases)
    namespace = notebook("def residuals(w):\n    return w + w.mean()")
    examiner = Examiner(catalogue().extended([own]), LocalCaller(namespace))
    with mock.patch("svmkit.residuals", len):  # which has no source to compare with
        report = examiner.pointed(examiner.assess("residuals"), AMPLE)
    assert report.line == "return w + w.mean()"


def test_an_edit_is_known_to_bring_in_what_the_reference_has(notebook):  # noqa: F811
    source = (
        "def tube_loss(X, t, w, b, epsilon):\n    return np.maximum(0, t - X @ w - b - epsilon)"
    )
    own = definitions(notebook(source)["tube_loss"], lambda _: False)
    likeness = Resemblance(own, svmkit.tube_loss)
    found = {each.slip.name: likeness.of(each) for each in changes(own[0].node, WRAPS, undo=True)}
    assert "brings a shared word" in found["absolute value"]
    assert "brings a shared word" not in found["square or root"]


@pytest.mark.parametrize(
    ("weight", "is_named", "finding"),
    [(-2, False, None), (0.5, False, MAY_BE), (0.5, True, None), (3, True, Suspect.finding)],
)
def test_a_guess_is_worded_as_one_and_left_out_beside_a_name(notebook, weight, is_named, finding):  # noqa: F811
    [part] = definitions(notebook(f"{SCORES}    return X")["decision_function"], lambda _: False)
    suspect = Suspect(part, part.node.body[0], {"finds values": weight / WEIGHTS["finds values"]})
    pointer = verdict([suspect], is_named)
    assert (pointer and pointer.finding) == finding


def test_two_lines_that_cure_alike_are_both_marked():
    text = "def margins(X, y, w, b):\n    f = X @ w\n    return y * f / np.linalg.norm(w)"
    report = Answer("margins", text).checked(AMPLE)
    lines = {"f = X @ w", "return y * f / np.linalg.norm(w)"}
    assert {place.line for place in report.pointer.places} == lines
    for shown in str(report), report.html():
        assert "or at" in shown and "A change in either makes every case pass." in shown


@pytest.mark.parametrize(
    ("function", "distance"),
    [
        (lambda X, y, w, b: y * (X @ w + b) / np.linalg.norm(w), 0),
        (lambda X, y, w, b: y * (X @ w + b), 1),
        (lambda X, y, w, b: y * (X @ w), 2),
        (lambda X, y, w, b: np.cos(X @ w + 0.3), UNKNOWN),
        (lambda X, y, w, b: np.ones((9, 9)), MALFORMED),
    ],
)
def test_the_judge_counts_the_known_mistakes_behind_some_outputs(function, distance):
    drawn = aspects(catalogue()["margins"], 0)
    outcomes = [(n, run(function, trial.case)) for n, trial in enumerate(drawn[0].trials)]
    assert judge_of(drawn, False, AMPLE)(outcomes) == distance


def test_the_search_hides_no_error_of_its_own(monkeypatch):
    monkeypatch.setattr("autograder.checking.local.suppress", lambda _: suppress(NoSource))
    for answer in [*read("several_a")[::5], *read("beginners_a")[::8]]:
        assert not answer.checked(0.3).passed


def test_an_unread_argument_is_named(notebook):  # noqa: F811
    function = notebook(f"{SCORES}    return np.sin(X @ w)")["decision_function"]
    assert "never reads `b`" in str(evaluate("decision_function", function))


def test_a_function_without_source_gets_no_line():
    report = evaluate("decision_function", eval("lambda X, w, b: X @ w - b"))
    assert (report.mistake, report.line) == ("bias subtracted", None)


@pytest.mark.parametrize(
    "act",
    [
        "open(FILE, 'w')",
        "np.savetxt(FILE, w)",
        "w.tofile(FILE)",
        "import os; os.mkdir(FILE)",
        "pathlib.Path(FILE).touch()",
        "write(FILE)",
        "seen.append(1); state['calls'] += 1; table[0] = 9",
        "global count; count += 1",
        "np.random.seed(1); random.seed(1)",
        "rng.random()",
        "np.pi = 3",
    ],
)
def test_no_copy_does_anything_but_compute(notebook, tmp_path, act):  # noqa: F811
    """The function never takes the branch. A copy with its test reversed does."""
    namespace = notebook(
        f"import pathlib, random\nFILE = {str(tmp_path / 'file')!r}\n"
        "seen, state, table, count = [], {'calls': 0}, np.zeros(2), 0\n"
        "rng = np.random.default_rng(0)\ndef write(path):\n    open(path, 'w')\n"
        f"{SCORES}    if len(w) < 0:\n        {act}\n    return X @ w - b"
    )

    def state():
        shared = random.getstate(), np.random.get_state()[1].tolist(), np.pi  # noqa: NPY002
        return repr([shared, namespace["rng"].bit_generator.state, [*namespace.items()]])

    before = state()
    assert not evaluate("decision_function", namespace["decision_function"]).passed
    assert state() == before and not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    "act",
    [
        "while True: pass",
        "big = np.ones((30_000, 30_000))",
        "big = [0] * 10**9",
        "big = 10 ** 10 ** 10",
        "big = sum(range(10**12))",
        "big = [1]\n        while big: big.extend(big)",
        "big = np.ones(50_000); big = big[:, None] * big",
        "big = [0] * 99; big[:] = [big] * 99; return big",
        "big = []; big.append(big); big.append(big); np.array(big)",
        "big = np.random.default_rng(0).normal(size=(20_000, 20_000))",
        "big = np.concatenate([np.ones(9_000)] * 9_000)",
        "big = np.ones(9_000); big = np.maximum(big[:, None], big)",
        "big = np.ones((9_000, 1)); big = big @ big.T",
    ],
)
def test_a_copy_that_loops_or_grows_is_stopped(notebook, act):  # noqa: F811
    source = f"{SCORES}    if len(w) < 0:\n        {act}\n    return X @ w - b"
    function = notebook(source)["decision_function"]
    tracemalloc.start()
    try:
        report = evaluate("decision_function", function)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert report.mistake == "bias subtracted" and peak < 300e6


def test_a_search_leaves_little_in_the_notebook_s_memory():
    answer = Answer("decision_function", f"{SCORES}    return np.tanh(X @ w) ** 3 + np.cos(b)")
    gc.unfreeze()  # as in a notebook
    try:
        answer.checked()
        gc.collect()
        answer.checked()
        assert gc.collect() < 500 and not gc.get_freeze_count()
    finally:
        gc.freeze()


def test_most_single_slips_get_their_line():
    answers = read("single_a")[::10]
    assert sum(each.checked(AMPLE).line in each.faulty.values() for each in answers) >= 8


def test_a_long_range_is_not_written_out_as_a_value_of_the_reference():
    trial = aspects(catalogue()["train_dual"], 0)[0].trials[0]
    with np.errstate(all="ignore"):
        log = Trace(svmkit.train_dual, trial.case, trial.expected).log
    assert len(log) > 100 and max(np.size(v) for each in log.values() for v in each) < 500
