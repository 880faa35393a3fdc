"""Only the result is judged, so any sound learning-rate schedule passes."""

import numpy as np

import svmkit
from autograder import Edge, Exercise, Mistake
from autograder.exercises.common import descent, pictures


def penalty(C0: str) -> tuple[str, str]:
    """The edit that trains with this in place of C0."""
    return "ws, bs = [], []", f"ws, bs, C0 = [], [], {C0}"


exercise = Exercise(
    "train_sgd",
    points=3,
    reference=svmkit.train_sgd,
    hints=(
        "Start from w = 0 and b = 0. In each epoch, go through fresh `minibatches`, and for each "
        "one step against `risk_subgradient` of its rows.",
        "Steps must shrink. Count them with one t that runs on through all the epochs, and use the "
        "learning rate 1/(t + C0). Pass C0 as it is: the sub-gradient already averages over the "
        "batch.",
        "For each batch: t += 1, then w ← w − grad_w/(t + C0), and likewise b. Keep every (w, b) "
        "in lists, and return the mean of their last half.",
    ),
    cases=descent.problems,
    edges=(
        Edge(
            "a short run on rows that are sorted by label",
            "It must run for any number of epochs, and shuffle the rows in each.",
            descent.short_runs,
            across=descent.follows_the_order,
        ),
    ),
    judge=descent.judge,
    where_to_look=(
        "Print the risk after each epoch. If it keeps jumping about, the steps are not shrinking: "
        "does t grow with every batch? If it is still falling at the end, they are too small. "
        "If it is printed once or never, `return` is inside a loop."
    ),
    seconds=10,
    mistakes=(
        Mistake(
            "not shuffled",
            "Your batches follow the order of the rows. On data sorted by label, each then sees "
            "one class only, and the plane swings to and fro. Draw fresh `minibatches` with `rng` "
            "in every epoch, and use their row numbers.",
            edit=("rng.permutation(N)", "np.arange(N)"),
            recognise=lambda case, plane: descent.is_short(case),
        ),
        Mistake(
            "never moved",
            "`w` is still 0. Is each step's result stored back in `w`, and is that the `w` that "
            "you return?",
            lambda X, y, C0, epochs, M, rng: (np.zeros(X.shape[1]), 0.0),
            lambda case, plane: not plane[0].any(),
        ),
        Mistake(
            "bias never updated",
            "`b` is still exactly 0, so the plane is stuck at the origin. The bias needs its own "
            "step, and its own average.",
            edit=("b - grad_b / (t + C0)", "b"),
            recognise=lambda case, plane: plane[1] == 0,
        ),
        Mistake(
            "one batch only",
            "Your plane fits the labels of one batch only. Check that the inner loop gives every "
            "batch its turn, and that each step takes the same rows of `X` and of `y`.",
            edit=("X[rows], y[rows]", "X[:M], y[:M]"),
            recognise=descent.fits_a_batch_of_one_class,
        ),
        Mistake(
            "step uphill",
            "Your `w` points the opposite way from the optimum's. The gradient points uphill, so "
            "each step must go against it.",
            edit=[("w - grad", "w + grad"), ("b - grad", "b + grad")],
            recognise=lambda case, plane: case["y"] @ case["X"] @ plane[0] < 0,
        ),
        Mistake(
            "bias regularized",
            "You reach the optimum of a risk that also penalizes b². If `b` rides along as an "
            "extra weight, keep it out of the shrinking.",
            edit=("b - grad_b", "b - (b + grad_b)"),
            recognise=descent.has_small_bias,
        ),
        Mistake(
            "penalty too small",
            "Your `w` fits a smaller penalty than C0. `risk_subgradient` expects C0 itself, not "
            "the library form's C, and has already averaged over the batch. So do not divide "
            "again, by M or by N.",
            edit=penalty("C0 / M"),
            recognise=descent.fits_a_smaller_penalty,
        ),
        Mistake(
            "batch summed, or no regularizer",
            "Your `w` fits a far larger penalty than C0. Check that the batch's slopes are "
            "averaged, not added up or scaled by N/M, and that the step has the regularizer's "
            "term.",
            edit=penalty("C0 * M"),
            recognise=descent.fits_a_larger_penalty,
        ),
        Mistake(
            "C0 unused",
            "You reach the optimum for C0 = 1, whatever C0 is given. Pass it on to the "
            "sub-gradient.",
            edit=penalty("1"),
            recognise=lambda case, plane: descent.fits(case, plane, 1),
        ),
        Mistake(
            "steps too large",
            "Your risk is higher than at w = 0, so the steps overshoot or go uphill. Their size "
            "should be 1/(t + C0), brackets included, t must keep growing, and `b` too must step "
            "against its gradient.",
            edit=[
                (f"{grad} / (t + C0)", f"{grad} * (1 / t + C0)") for grad in ("grad_w", "grad_b")
            ],
            recognise=lambda case, plane: (
                case["C0"] < 1 or descent.risk_of(case, plane) > case["C0"]
            ),
        ),
        Mistake(
            "not settled",
            "Your `w` points roughly the right way, but the plane is not the best one. Count your "
            "steps: there should be one for every batch of every epoch. `for t in (1, T + 1)` "
            "without `range` takes two, and `return` inside a loop ends it. If the count is right, "
            "see that each step has a new batch. Then print the learning rate, which must shrink, "
            "and no faster than 1/t.",
            recognise=descent.points_the_right_way,
        ),
    ),
    picture=pictures.risk_terms,
)
