"""Photograph a failed check in JupyterLab, for the README: python tools/screenshot.py"""

from pathlib import Path

from tools.lab import open_lab

CELLS = (
    "from autograder import check\nfrom svmkit import hinge_loss",
    "def risk(X, y, w, b, C0):\n    return 0.5 * w @ w + C0 * hinge_loss(X, y, w, b).sum()",
    'check("risk", points=2)',
)

if __name__ == "__main__":
    with open_lab(CELLS, density=1.5) as lab:
        lab.page.locator(".svmkit-report").wait_for()
        first, last = (lab.page.locator(".jp-CodeCell").nth(n).bounding_box() for n in (1, 2))
        assert first and last
        first["height"] = last["y"] + last["height"] - first["y"]
        lab.page.screenshot(path=Path(__file__).parents[1] / "docs/images/check.png", clip=first)
