"""Figures for lessons 09 and 12: other classifiers, and more than two classes."""

from itertools import combinations

import numpy as np

from svmkit.arrays import Classes, Matrix
from svmkit.explore.charts import scatter
from svmkit.explore.explorers.fitting import logistic_regression
from svmkit.explore.explorers.in_practice import neighbour_scores
from svmkit.explore.explorers.many_classes import KINDS, region, territories
from svmkit.explore.explorers.samples import BILL_AXES, bills, standard_bills
from svmkit.explore.figures import Figure
from svmkit.explore.scales import chart, named_axis
from svmkit.explore.scene import Area, Dots, Lines, Mark, Texts
from svmkit.explore.shapes import View, circle, classes, curve, curves, line, rectangle
from svmkit.numerals import shown
from svmkit.reference.in_practice import knn_predict
from svmkit.solvers.fit import fit_svm

_SPECIES = ("Adélie", "Chinstrap", "Gentoo")
_KINDS = [(*kind[:3], name) for kind, name in zip(KINDS, _SPECIES, strict=True)]
_BILLS = View((31, 61), (12.5, 22), BILL_AXES, stretch=0.36)
_SCORES = np.array([(2, 0.5, -2), (1, 1.5, -2), (1, 0.5, -1)])  # of the lesson's three points
_EMAILS = ((2.5, 1), (1.5, 1), (0.5, -1), (-0.5, 1), (-0.5, -1), (-1.5, -1), (-2, -1))


def three_rivals() -> Figure:
    """Two penguin species, three times. The SVM draws a smooth curve between them, logistic
    regression a straight line, and nearest neighbours a ragged one, all in about the same place."""
    X, y = standard_bills()
    w, b = logistic_regression(X, y, C=1)
    scores = {
        "Gaussian SVM": fit_svm(X, y, 1, "gaussian").scores,
        "Logistic regression": lambda new: new @ w + b,
        "5 nearest neighbours": lambda new: neighbour_scores(X, y, new, k=5),
    }
    features = ("bill length (standardized)", "bill depth (standardized)")
    for name, score in scores.items():
        yield scatter(name, (X, y), _SPECIES[:2], features, boundary=score, radius=2.2)


def two_pulls() -> Figure:
    """Left: the hinge loss has a corner at 1, and the logistic loss is a smooth curve like it.
    Right: the hinge's gradient weight drops from 1 to 0 there, and the logistic one fades away."""
    z = np.linspace(-4, 4, 801)
    losses = curves(z, {"hinge": np.maximum(0, 1 - z), "logistic": np.logaddexp(0, -z)})
    weights = curves(z, {"hinge": z < 1, "logistic": 1 / (1 + np.exp(z))})
    yield chart("A point's loss", "z = y f(x)", "loss", losses)
    yield chart("Its gradient weight", "z = y f(x)", "minus the slope", weights)


def neighbours_vote() -> Figure:
    """A new point among two classes. Its single nearest neighbour is a triangle, but most of its
    five nearest are circles, so the vote changes with k."""
    X = np.array([[1, 1], [1.5, 3], [2, 1.6], [2.3, 3.2], [3.2, 1.2], [0.6, 2.2]])
    X = np.vstack([X, [[3.1, 2.5], [4, 2.6], [4.6, 3.6], [5, 1.8], [3.8, 4], [5.4, 3]]])
    y, new = np.repeat([-1, 1], 6), np.array([2.75, 2.2])
    distances = np.linalg.norm(X - new, axis=1)
    for k in (1, 5):
        nearest = distances.argsort()[:k]
        reach = Lines([new + circle(distances[nearest].max())], width=1, dashed=True)
        title = f"k = {k}: the vote is {'+1' if knn_predict(X, y, new[None], k)[0] > 0 else '−1'}"
        yield scatter(title, (X, y), ringed=nearest, spots={"new point": new}, marks=[reach])


