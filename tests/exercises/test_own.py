"""An instructor's own exercise: loading, verifying, and shipping it without its solution."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from autograder.checking.calls import Profile
from autograder.checking.diagnosis import diagnose
from autograder.checking.frozen import freeze, thaw
from autograder.checking.own import read_sources, with_own
from autograder.checking.trials import aspects, judged, run
from autograder.checking.verifier import fooled_by_copying, verify
from autograder.declare.loading import FaultyExercises
from autograder.exercises import catalogue

FORMAT_1 = Path(__file__).with_name("format_1.check.json")  # written by release 2.0
CUBED = """\
import numpy as np
from autograder import Edge, Exercise, Mistake

def cubed_loss(z):
    return np.maximum(0, 1 - z) ** 3

def not_clipped(z):
    return (1 - z) ** 3

def cases(rng):
    yield {"z": np.array([-1.0, 0.5, 2.0])}
    yield {"z": 3 * rng.normal(size=20)}

exercise = Exercise(
    "cubed_loss",
    points=2,
    reference=cubed_loss,
    cases=cases,
    hints=("One.", "Two.", "Three."),
    mistakes=(Mistake("not clipped", "Points beyond the strip pay nothing.", not_clipped),),
)
"""
RIGHT, WRONG = "np.maximum(0, 1 - z) ** 3", "(1 - z) ** 3\n"
MORE = """Mistake("builtin", "Use NumPy's.", lambda z: max(0, 1 - z) ** 3),
    Mistake("in place", "Copy it.", lambda z: np.maximum(0, np.subtract(1, z, out=z)) ** 3),
    Mistake("not clipped\""""
EDGE = """edges=[Edge("z = 1", "It is 0 there.", lambda rng: [{"z": np.ones(2)}])],
    integers=["z"], points=2"""


def loaded(*edits, source=CUBED, name="cubed_loss"):
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return with_own(catalogue(), {f"{name}.py": source.encode()})


def verdict(exercise, function):
    attempts = [
        attempt
        for aspect in aspects(exercise, 0)
        for attempt in judged(aspect, [run(function, trial.case) for trial in aspect.trials])
    ]
    marks = [(each.aspect.name, each.right, each.outcome.changed) for each in attempts]
    passed = all(right and not changed for _, right, changed in marks)
    return marks, "passed" if passed else diagnose(exercise, Profile(True), attempts)


def shipped(exercise):
    """Through JSON as a browser writes it, where 2.0 becomes 2."""
    text = json.dumps(freeze(exercise), allow_nan=False)
    return thaw(json.loads(text, parse_float=lambda x: float(x) if float(x) % 1 else int(float(x))))


def test_a_folder_extends_the_course_and_an_edit_is_seen_at_once(tmp_path):
    (tmp_path / "_draft.py").write_text("not Python")
    for points in (2, 3):
        source = CUBED.replace("points=2", f"points={points}").replace("\n", "\r\n")
        (tmp_path / "cubed_loss.py").write_text(source, "utf-8-sig", newline="")
        course = with_own(catalogue(), read_sources(tmp_path))
        assert course["cubed_loss"].points == points
    assert list(course) == [*catalogue(), "cubed_loss"]
    assert verify(course, course.own) == []
    assert read_sources(tmp_path / "missing") == {}


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("def cases(rng):", "def cases(rng)", 10, "cannot read this line"),
        ("import numpy", "import numpie", 1, "numpie"),
        ("hints=", "hint=", 19, "keyword argument 'hint'"),
        ("    points=2,\n", "", 14, "'points'"),
        ("points=2", 'points="2"', 16, "a number above 0"),
        ("reference=cubed_loss", 'reference="cubed_loss"', 17, "no quotes"),
        ('("One.", "Two.", "Three.")', '("One.")', 19, "comma"),
        ("not_clipped),)", "not_clipped))", 20, "comma"),
        ('"Points beyond the strip pay nothing.", ', "", 20, "`advice` must be text"),
        ('"cubed_loss",', '"cubic_loss",', 14, "same name"),
        ("exercise =", "task =", 21, "exercise = Exercise"),
        ('{"z": 3', '{"x": 3', 10, "takes (z)"),
        ('yield {"z": np.array([-1.0, 0.5, 2.0])}', "yield np.ones(3)", 10, "a dict"),
        ("3 * rng.normal(size=20)", "{1, 2}", 10, "holds a set"),
        ("rng.normal(size=20)", "np.random.normal(size=20)", 10, "`rng` only"),
        ("rng.normal(size=20)", "rng.randn(20)", 12, "randn"),
        ('    yield {"z": 3', '    while True: yield {"z": 3', 10, "from 1 to 200"),
        (RIGHT, "max(0, 1 - z) ** 3", 5, "ValueError"),
        (RIGHT, "np.log(z)", 4, "NaN"),
        (RIGHT, "None", 4, "returns nothing"),
        (RIGHT, "{'loss': z}", 4, "returns a dict"),
        (RIGHT, "np.zeros((len(z), 200_000))", 4, "too large"),
        (RIGHT, "z + np.random.normal()", 4, "from call to call"),
        (RIGHT, "np.negative(z, out=z)", 4, "alters its argument `z`"),
        (RIGHT, "1.5", 10, "A stub"),
        (RIGHT, f"1e-12 * {RIGHT}", 10, "returns zeros"),
        ("def not_clipped(z)", "def not_clipped(z, y)", 7, "parameters: (z)"),
        (WRONG, "(1 - x) ** 3\n", 8, "NameError"),
    ],
)
def test_a_faulty_declaration_gets_its_file_line_and_cure(old, new, line, words):
    with pytest.raises(FaultyExercises) as caught:
        loaded((old, new))
    message = str(pickle.loads(pickle.dumps(caught.value)))
    assert message.startswith(f"cubed_loss.py, line {line}: ") and words in message


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("Dots([(0, 0)])", "or a `Panel`"),
        ("Panel('', UP, UP, [Dots([(0, 0)], colour='red')])", "one of: negative, positive"),
        ("Panel('', UP, UP, [Dots(z)])", "This raises"),
    ],
)
def test_verify_finds_a_picture_that_cannot_be_drawn(drawing, words):
    code = "from svmkit.explore.scene import Axis, Dots, Panel\nUP = Axis('', 0, 1, [])\n"
    course = loaded(
        ("def cases", f"{code}def picture(case, z): return {drawing}\ndef cases"),
        ("points=2", "points=2, picture=picture"),
    )
    [fault] = verify(course, course.own, range(1))
    assert fault.line == 12 and words in fault.message


