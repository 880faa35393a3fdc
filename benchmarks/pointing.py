"""How often a failed check points at a faulty line. Run it from a checkout.

python benchmarks/pointing.py [--batch j] [--show] [single] [several] [beginners]

The method was developed on batches a to i. Batch j is kept for measuring it.
"""

import argparse
import importlib
import statistics
import time
from collections import Counter
from typing import Any

ANSWERS = importlib.import_module("tests.pointing.answers")


def follow(answer: Any, show: bool, times: list[float]) -> list[str]:
    """Check, mend the line that is pointed at, and check again. What each check came to."""
    results = []
    while answer.faulty:
        start = time.process_time()
        report = answer.checked()
        times.append(time.process_time() - start)
        if report.passed:
            break
        results.append(_kind(answer, report))
        if show and results[-1] != "true":
            print(f"--- {results[-1]} line: {report.pointer or report.line}\n{answer.text}")
        if results[-1] != "true" or not answer.can_be_mended:
            break
        answer = answer.mended(report.line)
    return results


def _kind(answer: Any, report: Any) -> str:
    if report.line in answer.faulty.values():
        return "true"
    if report.pointer and report.pointer.places[-1].line in answer.faulty.values():
        return "second"
    # The line is not the labelled one, but a change in it was shown to lead to a pass.
    if report.pointer and "makes every" in report.pointer.finding:
        return "cure"
    # A declared mistake is named only if it accounts for every output, so for every fault.
    declared = {each.name for each in answer.exercises[answer.name].wrong_answers}
    is_named = set((report.mistake or "").split(" + ")) <= declared
    return "false" if report.line else "named" if is_named else "no"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["single", "several", "beginners"])
    parser.add_argument("--batch", default="j")
    parser.add_argument("--show", action="store_true", help="print each answer that is missed")
    arguments = parser.parse_args()
    print(
        "| Answers | True line | As the second | Another that cures | False | None "
        "| To a pass by true lines | Or cures | Or names | Seconds |"
    )
    print(f"|{' --- |' * 10}")
    for kind in arguments.kinds:
        times: list[float] = []
        answers = ANSWERS.read(f"{kind}_{arguments.batch}")
        paths = [follow(answer, arguments.show, times) for answer in answers]
        paths = [path for path in paths if path]
        first = Counter(path[0] for path in paths)
        steps = ["true", "second", "cure", "named"]
        led = [sum(set(path) <= set(steps[:n]) for path in paths) for n in (2, 3, 4)]
        passes = " | ".join(map(str, led if answers[0].can_be_mended else [""] * 3))
        print(
            f"| {kind}: {len(paths)} | {first['true']} | {first['second']} | {first['cure']} "
            f"| {first['false']} | {first['no'] + first['named']} | {passes} "
            f"| {statistics.median(times):.2f}, at most {max(times):.2f} |"
        )


if __name__ == "__main__":
    main()
