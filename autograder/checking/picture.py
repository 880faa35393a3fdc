"""The student's output drawn beside the reference's."""

import base64
import io
from collections.abc import Sequence
from html import escape

from autograder.checking.quiet import quiet
from autograder.checking.trials import Attempt
from autograder.checking.values import is_finite


def side_by_side(wrong: Sequence[Attempt]) -> str:
    """An `<img>` for the first failing case that can be drawn, or ""."""
    for attempt in wrong:
        trial, exercise = attempt.trial, attempt.trial.exercise
        value = trial.shaped(attempt.outcome.value)
        if attempt.right or value is None or not is_finite(value):
            continue
        if exercise.picture is None or not exercise.picture_case(trial.case):
            continue
        png = io.BytesIO()
        panels = {"yours": value, "the reference": trial.shaped(trial.expected)}
        try:
            with quiet():  # matplotlib's first import logs that it is building a font cache
                from matplotlib.figure import Figure

                figure = Figure(figsize=(7, 3), layout="constrained")
                for ax, (title, output) in zip(
                    figure.subplots(1, 2, sharey=True), panels.items(), strict=True
                ):
                    exercise.picture(ax, trial.case, output)
                    ax.set_title(title)
                if attempt is not wrong[0]:
                    figure.suptitle("Another case that fails", fontsize="small")
                figure.savefig(png, format="png", dpi=130, facecolor="white")
        except (ValueError, OverflowError):  # an output so wild that no axis can hold it
            return ""
        description = escape(f"Your {exercise.name} on the left, the reference on the right")
        return (
            f'<img alt="{description}" style="width:100%;max-width:44em;border-radius:3px" '
            f'src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
        )
    return ""