def test_an_endless_reference_is_stopped():
    with pytest.raises(FaultyExercises, match="line 4: .*endless loop"):
        loaded((f"return {RIGHT}", "while True: pass"), ("points=2", "points=2, seconds=0.2"))


def test_an_exercise_may_be_named_like_a_paper_problem(tmp_path):
    (tmp_path / "problem_1.py").write_text(CUBED.replace("cubed_loss", "problem_1"))
    (tmp_path / "problem_2.py").write_text("from autograder import Questions, problem")
    assert [*with_own(catalogue(), read_sources(tmp_path)).own] == ["problem_1"]


@pytest.mark.parametrize(
    "call", ["Answer, z: Answer().of(z)", "Answer, **case: Answer().of(**case)"]
)
def test_an_edit_of_a_class_is_named(call):
    course = loaded(
        ("def cubed_loss(z):\n    return", "class cubed_loss:\n  def of(self, z):\n    return"),
        ("not_clipped),", 'edit=("np.maximum(0, ", "(")),'),
        ("points=2", f"points=2, call=lambda {call}"),
    )
    assert verify(course, course.own, range(2)) == []
    assert verdict(shipped(course["cubed_loss"]), lambda z: (1 - z) ** 3)[1].name == "not clipped"


@pytest.mark.parametrize(
    "code",
    [
        "def judge(case, out): return odd(3) and None\n"
        "def odd(n): return n and even(n - 1)\ndef even(n): return not n or odd(n - 1)",
        "import functools, re\nP = {'a': re.compile('a'), 'b': {1, 2}}\n"
        "@functools.cache\ndef two(): return len(P['b'])\n"
        "judge = functools.partial(lambda k, case, out: None if two() == k else 'No.', 2)",
        "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass J:\n    k: int\n"
        "    def of(self, case, out): return None if self.k == 2 else 'No.'\njudge = J(2).of",
        "judge = [\nlambda case, out, k=n: None if k == 0 else 'No.'\nfor n in range(2)][0]",
    ],
)
def test_a_judge_travels_with_whatever_it_uses(code):
    strict = "def strict(case, out): return judge(case, out) if 0 < out.max() > out.min() else ''"
    exercise = loaded(
        ("def cases", f"{code}\n{strict}\ndef cases"),
        ("points=2", "points=2, judge=strict"),
        ("3 * rng.normal(size=20)", "-np.arange(1.0, 4)"),
        ("[-1.0, 0.5, 2.0]", "[-1.0, -2]"),
    )["cubed_loss"]
    assert verdict(shipped(exercise), lambda z: -z)[1] == "passed"


