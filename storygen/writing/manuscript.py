"""A story in progress: its list, its settings and the best text so far."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from storygen.core.chat import Model, Reply, Request
from storygen.core.reporter import Reporter
from storygen.core.story import PARAGRAPH_BREAK, Attempt, AttemptKind, Entry, Story
from storygen.replies.preview import preview
from storygen.replies.reading import Reading
from storygen.writing.judging import join, judge, merit
from storygen.writing.parts import Part
from storygen.writing.settings import Settings

# Threads gain nothing by checking at once, and lose much: every pattern match hands the interpreter to another.
_JUDGING = threading.Lock()


@dataclass(frozen=True)
class Exchange:
    """The latest request for a part and what came of it, which a repair goes on from."""

    request: Request
    reply: Reply
    reading: Reading


@dataclass
class Manuscript:
    """`kept` always holds the best reading of each part so far, so that a failed request loses nothing."""

    model: Model
    settings: Settings
    entries: Sequence[Entry]
    reporter: Reporter
    part: Part
    kept: dict[int, Reading] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)
    exchange: Exchange | None = None
    proofread: list[tuple[str, str]] = field(default_factory=list)
    """Sentences that the model has had its chance to correct."""
    _judged: list[tuple[object, Story]] = field(default_factory=list)

    def begin(self, part: Part) -> None:
        self.part, self.exchange = replace(part, so_far=self.text), None

    @property
    def text(self) -> str:
        return PARAGRAPH_BREAK.join(reading.draft.text for reading in self.kept.values() if reading.draft)

    @property
    def best(self) -> Reading:
        """Of the current part."""
        return self.kept.get(self.part.number, Reading(None, ()))

    def judged(self, reading: Reading) -> Story:
        """As the current part."""
        return self._judge(reading, self.part.entries, self.settings.length and self.part.length)

    def whole(self) -> Story:
        return self._judge(join(list(self.kept.values())), self.entries, self.settings.length)

    def offer(self, reading: Reading) -> bool:
        """Keeps the reading if it is the best of its part."""
        is_better = self.part.number not in self.kept or merit(self.judged(reading)) > merit(self.judged(self.best))
        if is_better:
            self.keep(reading)
        return is_better

    def keep(self, reading: Reading) -> None:
        self.kept[self.part.number] = reading

    def ask(self, request: Request, kind: AttemptKind, *, shown_after: str | None = None) -> Reply:
        """With `shown_after`, the reply is story text that follows it, and may be watched as it comes."""
        if shown_after is not None and self.reporter.shows_text:
            request = replace(request, watch=lambda reply: self.reporter.text(shown_after + preview(reply)))
        started = time.monotonic()
        reply = self.model.send(request)
        seconds = round(time.monotonic() - started, 3)
        tokens = reply.input_tokens, reply.output_tokens
        self.attempts.append(Attempt(False, False, seconds, *tokens, kind, self.part.number))
        return reply

    def tell(self, activity: str, *, of_whole: bool = False) -> None:
        number, parts = self.part.number, self.part.number + self.part.parts_left
        place = "" if of_whole or parts == 1 else f", part {number} of {parts}"
        self.reporter.status(f"{self.model.name} is {activity}{place}")

    def _judge(self, reading: Reading, entries: Sequence[Entry], length: int | None) -> Story:
        key = (reading.draft, reading.findings, reading.notes, list(entries), length)
        story = next((story for known, story in self._judged if known == key), None)
        if story is None:
            with _JUDGING:
                story = judge(reading, entries, self.settings, length)
            self._judged.append((key, story))
        return story
