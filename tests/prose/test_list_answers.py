"""The checks accept a list for an array, so the cells that use a student's function must too."""

import pytest


@pytest.mark.parametrize(
    "name", ["01_margin", "02_hinge_loss", "03_regularized_risk", "04_subgradient"]
)
def test_demonstrations_print_the_same(run_lesson, name):
    assert run_lesson(name, as_lists=True).printed == run_lesson(name).printed
