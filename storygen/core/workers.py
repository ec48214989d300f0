"""Running tasks side by side, so that Ctrl-C never has to wait for a request."""

import queue
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


def start_thread(work: Callable[[], None]) -> None:
    """Where the system refuses another thread, the work is done in this one."""
    try:
        threading.Thread(target=work, daemon=True).start()
    except RuntimeError:
        work()


class Workers(Generic[Result]):
    """Unlike an executor's, these threads do not hold the program open at its end."""

    def __init__(self) -> None:
        self.busy = 0
        self._finished: queue.SimpleQueue[tuple[Result] | Exception] = queue.SimpleQueue()

    def start(self, task: Callable[[], Result]) -> None:
        def run() -> None:
            try:
                self._finished.put((task(),))
            except Exception as error:
                self._finished.put(error)

        start_thread(run)
        self.busy += 1

    def next_result(self, timeout: float | None = None) -> Result:
        """Raises what the task raised, or TimeoutError."""
        try:
            finished = self._finished.get(timeout=timeout)
        except queue.Empty:
            raise TimeoutError from None
        self.busy -= 1
        if isinstance(finished, Exception):
            raise finished
        return finished[0]
