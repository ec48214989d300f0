"""What a run has spent, and a ceiling on it: each request's worst case is set aside before it is sent."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from storygen.core.chat import Reply
from storygen.core.errors import OverBudget
from storygen.core.story import Price

# Few languages fit fewer characters in a token, and providers add instructions of their own about tools.
_ASCII_PER_TOKEN = 3
_ADDED_TOKENS = 300
_ROUNDING = 1e-10


def estimate_tokens(text: str) -> int:
    """On the high side."""
    plain = len(text.encode("ascii", "ignore"))
    return plain // _ASCII_PER_TOKEN + 2 * (len(text) - plain)


@dataclass
class Ticket:
    """Unless it is settled, a request is taken to have cost all that it could."""

    input_tokens: int
    output_tokens: int
    is_reported: bool = False

    def settle(self, reply: Reply) -> None:
        written = estimate_tokens(reply.text + "".join(call.arguments for call in reply.calls))
        self.is_reported = bool(reply.input_tokens and reply.output_tokens is not None)
        self.input_tokens = reply.input_tokens or self.input_tokens
        self.output_tokens = reply.output_tokens or (0 if self.is_reported else written)

    def cancel(self) -> None:
        self.input_tokens, self.output_tokens, self.is_reported = 0, 0, True


class Meter:
    def __init__(self, price: Price | None = None, limit: float | None = None) -> None:
        self.price = price
        self.spent = 0.0
        self.is_estimated = False
        self._limit = limit
        self._reserved: list[float] = []
        self._dearest = 0.0
        self._longest_reply = 0
        self._changed = threading.Condition()

    @contextmanager
    def reserve(self, body: str, needed: int, wanted: int) -> Iterator[Ticket]:
        """The ticket allows `wanted` tokens of output, or at the budget's end fewer, but never under `needed`."""
        ticket = Ticket(estimate_tokens(body) + _ADDED_TOKENS, wanted)
        with self._changed:
            self._changed.wait_for(lambda: self._fits(ticket) or not self._reserved)
            while not self._fits(ticket) and ticket.output_tokens > (least := max(needed, self._longest_reply)):
                ticket.output_tokens = max(least, ticket.output_tokens * 3 // 4)
            if not self._fits(ticket):
                raise OverBudget(f"One more request could cost ${self._worst_case(ticket):.4f}, and pass --max-cost.")
            self._reserved.append(reserved := self._worst_case(ticket))
        try:
            yield ticket
        finally:
            with self._changed:
                self._reserved.remove(reserved)
                self._charge(ticket)
                self._changed.notify_all()

    def stop(self) -> None:
        """No further request is allowed."""
        with self._changed:
            self._limit = -1.0
            self._changed.notify_all()

    def _charge(self, ticket: Ticket) -> None:
        self.spent += (cost := self._cost(ticket))
        self.is_estimated |= not ticket.is_reported
        if ticket.is_reported:
            self._dearest = max(self._dearest, cost)
            self._longest_reply = max(self._longest_reply, ticket.output_tokens)

    def _cost(self, ticket: Ticket) -> float:
        return self.price(ticket.input_tokens, ticket.output_tokens) if self.price else 0.0

    def _worst_case(self, ticket: Ticket) -> float:
        """A server may ignore the limit on its answer, and then its dearest reply is the best guide."""
        return max(self._cost(ticket), self._dearest)

    def _fits(self, ticket: Ticket) -> bool:
        if self._limit is None:
            return True
        return self.spent + sum(self._reserved) + self._worst_case(ticket) <= self._limit + _ROUNDING
