"""The quiz results, run through FSRS. The outcome is cached, but the log alone is the truth: any doubt replays it."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import msgspec
from fsrs import Card, Rating, Scheduler

from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.resources import cache_dir
from storygen.language.tags import Language, primary_code
from storygen.storage.files import make_folder, write_atomically
from storygen.storage.practice_log import ANSWERS, Answer
from storygen.study.practice import word_key

# There is one story a day, so no step is shorter than that. Without fuzzing, a replay always gives the same dates.
FSRS = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
# Every time zone starts its day on a quarter of an hour.
QUARTER_SECONDS = 900

_RATINGS = {"right": Rating.Good, "accent": Rating.Hard, "wrong-form": Rating.Hard}
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
# An answer given under a clock that was further ahead would put its word out of reach.
_FURTHEST_AHEAD = timedelta(days=30)
_METHOD = repr((1, FSRS.to_dict(), _RATINGS)).encode()
_LINES_WORTH_CACHING = 1000


@dataclass(slots=True)
class Memory:
    word: str
    card: Card
    reviews: int = 0
    lapses: int = 0
    """Times that it was forgotten after its first review."""
    misses: int = 0


@dataclass
class Replay:
    memories: dict[str, Memory] = field(default_factory=dict)
    answers_by_quarter: dict[int, int] = field(default_factory=dict)
    latest: datetime = _LONG_AGO
    """Stands in for an answer's time where that cannot be read, or cannot be true."""
    doubts_a_time: bool = False

    def add(self, answers: Iterable[Answer], language: Language, now: datetime) -> "Replay":
        quarters, horizon = Counter(self.answers_by_quarter), now + _FURTHEST_AHEAD
        for answer in answers:
            if primary_code(answer.lang) == language.code:
                time = _time_of(answer) or self.latest
                if time > horizon:
                    self.doubts_a_time = True
                else:
                    self.latest = time
                self._review(word_key(answer.word, language), answer, self.latest)
                quarters[int(self.latest.timestamp()) // QUARTER_SECONDS] += 1
        self.answers_by_quarter = dict(quarters)
        return self

    def _review(self, key: str, answer: Answer, at: datetime) -> None:
        memory = self.memories.get(key) or self.memories.setdefault(key, Memory(answer.word, Card(card_id=0, due=at)))
        rating = min(_RATINGS.get(answer.outcome, Rating.Again), Rating.Hard if answer.hinted else Rating.Good)
        # A clock that was set back must not make time run backwards for a word.
        memory.card, _ = FSRS.review_card(memory.card, rating, max(at, memory.card.last_review or at))
        memory.lapses += rating == Rating.Again and memory.reviews > 0
        memory.misses += answer.outcome != "right"
        memory.reviews += 1


@dataclass
class _Cached:
    lines: int = 0
    digest: bytes = b""
    unread: list[int] = field(default_factory=list)
    replay: Replay = field(default_factory=Replay)


def replay_log(language: Language, now: datetime, reporter: Reporter) -> Replay:
    lines, cached = ANSWERS.lines(reporter), _Cached()
    name = hashlib.sha256(os.fsencode(ANSWERS.path.absolute())).hexdigest()[:16]
    path = cache_dir() / "schedules" / f"{name}-{language.code}"
    with suppress(OSError, msgspec.MsgspecError):
        found = msgspec.json.decode(path.read_bytes(), type=_Cached)
        last_second = max(found.replay.answers_by_quarter, default=0) * QUARTER_SECONDS
        if found.digest == _digest(lines[: found.lines]) and last_second < (now + _FURTHEST_AHEAD).timestamp():
            cached = found
    cached.replay.add(ANSWERS.parse(lines, cached.unread, skip=cached.lines), language, now)
    ANSWERS.report(cached.unread, reporter)
    if len(lines) - cached.lines >= _LINES_WORTH_CACHING and not cached.replay.doubts_a_time:
        cached.lines, cached.digest = len(lines), _digest(lines)
        with suppress(InputError):
            write_atomically(make_folder(path.parent) / path.name, msgspec.json.encode(cached))
    return cached.replay


def _digest(lines: list[bytes]) -> bytes:
    return hashlib.sha256(b"\n".join([_METHOD, *lines])).digest()


def _time_of(answer: Answer) -> datetime | None:
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(answer.at or "")
        return max(time.astimezone(UTC), _LONG_AGO)
    return None