def test_a_built_in_name_is_refused():
    with pytest.raises(FaultyExercises, match="risk.py, line 14: .* already has `risk`"):
        loaded(("cubed_loss", "risk"), name="risk")


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (WRONG, "np.clip(1 - z, 0, None) ** 3\n", 7, "passes the check"),
        (
            "mistakes=(",
            'mistakes=(Mistake("twin", "Twin.", lambda z: -((z - 1) ** 3)), ',
            7,
            "“twin”",
        ),
        (RIGHT, f"{RIGHT} if z[0] != z.max() else 1 / 0", 5, "On seed"),
        (
            "points=2",
            "judge=lambda case, out: None if (out == cubed_loss(**case)).all() else '', points=2",
            16,
            "uses `cubed_loss`, which is the `reference`",
        ),
        (
            "d),)",
            "d, lambda case, out: cubed_loss(out).size),)",
            20,
            "`recognise` goes to students",
        ),
        (WRONG, "z + np.random.normal()\n", 7, "from call to call"),
        ("size=20", "size=200_000", 10, "MB"),
    ],
)
def test_the_verifier_finds_what_loading_cannot(old, new, line, words):
    course = loaded((old, new))
    faults = verify(course, course.own, range(100 if words == "On seed" else 1))
    assert any(fault.line == line and words in fault.message for fault in faults), faults


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("np.where(z < 1, (1 - z) ** 3, 0)", None),
        ("(1 - z) ** 3", "not clipped"),
        ("max(0, 1 - z) ** 3", "builtin"),
        ("np.maximum(0, np.subtract(1, z, out=z)) ** 3", "in place"),
        ("np.maximum(0, 1 + z) ** 3", "wrong sign"),
        ("np.maximum(0, 1 - z) ** 3 / 3", "constant factor"),
        ("np.maximum(0, 1 - z) ** 3 + (z == 1)", "edge case"),
        ("np.maximum(0, 1 - z).mean()", "wrong shape"),
    ],
)
def test_the_shipped_exercise_judges_as_the_original_does(body, name):
    exercise = loaded(('Mistake("not clipped"', MORE), ("points=2", EDGE))["cubed_loss"]
    answer = eval(f"lambda z: {body}", {"np": np})
    marks, found = verdict(shipped(exercise), answer)
    assert (marks, found) == verdict(exercise, answer)
    old = verdict(thaw(json.loads(FORMAT_1.read_bytes())), answer)[1]
    assert old.name is None if name == "wrong sign" else old == found  # it has no general slips
    assert found.name == name if name else found == "passed"


def test_a_grader_s_copy_has_the_hidden_cases_and_a_student_s_has_not():
    exercise, hidden = loaded()["cubed_loss"], 2**127 + 5

    def last(exercise, seed):
        trial = aspects(exercise, seed)[0].trials[-1]
        return [*trial.case["z"], *trial.expected]

    grader_s = thaw(freeze(exercise, [hidden]))
    assert last(grader_s, hidden) == last(exercise, hidden) != last(exercise, 0)
    assert last(grader_s, 0) == last(exercise, 0) == last(shipped(exercise), hidden)


def test_a_reference_that_fails_on_a_hidden_case_is_shown_that_case():
    exercise = loaded((RIGHT, f"{RIGHT} if z[0] != z.max() else 1 / 0"))["cubed_loss"]
    with pytest.raises(FaultyExercises, match=r"For z = \[.*ZeroDivisionError"):
        freeze(exercise, range(100))


@pytest.mark.parametrize(
    ("edits", "fooled"),
    [
        ((), 0),
        ((("rng.normal(size=20)", "np.arange(5.0)"),), 10),
        (((RIGHT, "bool(z[0] == -1)"),), 10),
    ],
)
def test_cases_that_hide_nothing_are_found(edits, fooled):
    both = ('    yield {"z": 3', '    yield {"z": np.ones(2)}\n    yield {"z": 3')
    assert fooled_by_copying(loaded(both, *edits)["cubed_loss"], range(1, 11)) == fooled


def test_a_large_count_must_be_exact():
    exercise = shipped(loaded((RIGHT, "20_000 + len(z)"))["cubed_loss"])
    assert verdict(exercise, lambda z: 20_000.000001 + len(z))[1] == "passed"
    assert verdict(exercise, lambda z: 19_999 + len(z))[1] != "passed"


def test_an_array_of_text_is_an_output():
    exercise = shipped(loaded((RIGHT, "np.where(z > 0, 'spam', 'ham')"))["cubed_loss"])
    assert verdict(exercise, lambda z: ["spam" if x > 0 else "ham" for x in z])[1] == "passed"
    assert verdict(exercise, lambda z: ["spam" if x > 1 else "ham" for x in z])[1] != "passed"


def test_no_code_is_shipped():
    text = json.dumps(freeze(loaded()["cubed_loss"]))
    assert "Points beyond" in text
    assert not any(code in text for code in ("maximum", "1 - z", "** 3", "not_clipped", "rng"))


def test_parameters_may_have_any_name_and_hold_text():
    source = """
from autograder import Exercise, Mistake
def cases(rng):
    yield {"X": "abca", "y": "a"}
    yield {"X": "".join(rng.choice(list("abc"), 30)), "y": "b", "most": rng.integers(2, 4)}
exercise = Exercise(
    "pieces", points=1, reference=lambda X, y, most=5: X.split(y, most), cases=cases,
    hints=["Cut."],
    mistakes=[Mistake("from the right", "Turn.", lambda X, y, most: X.rsplit(y, most))],
)
"""
    exercise = shipped(loaded(source=source, name="pieces")["pieces"])
    assert verdict(exercise, lambda X, y, most: X.split(y, most))[1] == "passed"
    assert verdict(exercise, lambda X, y, most: X.rsplit(y, most))[1].name == "from the right"
    assert verdict(exercise, lambda X, y, most: X.split(y, most - 1))[1].name == "off by one"
    for output in ("a", 3, [1, 2], (), np.ones((2, 2)), [["a"], []]):
        assert verdict(exercise, lambda *_, output=output: output)[1] != "passed"
