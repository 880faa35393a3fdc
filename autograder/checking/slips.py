"""The slips that any code can have, as one table of edits.

Made in the reference, an edit names a mistake that nobody declared. Undone in a student's code,
it finds the line at fault. The advice never quotes the reference, which may be private.

An edit is written `right → wrong`, or with `↔` where either may be the right one. Each side is an
operator, a function's name, or code. There `a`, `b` and `c` are any expression, `A` an array and
`k` a number. The other letters are variables: `v` any, `u` one of the same form as what it
replaces, `m` an array and `i` an index. The edits that move code about are in `moves.MOVES`.
"""

from typing import NamedTuple


class GeneralSlip(NamedTuple):
    name: str
    advice: str
    """Goes on from "Your results are what the formula gives"."""
    edits: str
    """With `; ` between them."""


SLIPS = (
    GeneralSlip(
        "boundary of a comparison",
        "when one comparison treats equal values the other way. Decide between `<` and `<=`.",
        "< ↔ <=; > ↔ >=; == ↔ <=; == ↔ >=",
    ),
    GeneralSlip(
        "comparison reversed",
        "when one test comes out the other way round. Read each of yours aloud.",
        "< ↔ >; <= ↔ >=; < ↔ >=; > ↔ <=; == ↔ !=; in ↔ not in; True ↔ False",
    ),
    GeneralSlip(
        "wrong comparison",
        "with another test in one place. Try each of yours above, at and below its limit.",
        "== ↔ <; == ↔ >; != ↔ <; != ↔ >; not a → a; ~a → a",
    ),
    GeneralSlip(
        "and for or",
        "with “and” and “or” mixed up. Must both conditions hold, or is one enough?",
        "and ↔ or; & ↔ |; any ↔ all",
    ),
    GeneralSlip(
        "wrong sign",
        "with one sign the wrong way. Compare each + and − with the formula's.",
        "+ ↔ -; a - b ↔ b - a; a ↔ -a",
    ),
    GeneralSlip(
        "sum and mean mixed up",
        "with a sum for a mean, or a mean for a sum. See where the formula divides by a count.",
        "sum ↔ mean; a / len(m) ↔ a",
    ),
    GeneralSlip(
        "smallest and largest mixed up",
        "when the wrong end is picked. Should it be the smallest here, or the largest?",
        "min ↔ max; minimum ↔ maximum; argmin ↔ argmax; A ↔ A[::-1]; a[:b] ↔ a[-b:]; "
        "a[c, :b] ↔ a[c, -b:]",
    ),
    GeneralSlip(
        "wrong function",
        "with a similar function in one place. Print what each of yours returns on the example.",
        "min ↔ mean; max ↔ mean; max ↔ sum; min ↔ argmin; max ↔ argmax; maximum ↔ max; "
        "minimum ↔ min; std ↔ var; sort ↔ argsort; exp ↔ log; log → log10; log → log2; "
        "sin ↔ cos; zeros ↔ ones; zeros_like ↔ ones_like; mean → median; append ↔ extend; "
        "pop ↔ remove; len ↔ sum; floor ↔ ceil; sum ↔ norm; abs ↔ norm; abs ↔ sign; "
        "hstack ↔ vstack; dot ↔ multiply; outer → dot; sum → prod; array_split → split",
    ),
    GeneralSlip(
        "wrong axis",
        "when it runs along another axis. Axis 0 goes down the rows, and axis 1 along each one.",
        "other axis; len(a) ↔ a.shape[1]; A.T ↔ A; A[:, None] ↔ A; a[b, c] ↔ a[c, b]; "
        "a[b] ↔ a[:, b]",
    ),
    GeneralSlip(
        "wrong operation",
        "with another operation in one place. Check each `*`, `/` and `**` against the formula.",
        "* ↔ /; + ↔ *; ** ↔ *; ** → ^; / ↔ //; // ↔ %; @ ↔ *; a / b ↔ b / a",
    ),
    GeneralSlip(
        "misplaced bracket",
        "with its pieces grouped wrongly. Give each step a line of its own, and compare.",
        "regrouped",
    ),
    GeneralSlip(
        "loop ends too soon",
        "when a step is inside a loop that belongs after it, or the reverse. Check your indents.",
        "other indent; break ↔ continue; continue ↔ pass; other branch",
    ),
    GeneralSlip(
        "total overwritten",
        "when a running total is replaced, and not added to. Look for `=` in place of `+=`.",
        "a += b ↔ a = b; a -= b → a = -b; a = a + b → a += b; a = a / b → a /= b; "
        "a = a * b → a *= b; a = a - b → a -= b",
    ),
    GeneralSlip(
        "off by one",
        "when a count or an index is off by one. `range(n)` runs from 0 to n − 1.",
        "range(a) ↔ range(1, a); a + 1 → a; a - 1 → a; len(a) → len(a) - 1; "
        "range(a) → range(a + 1); range(a) → range(a - 1); a[b] → a[b - 1]; u → u + 1; "
        "u → u - 1; a[:b] ↔ a[b:]; a[:b] ↔ a[b]; a[:b] → a[1 : b + 1]; -(-a // b) → a // b; "
        "-(-a // b) → a // b + 1",
    ),
    GeneralSlip(
        "wrong constant",
        "with another number in one place. Compare each constant with the formula's.",
        "k ↔ k + 1; k ↔ k - 1; k ↔ 2 * k; k ↔ k / 2; k ↔ -k; k ↔ 0; k ↔ 1; inf → k; -inf → k; "
        "u → k; -u → k; 0 → u; u → 1; m[i] → k; k ↔ 1 / k; 1e-9 → k",
    ),
    GeneralSlip(
        "square or root",
        "with a square or a root too many, or too few. Look for each in the formula.",
        "a**2 ↔ a; sqrt(a) ↔ a; sqrt(2) * a → a; sqrt(k) → k",
    ),
    GeneralSlip(
        "absolute value",
        "with an absolute value too many, or too few. Follow a negative number through your code.",
        "abs(a) ↔ a",
    ),
    GeneralSlip(
        "factor of 2",
        "with a 2 or a ½ too many, or too few. Compare each term's factor with the formula's.",
        "2 * a ↔ a; a / 2 ↔ a",
    ),
    GeneralSlip(
        "step left out",
        "with one step left out. Tick off each part of the formula in your code.",
        "maximum(0, a) → a; exp(a) → a; sum(A) → A; mean(A) → A; norm(A) → A; copy(A) → A; "
        "sorted(A) → A; list(A) → A; len(A) → A; sign(a) → a; zeros_like(A) → A; A[v] → A; "
        "a + v → a; a - v → a; a * v → a; a * m[i] → a; a / v → a; minimum(a, v) → a; "
        "a * len(m) → a; a @ m @ b → a @ b; a / norm(m) → a; 1 - a → a; 1 / a → a; m = a → a; "
        "return a → a; return a → print(a); part dropped",
    ),
    GeneralSlip(
        "wrong variable",
        "with one variable in the place of another. Check each name, and each index.",
        "u → v; u ↔ len(m); len(m) → len(u); range(len(m)) → range(a); other order",
    ),
)
