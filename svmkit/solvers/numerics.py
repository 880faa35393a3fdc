"""The conditions that the solvers run under: one BLAS thread, and no floating-point warnings.

They make thousands of small BLAS calls. Waking threads for each costs more than it saves, and far
more when other notebooks are using the cores. An overflow needs no warning of its own, since no
answer is accepted without its certificate.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")  # a search that takes milliseconds


@contextmanager
def numerics() -> Iterator[None]:
    """The thread limit is process-wide, so the last of several fits to finish lifts it."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_libraries().limit(limits=1))
        _users += 1
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
