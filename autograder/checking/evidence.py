"""What speaks for a place in a student's code being at fault, and how strongly to say so."""

import ast
from dataclasses import dataclass

from autograder.checking.calls import Place, Pointer
from autograder.checking.moves import ADDS, GUESSES, REMOVES, RENAMES, SWAPS, WRAPS
from autograder.checking.rewriting import Change
from autograder.checking.syntax import Node
from autograder.declare.source import Definition

Evidence = dict[str | int, float]

WEIGHTS: Evidence = {
    # What kind of change it is, and where. To be given is to get a value of the reference's.
    **{SWAPS: -1.2, REMOVES: -1.0, GUESSES: -1.6, RENAMES: -1.9, WRAPS: -2.8, ADDS: -2.9},
    **{"is given": -1.2, "at a line's result": 0.4, "wraps a variable": -1.7},
    # What it brings in that the function lacks, and what it takes the last of.
    **{"brings a variable": -0.1, "takes a variable": -2.4, "brings a term": -0.7},
    **{"takes a term": 0.8, "brings a shared word": 0.5, "takes a shared word": -0.5},
    **{"brings another word": 0.5, "takes another word": 0.3, "brings a shared phrase": 0.1},
    **{"takes a shared phrase": -0.5, "brings another phrase": -0.9, "takes another phrase": 0.6},
    # What it does. What it leaves are known mistakes.
    **{"cures": 2.9, "cures in a pair": 2.6, "leaves one in a pair": 3.5, "leaves one": 1.2},
    **{"leaves fewer": 0.5, "mends cases": 1.2, "mends the probe": 0.8, "mends the shape": 1.5},
    **{"finds values": 1.2, "loses values": -1.4, "does nothing": -1.2, "is constant": -1.4},
}
"""Log odds, which `benchmarks/pointing_weights.py` fits to answers whose faulty lines are known."""
WORTH_SHOWING, LIKELY, CLOSE = 0, 1.5, 1.2
MAY_BE = "This may be the place, but the check is not sure."


@dataclass(eq=False)
class Suspect:
    part: Definition
    node: Node
    evidence: Evidence
    change: Change | None = None
    finding: str = "A change here gets you part of the way. Mend it, and check again."

    @property
    def weight(self) -> float:
        return sum(WEIGHTS[name] * amount for name, amount in self.evidence.items())

    @property
    def place(self) -> Place:
        """Of something that spans lines, the line that says what it does."""
        node = self.node
        if node.end_lineno != node.lineno and isinstance(node, ast.BinOp):
            node = node.right
        line = self.part.lines[node.lineno - 1].rstrip().encode()  # columns count bytes
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
        ends = (len(line[:column].decode().lstrip()) for column in (node.col_offset, end))
        return Place(line.decode().strip(), *ends)


def verdict(suspects: list[Suspect], is_named: bool) -> Pointer | None:
    """Beside a mistake that has a name, a guess misleads as often as it helps."""
    cures = [each for each in suspects if "cures" in each.evidence]
    ranked = sorted(cures or suspects, key=lambda each: -each.weight)
    if not ranked or (not cures and ranked[0].weight < (LIKELY if is_named else WORTH_SHOWING)):
        return None
    best, place = ranked[0], ranked[0].place
    # A step that was left out can often be put in on either of two lines.
    for rival in ranked if cures else ():
        if rival.place.line != place.line and rival.weight > best.weight - CLOSE:
            return Pointer((place, rival.place), best.finding.replace("here", "in either"))
    return Pointer((place,), best.finding if cures or best.weight >= LIKELY else MAY_BE)
