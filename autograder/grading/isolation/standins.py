"""What a notebook expects of Jupyter and of the course's displays, at no cost."""

import builtins
import importlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import autograder
from autograder.checking import notebook

STILL_HELPERS = ("axes", "draw_points", "draw_plane", "draw_boundary")


class Inert:
    """Takes any call, attribute or index, and does nothing."""

    def __call__(self, *args: Any, **kwargs: Any) -> "Inert":
        return self

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, key: Any) -> "Inert":
        return self

    def __iter__(self) -> Iterator["Inert"]:
        return iter(())

    def __bool__(self) -> bool:
        return False


class Shell(Inert):
    """For `get_ipython()`. It installs nothing and runs no command."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace

    def run_line_magic(self, name: str, line: str) -> Any:
        return eval(line, self.user_ns) if name == "time" else None

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("writefile", "file"):
            *options, target = line.split()
            with Path(target).open("a" if options else "w", encoding="utf-8") as file:
                file.write(body)
            importlib.invalidate_caches()


def install(namespace: dict[str, Any], matters: Callable[[], bool], draws: bool) -> None:
    """Checks are real only while `matters()`. So are figures, if a test may look at them."""
    shell = Shell(namespace)
    vars(builtins).update(
        display=lambda *args, **kwargs: None, get_ipython=lambda: shell, input=lambda prompt="": ""
    )

    def sparing(find: Callable[[], Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            if not matters():
                return Inert()
            # `check` and `ready` look for the student's functions among their caller's globals.
            return eval("f(*a, **k)", namespace, {"f": find(), "a": args, "k": kwargs})

        return call

    for name in autograder.__all__:
        setattr(autograder, name, sparing(lambda name=name: getattr(notebook, name)))  # type: ignore[misc]
    explore = importlib.import_module("svmkit.explore")
    for name in explore.__all__:
        real = sparing(lambda name=name: explore.__getattr__(name))  # type: ignore[misc]
        setattr(explore, name, real if draws and name in STILL_HELPERS else Inert())
    if not draws:
        vars(explore)["axes"] = lambda columns=1, **_: (
            [Inert()] * columns if columns > 1 else Inert()
        )
