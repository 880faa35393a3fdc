import itertools
import linecache
import textwrap

import pytest

_cells = itertools.count()


@pytest.fixture
def notebook():
    """notebook(source) runs `source` as a cell, after a setup cell, and gives the namespace."""

    def run(source):
        source = "import numpy as np, svmkit\nfrom autograder import *\n" + textwrap.dedent(source)
        name, namespace = f"<cell {next(_cells)}>", {"__name__": "__main__"}
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        exec(compile(source, name, "exec"), namespace)
        return namespace

    return run
