"""What reaches students and the grader, by every route, under a course's own settings."""

import json
import math
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from autograder import nbgrader_config
from autograder.classroom.release.edition import edition
from autograder.classroom.release.releasing import (
    load_assignment,
    release_is_current,
    release_lesson,
    released_files,
)
from autograder.errors import CourseError
from autograder.files import write_whole
from autograder.lms.gradescope import write_autograder
from autograder.lms.handout import write_handout
from autograder.notebook.handed_out import unpack
from tests.classroom.conftest import Classroom, cell_named, snapshot

LESSON = "01_margin"
NOTEBOOK = f"{LESSON}.ipynb"
DOUBLE = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
TEMPLATES = """
python3:
    dispatch: "type({{snippet}})"
    normalize: "str({{snippet}})"
    check: 'assert {{snippet}} == "{{value}}", "{{message}}"'
    templates:
        default: [{test: "{{snippet}}", fail: "wrong"}]
"""


def cell(new, grade_id, source, **flags):
    about = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return new(source, metadata={"nbgrader": about | flags | {"grade_id": grade_id}})


def answer(source=DOUBLE):
    return cell(new_code_cell, "double", source, solution=True)


def own_test(source="assert double(1) == 2"):
    return cell(new_code_cell, "doubles", source, grade=True, locked=True, points=1)


def written(source):
    return cell(new_markdown_cell, "why", source, grade=True, solution=True, points=2)


