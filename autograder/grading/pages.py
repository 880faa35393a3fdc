"""The templates of the feedback page and the class report. Every value is escaped."""

import functools
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.grading.assignment import digest

_TEMPLATES = Path(__file__).with_name("templates")
_MOST_HIGHLIGHTED = 10_000
"""Characters. Longer code is shown plain, as a lexer can be slow on odd text."""


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@functools.cache
def design_version() -> str:
    return digest(*(path.read_bytes() for path in sorted(_TEMPLATES.iterdir())))


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def lesson_title(lesson: str) -> str:
    """`02_hinge_loss` as "02 · Hinge loss"."""
    first, _, rest = lesson.partition("_")
    return f"{first} · {rest.replace('_', ' ').capitalize()}" if rest else lesson


def _highlight(code: str) -> Markup:
    from pygments import highlight

    if len(code) > _MOST_HIGHLIGHTED:
        return escape(code)
    return Markup(highlight(code, *_highlighter()))


@functools.cache
def _highlighter() -> tuple[Any, Any]:
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    return PythonLexer(), HtmlFormatter(nowrap=True)


def _prose(text: str) -> Markup:
    """Plain text, with `backticks` set as code."""
    parts = text.split("`") if text.count("`") % 2 == 0 else [text]
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else part
        for index, part in enumerate(parts)
    )


@functools.cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=number, lesson_title=lesson_title, highlight=_highlight, prose=_prose
    )
    return environment
