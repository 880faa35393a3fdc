"""Which points to work on next.

All the free points, since they can only move together, and some bound points that want to move.
Those are drawn at random, the more eager the likelier. The most eager of all are neighbours, and
a set of neighbours corrects one spot while it upsets all the others.
"""

import numpy as np

from svmkit.arrays import Indices, Vector

FEWEST_NEWCOMERS, USUAL_NEWCOMERS = 160, 256
BYSTANDERS = 30


def working_set(
    beta: Vector, pull: Vector, low: Vector, high: Vector, largest: int, rng: np.random.Generator
) -> Indices:
    """At most `largest` points, given each one's pull: its residual minus the bias."""
    rising, falling = beta == low, beta == high
    free = np.flatnonzero(~(rising | falling))
    room = min(max(FEWEST_NEWCOMERS, np.count_nonzero(beta) / 2), USUAL_NEWCOMERS)
    room = int(min(max(room, len(free) / 2), largest / 3, len(beta) - len(free)))
    urge = np.where(rising, pull, -pull)
    urge[free] = -np.inf
    eager = np.flatnonzero(urge > 0)
    if len(eager) > room:  # Σβ = 0, so we want as many to rise as to fall
        up, down = eager[rising[eager]], eager[falling[eager]]
        up = _draw(up, urge[up], max(room // 2, room - len(down)), rng)
        newcomers = [up, _draw(down, urge[down], room - len(up), rng)]
    else:  # take those too that the others' moves are about to disturb
        count = min(room, 2 * len(eager) + BYSTANDERS)
        newcomers = [np.argpartition(-urge, count - 1)[:count]]
    free = _draw(free, np.abs(pull[free]), largest - sum(map(len, newcomers)), rng)
    return np.concatenate([free, *newcomers])


def _draw(points: Indices, urge: Vector, count: int, rng: np.random.Generator) -> Indices:
    """`count` of the points, with chances that grow as the square of their urge."""
    if len(points) <= count:
        return points
    waiting_time = rng.standard_exponential(len(points)) / urge**2
    return points[np.argpartition(waiting_time, count)[:count]]