def write_lesson(course, *cells, **metadata):
    """A short lesson in place of ours, which is quicker to release."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(cells=list(cells), metadata={"kernelspec": kernel} | metadata)
    nbformat.write(notebook, course.source(LESSON))


def put(course, files):
    for name, content in files.items():
        write_whole(course.source(LESSON).parent / name, content)


def configure(course, *lines):
    with (course.root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write("\n".join(["", *lines, ""]))


def formgrader(course):
    config = nbgrader_config.load(course.root)
    config.Exchange.root = str(course.root)
    return NbGraderAPI(CourseDirectory(config=config), config=config)


def press_generate(course, assignment=LESSON):
    return formgrader(course).generate_assignment(assignment)


def by_formgrader(course):
    outcome = press_generate(course)
    if not outcome["success"]:
        raise CourseError(" ".join(outcome["log"].split()))
    return released_files(course, LESSON)


def by_handout(course):
    write_handout(course, course.root / "students.zip")
    with zipfile.ZipFile(course.root / "students.zip") as handout:
        parts = (name.partition("svm-course/notebooks/") for name in handout.namelist())
        return {name: handout.read(folder + name) for _, folder, name in parts if name}


def by_grader(course):
    assignment = load_assignment(course, LESSON)
    return assignment.files | {NOTEBOOK: assignment.released.encode()}


def earlier_texts(course):
    versions = map(json.loads, load_assignment(course, LESSON).earlier)
    return {"".join(cell["source"]) for version in versions for cell in version["cells"]}


routes = pytest.mark.parametrize("route", [by_formgrader, by_handout, by_grader])


@pytest.fixture
def course(make_course):
    return make_course(LESSON)


@routes
def test_nothing_for_staff_reaches_students(course, route):
    configure(
        course,
        "c.CourseDirectory.ignore.extend(['notes*', 'keys', 'data/full.csv'])",
        "c.CourseDirectory.include = ['*.csv', '*.png', '*.yml', '*.py', '*.bak', '*.md']",
        "c.CourseDirectory.max_file_size = 1",
        "c.ClearHiddenTests.begin_test_delimeter = 'HIDE'",
        "c.ClearHiddenTests.end_test_delimeter = 'SHOW'",
        "c.ClearOutput.enabled = False",
    )
    solved = answer(DOUBLE.replace("2 * x", "2 * x  # STAFF"))
    solved.outputs = [new_output("stream", text="STAFF")]
    solved.metadata["colab"] = {"value": "STAFF"}
    model = written("STAFF ![](attachment:a.png) ![](plot.png) [more](./worked%20out.md)")
    model.attachments = {"a.png": {"image/png": "STAFF"}}
    scheme = "part.csv ![](attachment:a%20b.png) ![](shown/plot.png)\nBEGIN MARK SCHEME\n"
    scheme += "STAFF ![](attachment:a.png) <img src='shown/key.png'>\nEND MARK SCHEME"
    task = cell(new_markdown_cell, "draw", scheme, task=True, locked=True, points=1)
    task.attachments = {"a.png": {"image/png": "STAFF"}, "a b.png": {"image/png": "PROMPT"}}
    test = own_test("assert double(1) == 2\n# HIDE\nassert double('STAFF')\n# SHOW")
    write_lesson(course, solved, test, model, task, widgets={"state": "STAFF"})
    staff = ["notes.csv", "keys/a.csv", "data/full.csv", "other.txt", "autotests.yml", "plot.png"]
    staff += ["shown/key.png", "worked out.md", f"{NOTEBOOK}.bak", ".ipynb_checkpoints/a.csv"]
    put(course, dict.fromkeys([*staff, "notes.ipynb", "old/draft.ipynb"], "STAFF"))
    put(course, {"big.csv": "STAFF" * 201, f"{LESSON}.py": DOUBLE})
    put(course, {"data/part.csv": "1,2", "shown/plot.png": "PROMPT"})
    stale = course.release(LESSON).parent / "left" / "answers.csv"
    write_whole(stale, "STAFF, by hand")

    files = route(course)
    assert set(files) == {NOTEBOOK, "data/part.csv", "shown/plot.png"}
    assert b"STAFF" not in b"".join(files.values())
    released = nbformat.reads(files[NOTEBOOK].decode(), 4)
    nbformat.validate(released)
    assert released.cells[1].source == "assert double(1) == 2"
    assert released.cells[3].attachments == {"a b.png": {"image/png": "PROMPT"}}
    assert "double('STAFF')" in load_assignment(course, LESSON).master
    assert [path.read_text() for path in course.root.rglob(stale.name)] == ["STAFF, by hand"]


def test_two_files_of_one_name_are_refused_though_handed_out_weeks_apart(course):
    write_lesson(course, answer())
    put(course, {"data.csv": "1"})
    by_handout(course)
    write_whole(course.source("week2"), course.source(LESSON).read_bytes())
    write_whole(data := course.source("week2").parent / "data.csv", "2")
    with pytest.raises(CourseError, match="called data.csv.*source/week2"):
        write_handout(course, course.root / "week2.zip", ["week2"])
    put(course, {data.name: "2"})  # one file, corrected for both
    assert write_handout(course, course.root / "week2.zip", ["week2"]) == ["week2"]


def test_stock_feedback_shows_nothing_that_is_for_staff(course):
    test = "assert double(1) == 2  # shown in data.csv\n### BEGIN HIDDEN TESTS\nopen('STAFF.csv')\n"
    test += "assert double(2) == 5, 'STAFF'\n### END HIDDEN TESTS"
    scheme = "Draw.\nBEGIN MARK SCHEME\nSTAFF ![](attachment:a.png)\nEND MARK SCHEME"
    task = cell(new_markdown_cell, "draw", scheme, task=True, locked=True, points=1)
    write_lesson(course, answer(), own_test(test), task)
    put(course, {"STAFF.csv": "1", "data.csv": "2"})
    notebook = nbformat.reads(by_formgrader(course)[NOTEBOOK].decode(), 4)
    notebook.cells[0].source = "def double(x):\n    return 2 * x\n# BEGIN MARK SCHEME, I wish"
    write_whole(course.root / "submitted/a" / LESSON / NOTEBOOK, nbformat.writes(notebook))
    api = formgrader(course)
    assert api.autograde(LESSON, "a")["success"] and api.generate_feedback(LESSON, "a")["success"]
    assert "AssertionError" in course.autograded(LESSON, "a").read_text("utf-8")
    page = course.feedback(LESSON, "a").read_text("utf-8")
    assert "# shown" in page and "Draw." in page and "I wish" in page and "STAFF" not in page
    beside = {path.name for path in course.feedback(LESSON, "a").parent.iterdir()}
    assert beside == {f"{LESSON}.html", "data.csv"}


def test_the_notebook_is_stock_nbgrader_s_own(course):
    header = new_notebook(cells=[new_markdown_cell("Your name:")])
    nbformat.write(header, course.root / "header.ipynb")
    step = "def shout(nb, resources):\n    nb.cells[0].source += '!'\n    return nb, resources"
    write_whole(course.root / "steps_of_this_course.py", step)
    configure(
        course,
        "from steps_of_this_course import shout",
        "c.GenerateAssignment.preprocessors.append(shout)",
        "c.IncludeHeaderFooter.header = 'header.ipynb'",
        "c.ClearSolutions.text_stub = 'Ihre Antwort'",
        "c.LockCells.lock_all_cells = True",
    )
    write_lesson(course, answer(), own_test(), written("Because."))
    write_whole(course.root / "source/ps1/problem.ipynb", course.source(LESSON).read_bytes())
    assert press_generate(course, "ps1")["success"]
    stock = (course.root / "release/ps1/problem.ipynb").read_text(encoding="utf-8")
    assert "Your name:!" in stock and "Ihre Antwort" in stock
    ours = json.loads(by_handout(course)[NOTEBOOK])
    copy = json.loads(unpack(ours["metadata"].pop("svmkit")["handed_out"]))
    assert copy["metadata"].pop("svmkit") == {"assignment": LESSON} and copy == json.loads(stock)
    assert ours == json.loads(stock)


def test_the_handout_follows_a_hook_and_jupyter_s_own_settings(course, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    write_whole(tmp_path / "nbgrader_config.py", "c.CourseDirectory.ignore = ['key.txt']")
    hook = f"lambda **_: Path('release/{LESSON}/stamp.txt').write_text('2030')"
    configure(course, f"c.GenerateAssignment.post_convert_hook = {hook}")
    write_lesson(course, answer())
    put(course, {"key.txt": "42"})
    assert set(by_handout(course)) == {NOTEBOOK, "stamp.txt"}
    assert release_is_current(course, LESSON)


def test_autotests_are_expanded_once_and_leave_nothing_in_source(course):
    test = "### AUTOTEST double(21)\n### BEGIN HIDDEN TESTS\n### AUTOTEST double(-4)\n"
    writes = new_code_cell("open('result.txt', 'w').close()")
    write_lesson(course, answer(), writes, own_test(test + "### END HIDDEN TESTS"))
    write_whole(course.root / "autotests.yml", TEMPLATES)
    before = edition(course, LESSON)
    assignment = load_assignment(course, LESSON)
    master = cell_named(nbformat.reads(assignment.master, 4), "doubles").source
    assert 'str(double(21)) == "42"' in master and 'str(double(-4)) == "-8"' in master
    assert "double(21)" in assignment.released and "double(-4)" not in assignment.released
    assert [path.name for path in (course.root / "source").rglob("*")] == [LESSON, NOTEBOOK]
    assert edition(course, LESSON) == before
    write_whole(course.root / "autotests.yml", TEMPLATES.replace("wrong", "not right"))
    assert edition(course, LESSON) != before


@pytest.mark.parametrize(
    ("line", "seconds", "excused"),
    [
        ("c.Execute.timeout = 90", 90, ""),
        ("c.ExecutePreprocessor.timeout = 7", 7, ""),
        ("c.Execute.timeout = None", math.inf, ""),
        ("c.Execute.timeout = -1", math.inf, ""),
        ("c.IgnorePattern.pattern = 'slow'", None, ""),
        ("c.IgnorePattern.update(pattern='slow', enabled=True)", None, "slow"),
    ],
)
def test_a_setting_reaches_the_grader_and_regrades(course, line, seconds, excused):
    write_lesson(course, answer(), own_test())
    before = edition(course, LESSON)
    configure(course, "c.LatePolicy.percent_per_day = 5", "c.Exchange.root = 'elsewhere'")
    assert edition(course, LESSON) == before
    configure(course, line)
    assignment = load_assignment(course, LESSON)
    assert (assignment.cell_seconds, assignment.excused_stderr) == (seconds, excused)
    assert edition(course, LESSON) != before


def test_the_edition_is_the_one_that_format_1_stored(course):
    write_lesson(course, answer(), own_test())
    put(course, {"data.csv": "1,2"})
    course.secret_file.write_text("secret")
    assert (
        edition(course, LESSON)
        == "a873eb3922c57a65d29f1adb02897f71a47327c060364773c90d3b710567d13c"
    )


@pytest.mark.parametrize(
    ("setting", "value", "releases"),
    [
        ("Autograde.autograde_preprocessors", [], True),
        ("Autograde.exclude_overwriting", {LESSON: ["helpers.py"]}, True),
        ("Execute.kernel_name", "ir", True),
        ("CourseDirectory.submitted_directory", "inbox", True),
        ("CourseDirectory.release_directory", "public", False),
        ("CourseDirectory.groupshared", True, False),
        ("ClearSolutions.enabled", False, False),
        ("CourseDirectory.max_dir_size", 1, False),
    ],
)
def test_a_setting_that_cannot_be_followed_is_refused_by_name(course, setting, value, releases):
    write_lesson(course, answer(), own_test())
    put(course, {"data.csv": "1,2\n" * 300})
    configure(course, f"c.{setting} = {value!r}")
    with pytest.raises(CourseError, match=setting):
        load_assignment(course, LESSON)
    assert press_generate(course)["success"] == releases


def to_gradescope(course):
    write_autograder(course, LESSON, course.root / "gradescope.zip")


@pytest.mark.parametrize("route", [by_formgrader, by_handout, by_grader, to_gradescope])
def test_a_check_of_no_exercise_is_refused_and_the_release_stays(course, route):
    before = snapshot(course.root / "release")
    write_lesson(course, answer(), own_test('%time 1\nreport = check(name="my_own")'))
    with pytest.raises(CourseError, match=r'cell doubles, check\("my_own"\).*assert'):
        route(course)
    assert snapshot(course.root / "release") == before


def test_a_notebook_s_own_check_is_left_alone(course):
    write_lesson(course, new_code_cell("def check(a, b): pass"), own_test('check("mine", 3)'))
    assert 'check(\\"mine\\", 3)' in load_assignment(course, LESSON).released


@pytest.mark.parametrize(
    ("test", "files", "cause"),
    [
        ("### BEGIN HIDDEN TESTS\nassert 1", {}, "cell doubles: No end hidden tests"),
        ("### BEGIN HIDEN TESTS\nassert 1\n### END HIDDEN TESTS", {}, "cell doubles, a line"),
        ("# begin hidden tests\nassert 1\n# end hidden tests", {}, "cell doubles, students"),
        ("### AUTOTEST double(1)", {}, "autotests.yml"),
        ("assert 1", {"helpers.py": DOUBLE}, "helpers.py whole"),
        ("open('cases.txt')", {"cases.txt": "1"}, "keeps back cases.txt, which the cell doubles"),
    ],
)
def test_what_would_leak_or_fail_everyone_is_refused(course, test, files, cause):
    configure(course, "c.CourseDirectory.include = ['*.py']")
    write_lesson(course, answer(), own_test(test))
    put(course, files)
    with pytest.raises(CourseError, match=cause):
        release_lesson(course, LESSON)


def test_generate_works_after_each_kind_of_edit_and_loses_no_mark(course):
    room = Classroom(course)
    room.submit("a")
    room.grade()
    room.mark("a", 1.5, "Say why.")
    for edit, score in ("add", 9.5), ("change in kind", 9.5), ("drop", 7.5):
        with room.editing_source() as notebook:
            if edit == "add":
                notebook.cells.append(answer())
            elif edit == "change in kind":
                cell_named(notebook, "double").metadata.nbgrader.update(grade=True, points=1)
            else:
                notebook.cells.remove(cell_named(notebook, "test_margins"))
        outcome = press_generate(course)
        assert outcome["success"] and "svmcourse" in outcome["log"]
        assert release_is_current(course, LESSON)
        room.grade()
        assert room.nbgrader_score("a") == score and "Say why." in room.page("a")


def test_nbgrader_s_command_releases_and_then_grading_needs_no_nbgrader(course):
    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")

    write_lesson(course, answer(), own_test())
    done = python("-m", "nbgrader", "generate_assignment", LESSON, "--force")
    assert done.returncode == 0, done.stderr
    assert b"def double" in course.release(LESSON).read_bytes()
    write_whole(course.root / "submitted/a" / LESSON / NOTEBOOK, course.source(LESSON).read_bytes())
    done = python("-X", "importtime", "-m", "autograder.cli", "grade", "01", "--jobs", "1")
    assert done.returncode == 0 and "1 submitted" in done.stdout
    assert "autograder.classroom.release.releasing" in done.stderr
    assert " nbgrader\n" not in done.stderr


def test_every_version_that_was_released_is_kept(course):
    for prompt, route in ("First", by_formgrader), ("Second", by_handout), ("Draft", by_grader):
        write_lesson(course, new_markdown_cell(prompt), answer())
        route(course)
    write_lesson(course, new_markdown_cell("Third"), answer())
    release_lesson(course, LESSON)
    shutil.rmtree(course.root / "release")
    assert earlier_texts(course) & {"First", "Second", "Draft", "Third"} == {"First", "Second"}


def test_versions_that_nobody_recorded_are_recovered(course):
    write_lesson(course, new_markdown_cell("In the handout"))
    by_handout(course)
    nbformat.write(new_notebook(cells=[new_markdown_cell("In release")]), course.release(LESSON))
    shutil.rmtree(course.private / "releases")

    write_lesson(course, answer())
    assert press_generate(course)["success"]
    assert earlier_texts(course) == {"In the handout", "In release"}


def test_autotest_works_after_an_explorer(course):
    write_whole(course.root / "autotests.yml", TEMPLATES)
    explorer = new_code_cell("from svmkit import explore\nexplore.support_vectors()")
    write_lesson(course, explorer, answer(), own_test("### AUTOTEST double(1)"))
    assert "assert str(double(1))" in load_assignment(course, LESSON).released