def one_against_one() -> Figure:
    """Three penguin species by their bills, three times. In each plot a straight line separates
    one pair of species, while the third species is faded out."""
    X, y, _, _ = _penguin_svms()
    for i, j in combinations(range(3), 2):
        rows = (y == i) | (y == j)
        svm = fit_svm(X[rows], np.where(y[rows] == j, 1, -1), C=1)
        marks = classes(X, y, 2.2, 0.12, _KINDS) + classes(X[rows], y[rows], 2.2, 1, _KINDS)
        yield _BILLS.panel(f"{_SPECIES[i]} or {_SPECIES[j]}?", [*marks, line(svm.w, svm.b)])


def three_claims() -> Figure:
    """Three species of penguin by bill length and depth, and three lines, each of which cuts one
    species off from the other two. Left: in a grey triangle in the middle no SVM claims a bird, and
    in three yellow wedges two do. Right: the highest score wins, and three regions meet at a
    point."""
    X, y, W, b = _penguin_svms()
    planes, birds = np.column_stack([W, b]), classes(X, y, 2.3, kinds=_KINDS)
    colours = [colour for _, colour, *_ in KINDS]
    twice = [outline for pair in combinations(planes, 2) for outline in region(pair)]
    left = [*map(line, W, b, colours), Area(region(-planes), "muted", 0.3, "all say no")]
    left.append(Area(twice, "gold", 0.3, "two say yes"))
    yield _BILLS.panel("Three SVMs, each asked yes or no", left + birds)
    regions = territories(planes[:, None] - planes, colours)
    yield _BILLS.panel("The highest score wins", regions + birds)


def lead_of_one() -> Figure:
    """The three class scores of each of three points, as dots on a scale. A dashed line stands 1
    above the best other score. Point 0's own score is above its line and has no loss. Point 1's
    is the highest but 0.5 short of the line. Point 2's is the lowest, and 3 short."""
    for own, scores in enumerate(_SCORES):
        needed = np.delete(scores, own).max() + 1
        loss = max(0, needed - scores[own])
        marks = [curve([-1, 3], needed, width=1.3, dashed=True, label="best other score + 1")]
        marks.append(curve(own, [scores[own], scores[own] + loss], "gold", 6, label="loss"))
        marks += classes(np.c_[0:3, scores], np.arange(3), 6, kinds=KINDS)
        across = named_axis("class", [f"{j}{', its own' * (j == own)}" for j in range(3)])
        yield chart(f"Point {own}: loss {loss:g}", across, ("score", -2.5, 2.7), marks, 1)


def seven_emails() -> Figure:
    """The ROC curve of seven emails, on a grid of four columns for the good emails and three rows
    for the spam. It goes up two, right one, diagonally across one square, and right two. Ten and
    a half of the twelve squares lie under it."""
    scores, y = np.transpose(_EMAILS)
    thresholds = np.append(np.inf, np.unique(scores)[::-1])
    path = np.transpose([(scores[y == k] >= thresholds[:, None]).sum(axis=1) for k in (-1, 1)])
    names = [f"θ = {shown(threshold)}" for threshold in thresholds[1:]]
    squares = [rectangle(0, 1, 0, 1) + corner for corner in np.ndindex(4, 3)]
    marks: list[Mark] = [Area([[*path, (4, 0)]], "green", 0.15), Lines(squares, "muted", 0.6)]
    marks += [Lines([path], "green", 3), Dots(path, "green")]
    marks.append(Texts(np.minimum(path[1:] + (0.36, 0), 4.1), names, rise=-14))
    across = named_axis("false positive rate: good mail flagged", ["0", "1/4", "2/4", "3/4", "1"])
    up = named_axis("true positive rate: spam flagged", ["0", "1/3", "2/3", "1"])
    yield chart("", across, up, marks, 1.4)


def _penguin_svms() -> tuple[Matrix, Classes, Matrix, Matrix]:
    X, species = bills("Adelie", "Chinstrap", "Gentoo")
    y = np.unique(species, return_inverse=True)[1]
    svms = [fit_svm(X, np.where(y == j, 1, -1), 0.5) for j in range(3)]
    return X, y, np.array([svm.w for svm in svms]), np.array([svm.b for svm in svms])
