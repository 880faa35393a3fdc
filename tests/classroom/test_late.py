import pytest

from autograder.errors import CourseError
from autograder.grading.feedback import write_feedback
from autograder.grading.simulation import LESSON

DUE = "2030-01-10 17:00:00 UTC"


def test_each_day_begun_costs_its_share_up_to_the_cap(room):
    room.configure(
        "c.LatePolicy.percent_per_day = 10",
        "c.LatePolicy.grace_minutes = 15",
        "c.LatePolicy.max_percent = 50",
    )
    room.submit("a")
    room.grade()
    room.set_due(DUE)
    for time, score in {
        "2030-01-10 17:00:00": 8,
        "2030-01-10 17:15:00": 8,
        "2030-01-10 17:15:01": 7.2,
        "2030-01-11 18:00:00": 6.4,
        "2030-03-01 00:00:00": 4,
    }.items():
        room.put("a", "timestamp.txt", f"{time} UTC")
        assert room.standing("a").score == score
    assert room.grade() == 0
    assert "−4" in room.page("a")


def test_the_penalty_follows_manual_grades_and_extensions(room):
    room.configure("c.LatePolicy.percent_per_day = 10")
    room.set_due(DUE)
    room.submit("a", at="2030-01-12 12:00:00 UTC")
    room.grade()
    room.mark("a", 2)
    write_feedback(room.course, LESSON)
    with room.course.gradebook() as gradebook:
        submission = gradebook.find_submission(LESSON, "a")
        assert (submission.total_seconds_late, submission.late_submission_penalty) == (43 * 3600, 2)
        gradebook.grant_extension(LESSON, "a", days=1)
    assert room.grade(timeout=9) == 1
    assert (room.standing("a").score, room.standing("a").late_penalty) == (9, 1)


@pytest.mark.parametrize(
    ("setting", "score"),
    [
        ("", 8),
        ("c.LatePolicy.percent_per_day = 25", 6),
        ("c.LateSubmissionPlugin.penalty_method = 'zero'", 0),
        (
            "from nbgrader.plugins import BasePlugin\n"
            "class Flat(BasePlugin):\n"
            "    def late_submission_penalty(self, student, score, seconds): return 3\n"
            "c.AssignLatePenalties.plugin_class = Flat",
            5,
        ),
    ],
)
def test_a_late_mark_counts_as_one_day_under_any_policy(room, setting, score):
    room.configure(setting)
    room.submit("a")
    room.put("a", "late.txt", "")
    room.grade()
    assert room.standing("a").score == score


def test_a_timestamp_that_is_no_time_is_pointed_out(room):
    room.submit("a", at="last Tuesday, probably")
    room.grade()
    assert room.standing("a").score == 8
    assert "timestamp.txt" in room.standing("a").notices[0]


@pytest.mark.parametrize("setting", ["percent_per_day = -5", "percent_a_day = 5"])
def test_a_bad_policy_is_named(room, setting):
    room.configure(f"c.LatePolicy.{setting}")
    room.submit("a")
    room.put("a", "late.txt", "")
    with pytest.raises(CourseError, match="late policy.*percent_per_day"):
        room.grade()
