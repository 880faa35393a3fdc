"""Only the result is judged, so any method and any stopping rule pass."""

import numpy as np

import svmkit
from autograder.declare import Case, Edge, Exercise, Mistake
from autograder.exercises.common import svr
from autograder.exercises.common.svr import rests_under, soft, tiny, wave
from svmkit.arrays import Vector
from svmkit.reference.regression import svr_dual_objective
from svmkit.tolerance import close

ALLOWED_SHORTFALL = 1e-3
ROUNDING = 1e-6  # for a maximum of 0, of which 0.1% is nothing


def dual(case: Case, beta: Vector) -> float:
    return svr_dual_objective(beta, case["t"], case["K"], case["epsilon"])


def judge(case: Case, beta: Vector) -> str | None:
    if not close(beta, beta.clip(-case["C"], case["C"])):
        worst = np.abs(beta).argmax()
        return f"β[{worst}] is {beta[worst]:.5g}, outside the box from −C to C = {case['C']:g}."
    reached, top = dual(case, beta), dual(case, case["best"])
    if reached >= (1 - ALLOWED_SHORTFALL) * top - ROUNDING:
        return None
    return f"The dual is {reached:.5g}, over {ALLOWED_SHORTFALL:.1%} below its maximum, {top:.5g}."


# In the reference, `_` counts the sweeps.
STOP, SOFT = "primal - dual <= 1e-3 * dual", "min(max(unexplained, -epsilon), epsilon)"
GO_ON = "allow more sweeps, and check the gap: P has a ½, and C times the sum of the losses."

