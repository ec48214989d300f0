"""What stderr shows during a wait: a live line on a terminal, and a few plain lines elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from storygen.cli.streams import console, is_terminal, one_line, say
from storygen.core.reporter import Reporter

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

SECONDS_BETWEEN_LINES = 10


class PlainProgress(Reporter):
    """For logs: the first status, then one line now and then."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._due = self._started
        self._is_counting = False

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def warn(self, message: str) -> None:
        say(message)

    def status(self, message: str) -> None:
        if not self._is_counting:
            self._now_and_then(message)

    def download(self, name: str, done: int, total: int) -> None:
        self._now_and_then(f"Downloading {name}: {done / 1e6:,.0f} of {total / 1e6:,.0f} MB", is_last=done == total)

    def count(self, message: str, done: int, total: int) -> None:
        self._is_counting = True
        self._now_and_then(f"{message}: {done:,} of {total:,}")

    def _now_and_then(self, message: str, *, is_last: bool = False) -> None:
        if is_last or time.monotonic() >= self._due:
            self._due = time.monotonic() + SECONDS_BETWEEN_LINES
            say(f"{message} ({self.seconds:.0f} s)")


class _LiveProgress(PlainProgress):
    def __init__(self) -> None:
        from rich import progress as columns
        from rich.live import Live

        super().__init__()
        stderr = console(stderr=True)
        label = columns.TextColumn("{task.description}", markup=False)
        bar, left = columns.BarColumn(), columns.TimeRemainingColumn()
        self._waiting = columns.Progress(columns.SpinnerColumn(), label, columns.TimeElapsedColumn(), console=stderr)
        self._bytes = columns.Progress(label, bar, columns.DownloadColumn(), left, console=stderr)
        self._counts = columns.Progress(label, bar, columns.MofNCompleteColumn(), left, "left", console=stderr)
        self._tasks: dict[Progress, TaskID] = {}
        self.live = Live(console=stderr, transient=True, redirect_stdout=False, refresh_per_second=8)

    def status(self, message: str) -> None:
        if self._counts not in self._tasks:
            self._show(self._waiting, message)

    def download(self, name: str, done: int, total: int) -> None:
        self._show(self._bytes, f"Downloading {name}", done, total)

    def count(self, message: str, done: int, total: int) -> None:
        self._show(self._counts, message, done, total)

    def _show(self, progress: "Progress", message: str, done: int = 0, total: int | None = None) -> None:
        if progress not in self._tasks:
            self._tasks[progress] = progress.add_task("", completed=done, total=total)
        progress.update(self._tasks[progress], description=one_line(message), completed=done, total=total)
        self.live.update(progress)


@contextmanager
def waiting() -> Iterator[PlainProgress]:
    if not is_terminal(sys.stderr):
        yield PlainProgress()
        return
    progress = _LiveProgress()
    with progress.live:
        yield progress
