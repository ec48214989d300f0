"""What a batch is likely to cost, and stopping before it costs more than allowed."""

import json
from dataclasses import asdict, dataclass, replace

from storygen.core.story import Attempt, Price, total_cost
from storygen.tasks.batch.plan import Job
from storygen.writing.parts import plan_parts
from storygen.writing.request import build_request
from storygen.writing.settings import Settings

CHARACTERS_PER_TOKEN = 4
TOKENS_PER_WORD = 1.6
TOKENS_PER_TAG = 12


@dataclass(frozen=True)
class Estimate:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.requests + other.requests,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )

    def cost(self, price: Price) -> float:
        """Priced request by request, since some prices rise with a request's size."""
        requests = max(1, self.requests)
        return requests * price(self.input_tokens // requests, self.output_tokens // requests)


def estimate(job: Job, settings: Settings) -> Estimate:
    """Rough, and for first tries only: repairs and a model's thinking come on top."""
    total = Estimate()
    for part in plan_parts(job.entries, settings.length):
        request = build_request(replace(part, so_far="word " * part.length * (part.number - 1)), settings)
        sent = request.system + request.user + json.dumps([asdict(function) for function in request.functions])
        written = TOKENS_PER_WORD * part.length * (2 if settings.native else 1) + TOKENS_PER_TAG * len(part.entries)
        total += Estimate(1, len(sent) // CHARACTERS_PER_TOKEN, round(written))
    return total


class Budget:
    def __init__(self, price: Price, limit: float | None, settings: Settings) -> None:
        self.spent = 0.0
        self.guessed = False
        """Some replies gave no token counts, and were charged at the estimate."""
        self.price = price
        self._limit = limit
        self._settings = settings
        self._dearest: float | None = None

    def allows(self, job: Job, under_way: int) -> bool:
        """Each story under way is expected to cost as much as the dearest so far. The first goes alone."""
        if self._limit is None:
            return True
        if self._dearest is None:
            return under_way == 0 and self._estimated(job) <= self._limit
        return round(self.spent + (under_way + 1) * self._dearest, 10) <= self._limit

    def charge(self, job: Job, attempts: tuple[Attempt, ...]) -> None:
        if not attempts:
            return
        cost = total_cost(attempts, self.price)
        if cost is None:
            self.guessed = True
            cost = self._estimated(job) * len(attempts)
        self.spent += cost
        self._dearest = max(cost, self._dearest or 0)

    def _estimated(self, job: Job) -> float:
        return estimate(job, self._settings).cost(self.price)
