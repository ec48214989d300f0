"""Waiting between tries, shared by all the threads that use one model."""

import random
import threading
import time

from storygen.core.errors import AccessError

FIRST_WAIT_SECONDS = 0.5
LONGEST_BACKOFF_SECONDS = 8.0
LONGEST_WAIT_SECONDS = 120.0
# Workers that were held together do not all return in the same instant.
SPREAD_SECONDS = 0.25


def backoff(failures: int) -> float:
    return min(FIRST_WAIT_SECONDS * 2.0 ** min(failures, 10), LONGEST_BACKOFF_SECONDS) * random.uniform(0.7, 1.0)


class Pacer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._not_before = 0.0
        self._stopped = threading.Event()
        self._reason = ""

    def hold_all(self, seconds: float) -> None:
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + seconds)

    def stop_all(self, reason: str) -> None:
        self._reason = self._reason or reason
        self._stopped.set()

    def wait(self, seconds: float = 0) -> None:
        """Returns when this thread may send. Raises as soon as nobody may."""
        self._stopped.wait(seconds)
        while not self._stopped.is_set() and (left := self._not_before - time.monotonic()) > 0:
            self._stopped.wait(left + random.uniform(0, SPREAD_SECONDS))
        if self._stopped.is_set():
            raise AccessError(self._reason)