exercise = Exercise(
    "train_svr",
    points=3,
    reference=svmkit.train_svr,
    integers=("t",),
    hints=(
        "Two loops: sweeps outside, points inside. Start from `np.zeros(len(t))`, and write each "
        "new β into the array at once, so that the next point sees it.",
        "For point n, u is its target minus what the *other* points predict there. `K[n] @ beta` "
        "includes the point's own term, so give that back. Then soft-threshold, divide and clip.",
        "`np.sign(u)` and `max(0, abs(u) - epsilon)` are the two pieces of soft(u). For the gap, "
        "the residuals are `t - K @ beta`, and ‖w‖² is the dual's double sum.",
    ),
    cases=svr.problems,
    edges=(
        Edge(
            "every target within ε of 0",
            "Here β = 0 is the maximum, and the dual and the gap are both 0. Do not divide by "
            "either.",
            lambda rng: [tiny(rng, 1.5, [0.25, -0.5, 1.0])],
        ),
        Edge(
            "ε = 0",
            "A tube of no width is allowed: then soft(u) is u.",
            lambda rng: [tiny(rng, 0.0)],
        ),
        Edge(
            "duplicate points",
            "Two points may coincide, with different targets. `K` then has no inverse, but one β "
            "at a time needs none.",
            lambda rng: [wave(rng, 6, 2, 1.5, 0.2, repeats=2)],
        ),
    ),
    judge=judge,
    seconds=10,
    mistakes=(
        Mistake(
            "never moved",
            "β is still 0. Store each new value in the array, and check that your stopping test is "
            "not met before the first step: there the gap is C times the sum of the losses.",
            edit=(STOP, "True"),
        ),
        Mistake(
            "only one β moved",
            "Only one β has moved. See that the update is inside the loop over the points, and "
            "that `return` is not.",
            edit=("C), C)", "C), C); return beta"),
            recognise=lambda case, beta: not (beta[1:].any() and beta[:-1].any()),
        ),
        Mistake(
            "one sweep only",
            "This is β after one sweep. Each step changes the other points' residuals, so sweep "
            "again until the gap closes. Is `return` inside the loop? Or is your stopping test met "
            "at once? The gap is P − D, in that order, and `old = beta` makes no copy.",
            edit=(STOP, "_ == 1"),
        ),
        Mistake(
            "stops short",
            "Your sweeps are right as far as they go, but end too soon. So " + GO_ON,
            edit=(STOP, "_ == 2", "_ == 3", "_ == 5"),
        ),
        Mistake(
            "box from 0 to C",
            "No β is negative, so nothing can lower the curve. The box constraint runs from −C to "
            "C, and soft-thresholding must keep the sign of u.",
            recognise=rests_under(lambda u, old, eps: np.maximum(0, u - eps)),
        ),
        Mistake(
            "ε unused",
            "You solve the problem for ε = 0. Move u towards 0 by ε before you clip it.",
            recognise=rests_under(lambda u, old, eps: u, share=0.025),
        ),
        Mistake(
            "cut off but not shrunk",
            "A u beyond ε is kept whole. It must also move towards 0, by ε.",
            recognise=rests_under(lambda u, old, eps: u * (abs(u) > eps)),
        ),
        Mistake(
            "clipped before shrinking",
            "No β gets beyond C − ε, because you clip u before soft-thresholding. Clip last.",
            recognise=svr.stops_short_of_C,
        ),
        Mistake(
            "all at once",
            "Your β overshoots. It does if each step of a sweep uses the residuals from before the "
            "sweep, or loses the sign of u. Work out each u from the newest β, and keep its sign.",
            recognise=svr.swings,
        ),
        Mistake(
            "own term not given back",
            "Your u is the plain residual, which already counts the point's own β. Add Kₙₙβₙ back, "
            "so that u is what the other points leave unexplained.",
            recognise=rests_under(lambda u, old, eps: soft(u - old, eps), share=0.3),
        ),
        Mistake(
            "never back to 0",
            "When u is within ε of 0, you leave β as it was. Set it to 0: a point that was a "
            "support vector in an earlier sweep may be inside the tube by now.",
            recognise=rests_under(lambda u, old, eps: np.where(abs(u) > eps, soft(u, eps), old)),
        ),
        Mistake(
            "shrunk past 0",
            "A u smaller than ε is moved through 0 to the other side. It should stop at 0.",
            edit=[(STOP, "_ == 1000"), (SOFT, "np.sign(unexplained) * epsilon")],
        ),
        Mistake(
            "ε halved",
            "You solve the problem for ε/2. The tube reaches ε to each side.",
            recognise=rests_under(lambda u, old, eps: soft(u, eps / 2)),
        ),
        Mistake(
            "ε always subtracted",
            "ε is subtracted whatever the sign of u. Soft-thresholding moves u towards 0, so a "
            "negative u goes up, and a small one stops at 0.",
            recognise=rests_under(lambda u, old, eps: u - eps),
        ),
        Mistake(
            "a point skipped",
            "The first or the last β never moves. Sweep all of `range(len(t))`.",
            recognise=rests_under(lambda u, old, eps: np.r_[0, soft(u, eps)[1:]]),
        ),
        Mistake(
            "residual shrunk, then added",
            "You add soft(residual) to the old β, so the β of a point inside the tube never gets "
            "smaller. Add the point's own term to its residual first, and soft-threshold that sum.",
            recognise=rests_under(lambda u, old, eps: old + soft(u - old, eps)),
        ),
        Mistake(
            "box ignored",
            "Some β break the box constraint. Every step must stop at −C and at C.",
            recognise=lambda case, beta: abs(beta).max() > 1.001 * case["C"],
        ),
        Mistake(
            "the dual falls",
            "Your β has a lower dual than β = 0, and a right step never lowers it. Compare your "
            "first steps with the table worked by hand. Check the signs in u, and that you clip in "
            "every step and not only at the end.",
            recognise=lambda case, beta: dual(case, beta) < -ROUNDING,
        ),
        Mistake(
            "not at the maximum",
            "Your β meets the box constraint and has raised the dual, but not to its maximum. "
            "Compare your first steps with the table worked by hand. If they agree, " + GO_ON,
            recognise=lambda case, beta: dual(case, beta) > 0,
        ),
    ),
)
