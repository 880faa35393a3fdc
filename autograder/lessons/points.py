"""Keep a test cell's `points=` equal to its metadata, which an instructor may have changed.

nbgrader deletes a student's autograded folder when a cell reports more than it is worth.
"""

import re
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

_CHECK = re.compile(r"""^check\(\s*(["']\w+["'])\s*(,[^)]*)?\)""", re.MULTILINE)


class MatchPoints(NbGraderPreprocessor):
    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, index: int
    ) -> tuple[NotebookNode, Any]:
        grading = cell.metadata.get("nbgrader", {})
        if cell.cell_type == "code" and grading.get("grade") and "points" in grading:
            points = repr(float(grading["points"])).removesuffix(".0")
            cell.source = _CHECK.sub(rf"check(\1, points={points})", cell.source)
        return cell, resources
