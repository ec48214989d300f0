"""What every format says about a story, besides its text."""

import re
from dataclasses import dataclass

from storygen.core.story import Status, Story

PROBABLE_NOTE = "a likely form that no dictionary confirmed"
_WORDS_IN_HEADING = 4
# What XML forbids, and what can steer a terminal or reverse the text around it.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LINE_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029]+")


@dataclass(frozen=True)
class GlossaryRow:
    word: str
    forms: str
    meaning: str
    status: Status


def printable(text: str) -> str:
    """One line without control characters. Escape after this: dropping a character can join others into syntax."""
    return _LINE_BREAKS.sub(" ", _UNPRINTABLE.sub("", text))


def heading(story: Story) -> str:
    """The title. A story without one goes by its words."""
    words = [word.word for word in story.words]
    if len(words) > _WORDS_IN_HEADING:
        words[_WORDS_IN_HEADING:] = ["…"]
    return printable(story.title or "").strip() or printable(" · ".join(words)).strip() or f"Story {story.id}"


def notices(story: Story) -> list[str]:
    """What the reader must be told before trusting the story."""
    lines = list(dict.fromkeys(story.warnings))
    if story.text is None:
        lines.append("No story could be read from the model's reply.")
    if story.missing:
        lines.append(f"Missing from the story: {', '.join(story.missing)}.")
    return lines


def has_probable_form(story: Story) -> bool:
    return any(span.verdict == "probable" for span in story.spans)


def glossary(story: Story) -> list[GlossaryRow]:
    return [
        GlossaryRow(word.word, ", ".join(story.forms(word.word)), word.definition, word.status) for word in story.words
    ]
