"""Writing a plan's stories, several at a time."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from storygen.core.chat import Model
from storygen.core.errors import AccessError, InputError, StorygenError
from storygen.core.reporter import Reporter
from storygen.core.story import Attempt, Story
from storygen.core.workers import Workers
from storygen.export import export
from storygen.storage.batch_folder import Folder
from storygen.tasks.batch.budget import Budget
from storygen.tasks.batch.plan import Job
from storygen.writing.repair import merit
from storygen.writing.settings import Settings
from storygen.writing.writer import write_story

# After Ctrl-C, a story that is about to arrive is worth this much waiting: it is paid for.
GRACE_SECONDS = 2.0
CLAIMED_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Result:
    job: Job
    state: Literal["written", "found", "failed", "claimed"]
    story: Story | None = None
    error: StorygenError | None = None
    attempts: tuple[Attempt, ...] = ()


def is_done(story: Story, *, redo_incomplete: bool) -> bool:
    """A story that the provider broke off never had its repairs, so it is not done."""
    return not story.has_finding("model-failed") and (story.ok or not redo_incomplete)


class Run:
    def __init__(
        self,
        folder: Folder,
        model: Model,
        settings: Settings,
        report: Callable[[Result], None],
        *,
        jobs: int,
        budget: Budget | None,
        redo_incomplete: bool,
        reporter: Reporter,
    ) -> None:
        self.error: StorygenError | None = None
        """What stopped the run: no further story could have been written or stored."""
        self.over_budget = False
        self._folder = folder
        self._model = model
        self._settings = settings
        self._reporter = reporter
        self._report = report
        self._jobs = jobs
        self._budget = budget
        self._redo_incomplete = redo_incomplete
        self._workers: Workers[Result] = Workers()
        self._claimed: list[Job] = []

    def complete(self, jobs: Iterable[Job]) -> None:
        try:
            self._start_each(jobs)
            # Another run had these. Wait for them, and take over any that it leaves unfinished.
            while self._claimed and not (self.error or self.over_budget):
                time.sleep(CLAIMED_POLL_SECONDS)
                claimed, self._claimed = self._claimed, []
                self._start_each(claimed)
        except (KeyboardInterrupt, OSError, InputError):
            self._drain(GRACE_SECONDS)
            raise

    def _start_each(self, jobs: Iterable[Job]) -> None:
        workers = self._workers
        for job in jobs:
            if found := self._found(job):
                self._report(found)
                continue
            while workers.busy and not self.error and not self._has_room(job):
                self._take(workers.next_result())
            if self.error:
                break
            if not self._has_room(job):
                self.over_budget = True
                break
            workers.start(partial(self._do, job))
        # A provider that refuses everything sends the others back at once; what it had accepted is still kept.
        while workers.busy:
            self._take(workers.next_result())

    def _found(self, job: Job) -> Result | None:
        story = self._folder.read(job.name)
        if story is None or not is_done(story, redo_incomplete=self._redo_incomplete):
            return None
        self._add_formats(job, story)
        return Result(job, "found", story)

    def _add_formats(self, job: Job, story: Story) -> None:
        for path in self._folder.due_exports(job.name):
            export([story], path)

    def _has_room(self, job: Job) -> bool:
        busy = self._workers.busy
        return busy < self._jobs and (self._budget is None or self._budget.allows(job, busy))

    def _take(self, result: Result) -> None:
        if self._budget:
            self._budget.charge(result.job, result.attempts)
        if isinstance(result.error, AccessError | InputError):
            self.error = self.error or result.error
        if result.state == "claimed":
            self._claimed.append(result.job)
        else:
            self._report(result)

    def _drain(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        with suppress(TimeoutError):
            while self._workers.busy:
                with suppress(BrokenPipeError):
                    self._take(self._workers.next_result(max(0, deadline - time.monotonic())))

    def _do(self, job: Job) -> Result:
        try:
            with self._folder.claim(job.name) as ours:
                return self._write_claimed(job) if ours else Result(job, "claimed")
        except InputError as error:
            return Result(job, "failed", error=error)

    def _write_claimed(self, job: Job) -> Result:
        folder = self._folder
        # Another run may have finished it since we last looked.
        if found := self._found(job):
            return found

        earlier = folder.read(job.name)
        folder.reserve(job.name, len(job.entries))
        price = self._budget.price if self._budget else None
        settings = job.settings(self._settings)
        outcome = write_story(
            self._model, job.entries, settings, source=job.source, price=price, reporter=self._reporter
        )
        story = outcome.story
        if story is None:
            return Result(job, "failed", None, outcome.error, outcome.attempts)
        if earlier and not earlier.has_finding("model-failed") and (outcome.error or merit(earlier) > merit(story)):
            story = earlier
        else:
            folder.store(job.name, story)
        self._add_formats(job, story)
        return Result(job, "failed" if outcome.error else "written", story, outcome.error, outcome.attempts)


def left_to_do(jobs: Iterable[Job], folder: Folder, *, redo_incomplete: bool) -> Iterator[Job]:
    for job in jobs:
        story = folder.read(job.name)
        if story is None or not is_done(story, redo_incomplete=redo_incomplete):
            yield job
