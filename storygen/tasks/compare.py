"""Single requests with no repairs, counted: how reliably does a model hand a story over?"""

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from storygen.core.chat import Json, Model
from storygen.core.errors import AccessError, ModelError
from storygen.core.story import Attempt, Price, Story, total_cost
from storygen.core.workers import Workers
from storygen.storage.files import write_atomically
from storygen.writing.judging import ask, judge
from storygen.writing.parts import Part
from storygen.writing.request import build_request
from storygen.writing.settings import Settings

Z_95 = 1.959964


@dataclass(frozen=True)
class Rate:
    count: int
    of: int

    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% score interval, which stays honest at 0 or 20 of 20."""
        if not self.of:
            return None
        centre = self.count + Z_95**2 / 2
        spread = Z_95 * math.sqrt(self.count * (self.of - self.count) / self.of + Z_95**2 / 4)
        scale = self.of + Z_95**2
        return round(max(0.0, (centre - spread) / scale), 4), round(min(1.0, (centre + spread) / scale), 4)


@dataclass
class Trial:
    model: str
    price: Price | None
    stories: list[Story] = field(default_factory=list)
    errors: list[ModelError] = field(default_factory=list)

    @property
    def runs(self) -> int:
        return len(self.stories) + len(self.errors)

    def rates(self) -> dict[str, Rate]:
        """A request that failed says nothing about the model, so rates are over the replies that came."""
        stories, calls = self.stories, self._calls()
        complete = (story.ok and not story.has_finding("wrong-language") for story in stories)
        return {
            "function_calls": Rate(len(calls), len(stories)),
            "xml_declarations": Rate(sum(call.xml_declaration for call in calls), len(calls)),
            "double_escaped": Rate(sum(story.has_finding("double-escaped") for story in stories), len(stories)),
            "complete": Rate(sum(complete), len(stories)),
        }

    def summary(self) -> Json:
        attempts = [story.attempts[0] for story in self.stories]
        seconds = [call.seconds or 0 for call in self._calls()]
        rates = self.rates()
        return {
            "model": self.model,
            "runs": self.runs,
            "errors": len(self.errors),
            **{name: rate.count for name, rate in rates.items()},
            "mean_seconds": round(sum(seconds) / len(seconds), 3) if seconds else None,
            "input_tokens": _total([attempt.input_tokens for attempt in attempts]),
            "output_tokens": _total([attempt.output_tokens for attempt in attempts]),
            "cost_usd": total_cost(attempts, self.price),
            "intervals": {name: rate.interval() for name, rate in rates.items()},
        }

    def _calls(self) -> list[Attempt]:
        return [story.attempts[0] for story in self.stories if story.attempts[0].function_called]


def run_trial(
    trial: Trial,
    model: Model,
    part: Part,
    settings: Settings,
    *,
    runs: int,
    jobs: int,
    keep_as: Callable[[int], Path] | None,
    advance: Callable[[], None],
) -> None:
    """Fills `trial` as replies arrive. A refused key or an unknown model ends it early."""
    request = build_request(part, settings)

    def one_run(number: int) -> Story:
        seed = None if request.seed is None else request.seed + number - 1
        reply, reading, attempt = ask(model, replace(request, seed=seed))
        if keep_as:
            write_atomically(keep_as(number), json.dumps(reply.raw).encode())
        return replace(judge(reading, part.entries, settings), attempts=(attempt,))

    workers: Workers[Story] = Workers()
    started = 0
    while True:
        refused = any(isinstance(error, AccessError) for error in trial.errors)
        while started < runs and workers.busy < jobs and not refused:
            started += 1
            workers.start(partial(one_run, started))
        if not workers.busy:
            return
        try:
            trial.stories.append(workers.next_result())
        except ModelError as error:
            trial.errors.append(error)
        advance()


def reply_path(folder: Path, position: int, model: str, number: int) -> Path:
    """The position keeps apart models whose names differ only in punctuation."""
    slug = re.sub(r"[^\w.-]+", "-", model)[-60:]
    return folder / f"{position}-{slug}-{number:03}.json"


def _total(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))
