"""When each word is due, and which to take today."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Literal

from storygen.core.reporter import SILENT, Reporter
from storygen.core.story import Entry
from storygen.language.tags import Language
from storygen.study.known import known_words
from storygen.study.practice import word_key
from storygen.study.replay import FSRS, QUARTER_SECONDS, Replay, replay_log

State = Literal["new", "learning", "remembered", "due", "known"]

# A word counts as remembered once it is likely to last this many days.
REMEMBERED_DAYS = 21


class Schedule:
    """`now` has the learner's time zone, which decides where a day ends."""

    def __init__(self, replay: Replay, known: dict[str, str], language: Language, now: datetime) -> None:
        self.memories, self.known, self.today = replay.memories, known, now.date()
        self._replay, self._language, self._now = replay, language, now

    @classmethod
    def load(cls, language: Language, now: datetime, reporter: Reporter = SILENT) -> "Schedule":
        return cls(replay_log(language, now, reporter), known_words(language, reporter), language, now)

    @cached_property
    def answers_by_day(self) -> Counter[date]:
        days: Counter[date] = Counter()
        for quarter, count in self._replay.answers_by_quarter.items():
            days[self._day(datetime.fromtimestamp(quarter * QUARTER_SECONDS, UTC))] += count
        return days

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
        due.sort(key=lambda item: FSRS.get_card_retrievability(item[1].card, self._now + timedelta(days=1)))
        chosen = [listed.get(key) or Entry(memory.word, memory.word) for key, memory in due[:size]]
        return [*chosen, *(entry for entry in listed.values() if self.state(entry.word) == "new")][:size]

    def streak(self) -> int:
        """Days in a row with an answer. Today does not break it before it is over."""
        last = self.today - timedelta(days=self.today not in self.answers_by_day)
        return next(
            days for days in range(len(self.answers_by_day) + 1) if last - timedelta(days) not in self.answers_by_day
        )

    def _day(self, time: datetime) -> date:
        return time.astimezone(self._now.tzinfo).date()
