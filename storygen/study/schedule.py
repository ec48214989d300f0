"""When each word is due: FSRS, replayed from the quiz results. Nothing else is stored, so nothing can drift."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from fsrs import Card, Rating, Scheduler

from storygen.core.reporter import SILENT, Reporter
from storygen.core.story import Entry
from storygen.language.tags import Language, primary_code
from storygen.storage.practice_log import ANSWERS, Answer
from storygen.study.known import known_words
from storygen.study.practice import word_key

State = Literal["new", "learning", "remembered", "due", "known"]

# A word counts as remembered once it is likely to last this many days.
REMEMBERED_DAYS = 21
# There is one story a day, so no step is shorter than that. Without fuzzing, a replay always gives the same dates.
_FSRS = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_RATINGS = {"right": Rating.Good, "accent": Rating.Hard, "wrong-form": Rating.Hard}
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_FAR_AHEAD = datetime(9000, 1, 1, tzinfo=UTC)


@dataclass(slots=True)
class Memory:
    word: str
    card: Card
    reviews: int = 0
    lapses: int = 0
    """Times that it was forgotten after its first review."""
    misses: int = 0


class Schedule:
    """`now` has the learner's time zone, which decides where a day ends."""

    def __init__(self, answers: Iterable[Answer], known: dict[str, str], language: Language, now: datetime) -> None:
        self.known, self.today = known, now.date()
        self.memories: dict[str, Memory] = {}
        self.answers_by_day: Counter[date] = Counter()
        self._language, self._now = language, now
        at = _LONG_AGO
        for answer in answers:
            if primary_code(answer.lang) == language.code:
                at = _time_of(answer) or at
                self._review(answer, at)

    @classmethod
    def load(cls, language: Language, now: datetime, reporter: Reporter = SILENT) -> "Schedule":
        return cls(ANSWERS.read(reporter), known_words(language, reporter), language, now)

    def key(self, word: str) -> str:
        return word_key(word, self._language)

    def state(self, word: str) -> State:
        memory = self.memories.get(self.key(word))
        if self.key(word) in self.known:
            return "known"
        if memory is None:
            return "new"
        if self._day(memory.card.due) <= self.today:
            return "due"
        return "remembered" if (memory.card.stability or 0) >= REMEMBERED_DAYS else "learning"

    def due(self, word: str) -> date | None:
        memory = self.memories.get(self.key(word))
        return None if memory is None or self.key(word) in self.known else self._day(memory.card.due)

    def next_due(self) -> date | None:
        return min(filter(None, (self.due(memory.word) for memory in self.memories.values())), default=None)

    def learned(self) -> list[str]:
        """Known words, and those that are well remembered."""
        lasting = (each.word for each in self.memories.values() if (each.card.stability or 0) >= REMEMBERED_DAYS)
        return [*self.known.values(), *lasting]

    def choose(self, entries: Sequence[Entry], size: int) -> list[Entry]:
        """What is due, most at risk first, then new words in the list's order. A due word need not be listed."""
        listed = {self.key(entry.word): entry for entry in entries}
        due = [(key, memory) for key, memory in self.memories.items() if self.state(memory.word) == "due"]
        due.sort(key=lambda item: _FSRS.get_card_retrievability(item[1].card, self._now + timedelta(days=1)))
        chosen = [listed.get(key) or Entry(memory.word, memory.word) for key, memory in due[:size]]
        return [*chosen, *(entry for entry in listed.values() if self.state(entry.word) == "new")][:size]

    def streak(self) -> int:
        """Days in a row with an answer. Today does not break it before it is over."""
        last = self.today - timedelta(days=self.today not in self.answers_by_day)
        return next(
            days for days in range(len(self.answers_by_day) + 1) if last - timedelta(days) not in self.answers_by_day
        )

    def _review(self, answer: Answer, at: datetime) -> None:
        key = self.key(answer.word)
        memory = self.memories.get(key) or self.memories.setdefault(key, Memory(answer.word, Card(card_id=0, due=at)))
        rating = min(_RATINGS.get(answer.outcome, Rating.Again), Rating.Hard if answer.hinted else Rating.Good)
        # A clock that was set back must not make time run backwards for a word.
        memory.card, _ = _FSRS.review_card(memory.card, rating, max(at, memory.card.last_review or at))
        memory.lapses += rating == Rating.Again and memory.reviews > 0
        memory.misses += answer.outcome != "right"
        memory.reviews += 1
        self.answers_by_day[self._day(at)] += 1

    def _day(self, time: datetime) -> date:
        return time.astimezone(self._now.tzinfo).date()


def _time_of(answer: Answer) -> datetime | None:
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(answer.at or "")
        return min(max(time.astimezone(UTC), _LONG_AGO), _FAR_AHEAD)
    return None
