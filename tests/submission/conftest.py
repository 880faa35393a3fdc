import pytest

from tests.submission.notebooks import Notebook


@pytest.fixture
def notebook():
    """Lesson 01, with every answer right."""
    return Notebook.solved()
