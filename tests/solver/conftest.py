import warnings

import pytest


@pytest.fixture(autouse=True)
def no_stray_warnings():
    """A fit that converges says nothing, and one that does not gives exactly the warning tested."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield
