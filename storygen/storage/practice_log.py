"""What a learner has done: each answer in a quiz, and each word declared known."""

from dataclasses import dataclass

from storygen.core.story import Story
from storygen.storage import migrations
from storygen.storage.log import Log
from storygen.storage.record import timestamp


@dataclass(frozen=True, kw_only=True)
class Answer:
    at: str | None = None
    lang: str
    story: str | None = None
    word: str
    outcome: str
    hinted: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """The latest one for a word holds."""

    at: str
    lang: str
    word: str
    known: bool


ANSWERS = Log("practice.jsonl", Answer, migrations.PRACTICE_LOG)
DECLARATIONS = Log("known.jsonl", Declaration, migrations.KNOWN_LOG)


def record_answer(story: Story, word: str, outcome: str, *, hinted: bool = False) -> None:
    answer = Answer(at=timestamp(), lang=story.lang, story=story.id, word=word, outcome=outcome, hinted=hinted or None)
    ANSWERS.append([answer])
