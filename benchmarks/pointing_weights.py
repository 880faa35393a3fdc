"""Fit `evidence.WEIGHTS` to answers whose faulty lines are known. Run it from a checkout.

python -m benchmarks.pointing_weights [BATCHES]

A line weighs as much as its heaviest suspect. The fit makes that the log odds that the line is
faulty, and makes a faulty line outweigh the others. It takes about eight minutes on two cores.
"""

import importlib
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from typing import Any
from unittest import mock

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from autograder.checking.evidence import WEIGHTS

ANSWERS = importlib.import_module("tests.pointing.answers")
SHARPNESS = 6
"""Of the smooth stand-in for "heaviest"."""
Lines = list[tuple[bool, np.ndarray]]
"""Of one answer: whether each line is faulty, and the evidence of its heaviest suspects."""


def lines_of(answer: tuple[str, str]) -> Lines:
    checked = ANSWERS.Answer(*answer)
    with mock.patch("autograder.checking.local.verdict", return_value=None) as verdict:
        checked.checked()
    suspects = verdict.call_args[0][0] if verdict.called else []
    cures = [each for each in suspects if "cures" in each.evidence]
    rows = defaultdict(list)
    for each in sorted(cures or suspects, key=lambda each: -each.weight):
        rows[each.place.line].append([each.evidence.get(name, 0) for name in WEIGHTS])
    return [
        (line in checked.faulty.values(), np.unique(np.array(found[:60], float), axis=0))
        for line, found in rows.items()
    ]


def fitted(answers: list[Lines]) -> np.ndarray:
    faulty, blocks = zip(*(line for lines in answers for line in lines), strict=True)
    truth, evidence = np.array(faulty, float), np.concatenate(blocks)
    line = np.repeat(range(len(blocks)), [*map(len, blocks)])
    answer = np.repeat(range(len(answers)), [*map(len, answers)])

    def loss(weights: np.ndarray) -> tuple[float, Any]:
        shares = np.exp(SHARPNESS * evidence @ weights)
        sums = np.bincount(line, shares)
        odds = sums ** (1 / SHARPNESS)
        every, true = np.bincount(answer, odds), np.bincount(answer, odds * truth)
        true, counts = np.where(true > 0, true, every), (true > 0)[answer]
        value = np.log(every / true).sum() + 0.4 * (np.log1p(odds) - truth * np.log(odds)).sum()
        slopes = counts * odds * (1 / every[answer] - truth / true[answer])
        slopes += 0.4 * (expit(np.log(odds)) - truth)
        return value + weights @ weights / 2, (slopes / sums)[line] * shares @ evidence + weights

    return minimize(loss, [*WEIGHTS.values()], jac=True, method="L-BFGS-B").x


def main() -> None:
    batches = sys.argv[1] if sys.argv[1:] else "cdefghi"
    answers = [
        (each.name, each.text)
        for path in sorted(ANSWERS.FOLDER.glob(f"*_[{batches}].txt"))
        for each in ANSWERS.read(path.stem)
    ]
    with ProcessPoolExecutor() as pool:
        found = [*filter(None, pool.map(lines_of, answers, chunksize=20))]
    for (name, old), new in zip(WEIGHTS.items(), fitted(found), strict=True):
        print(f"{name!s:24}{old:5.1f} → {new:4.1f}")


if __name__ == "__main__":
    main()
