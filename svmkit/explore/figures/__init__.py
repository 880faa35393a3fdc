"""Fixed illustrations, one module a lesson.

Each public function defined in a module here is one figure. It draws on `explore.axes()`, and its
docstring is the alt text.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable

from svmkit.explore.plots import show


def figure(name: str) -> None:
    """Show the illustration of that name."""
    known = catalogue()
    if name not in known:
        raise ValueError(f"There is no figure {name!r}. Choose among {', '.join(sorted(known))}.")
    known[name]()
    show(inspect.getdoc(known[name]) or name)


def catalogue() -> dict[str, Callable[[], object]]:
    found: dict[str, Callable[[], object]] = {}
    for entry in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{entry.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ != module.__name__ or name.startswith("_"):
                continue
            if name in found:
                raise ValueError(
                    f"{found[name].__module__} and {module.__name__} both define the figure "
                    f"{name!r}. Rename one."
                )
            found[name] = function
    return found
