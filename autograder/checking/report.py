"""What a check says, as plain text and as HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape

from autograder.checking.calls import Pointer
from autograder.checking.picture import side_by_side
from autograder.checking.trials import Attempt
from autograder.checking.values import first_difference, show

_GREEN, _AMBER, _RED, _GREY = "#2e9e5b", "#d98e04", "#d6453d", "#888888"
_LOOK = "look at", "or at"
_CODE = "font-family:var(--jp-code-font-family,monospace);font-size:.92em"


@dataclass(frozen=True, repr=False)
class Report:
    """The verdict on one exercise. `str(report)` is the advice."""

    exercise: str
    score: float
    """From 0 to 1."""
    mistake: str | None = None
    attempted: bool = True
    defined: bool = True
    advice: str = ""
    note: str = ""
    failed: tuple[str, ...] = ()
    borrowed: tuple[str, ...] = ()
    waits_for: tuple[str, ...] = ()
    """The instructor's exercises that it uses and that fail. Only the grader can lend those."""
    wrong: tuple[Attempt, ...] = field(default=(), compare=False)
    """The visible cases that failed, the smallest first."""
    points: float | None = None
    """Set in a test cell."""
    pointer: Pointer | None = field(default=None, compare=False)

    @property
    def line(self) -> str | None:
        """The student's line that the report points at: the one at fault, or one that raised."""
        if self.pointer:
            return self.pointer.places[0].line
        return next((attempt.outcome.line for attempt in self.wrong[:1]), "") or None

    @property
    def passed(self) -> bool:
        return self.score == 1

    def earned(self, points: float) -> float:
        return points if self.passed else min(points, round(self.score * points, 3))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        # nbgrader reads a test cell's plain text as its score.
        return str(self) if self.points is None else repr(float(self.earned(self.points)))

    def __str__(self) -> str:
        example = "\n".join(f"    {label:>10}  {text}" for label, text in self._example())
        body = self.advice, example, self._marked_text(), self.note
        return "\n".join(filter(None, [self._headline(), *body, self._offer()]))

    def _repr_html_(self) -> str:
        return self.html(offer_hint=True)

    def html(self, picture: bool = True, offer_hint: bool = False) -> str:
        """Text takes the page's own colour, on a faint tint, to suit light and dark themes."""
        colour = _GREEN if self.passed else _AMBER if self.score else _RED
        colour = colour if self.attempted else _GREY
        rows = "".join(
            _row(label, prose(text) if label == "problem" else escape(text))
            for label, text in self._example()
        )
        blocks = [
            ("font-weight:bold", prose(self._headline())),
            ("", prose(self.advice)),
            (_CODE, rows),
            ("", self._marked_html()),
            ("", side_by_side(self.wrong) if picture else ""),
            ("opacity:.8", prose(self.note)),
            ("opacity:.8", prose(self._offer()) if offer_hint else ""),
        ]
        shown = (f'<div style="margin:.35em 0;{css}">{body}</div>' for css, body in blocks if body)
        return panel("".join(shown), colour)

    def _headline(self) -> str:
        verdict = "✓ `{}` passed" if self.passed else "✗ `{}` is not right yet"
        if 0 < self.score < 1:
            verdict = "◐ `{}` is nearly there"
        if not self.attempted:
            verdict = "○ `{}` not attempted"
        headline = verdict.format(self.exercise)
        if not self.points:
            return headline
        unit = "point" if self.points == 1 else "points"
        return f"{headline} ({self.earned(self.points):g} of {self.points:g} {unit})"

    def _marked_text(self) -> str:
        if not self.pointer:
            return ""
        marks = (
            f"    {label:>10}  {line}\n{'':{16 + start}}{'^' * (end - start)}\n"
            for label, (line, start, end) in zip(_LOOK, self.pointer.places, strict=False)
        )
        return "".join(marks) + self.pointer.finding

    def _marked_html(self) -> str:
        if not self.pointer:
            return ""
        mark, rows = f'<span style="background:{_AMBER}55;border-bottom:2px solid {_AMBER}">', ""
        for label, (line, start, end) in zip(_LOOK, self.pointer.places, strict=False):
            before, inside, after = map(escape, (line[:start], line[start:end], line[end:]))
            rows += _row(label, f"{before}{mark}{inside}</span>{after}")
        return f'<div style="{_CODE}">{rows}</div>{escape(self.pointer.finding)}'

    def _offer(self) -> str:
        return "" if self.passed else f'For a nudge, run `hint("{self.exercise}")` in a new cell.'

    def _example(self) -> list[tuple[str, str]]:
        """The smallest failing case, as labelled lines."""
        if not self.wrong or self.wrong[0].outcome.status == "forbidden":
            return []
        trial, outcome = self.wrong[0].trial, self.wrong[0].outcome
        lines = [
            ("" if index else "given", f"{name} = {show(value)}")
            for index, (name, value) in enumerate(trial.case.items())
        ]
        if outcome.status != "returned":
            is_marked = self.pointer and self.line == outcome.line
            lines += [("your line", "" if is_marked else outcome.line), ("error", outcome.error)]
        elif self.wrong[0].right:
            lines.append(("changed", ", ".join(outcome.changed)))
        else:
            judged = trial.exercise.judge is not None
            lines += [
                ("one answer" if judged else "expected", show(trial.expected)),
                ("yours", show(outcome.value)[:600]),
                ("problem", self.wrong[0].joint_fault or trial.complaint(outcome.value) or ""),
                ("differs at", first_difference(outcome.value, trial.expected) * (not judged)),
            ]
        return [(label, text) for label, text in lines if text]


def _row(label: str, html: str) -> str:
    return (
        f'<div style="display:flex;gap:1em"><span style="flex:0 0 7.5em;text-align:right;'
        f'opacity:.75">{label}</span><span style="white-space:pre-wrap;'
        f'overflow-wrap:anywhere">{html}</span></div>'
    )


def panel(body: str, colour: str) -> str:
    # The classes keep MathJax from typesetting a student's dollar signs.
    return (
        f'<div class="svmkit-report tex2jax_ignore mathjax_ignore" style="border-left:4px solid '
        f"{colour};background:{colour}18;padding:.3em .9em;border-radius:3px;line-height:1.45;"
        f'max-width:60em">{body}</div>'
    )


def prose(text: str) -> str:
    """`text` as HTML, with backticks marking code."""
    return re.sub(r"`([^`]+)`", r'<code style="background:#8882">\1</code>', escape(text))


def code_list(names: Sequence[str]) -> str:
    *others, last = [f"`{name}`" for name in names] or [""]
    return f"{', '.join(others)} and {last}" if others else last
