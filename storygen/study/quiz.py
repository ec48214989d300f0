"""The quiz: one question a word, and what an answer is worth."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

import regex

from storygen.core.story import Span, Story, Word
from storygen.language.tags import Language
from storygen.study.cloze import UNSPACED, Cloze, Piece, best_uses, is_form, language_of, unaccented

Outcome = Literal["right", "accent", "wrong-form", "wrong-word", "skipped"]

# Marks for learners that nobody types: Hebrew and Arabic vowels, Russian stress, and invisible characters.
_OPTIONAL_MARKS = regex.compile(
    r"[[\u0591-\u05c7]&&\p{Mn}]|[\u0640\u064b-\u0652\u0670]|(?<=\p{Cyrillic})\u0301|[\p{Cf}\p{Cc}--\s]", regex.V1
)
_SEPARATORS = regex.compile(r"[\s.,;:!?¿¡\"“”„«»、。،؟।/\p{Pd}]+")
_IDLE_SPACE = regex.compile(rf"(?<={UNSPACED}|') | (?={UNSPACED})")
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
_DOTTED_I = str.maketrans("Iİ", "ıi")
_UMLAUTS_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LONGEST_WORD = 200


@dataclass(frozen=True)
class Question:
    word: Word
    span: Span
    sentence: list[Piece]
    hint: str


class Quiz:
    """A word's other uses stay hidden and are not asked: the first answer would give them away."""

    def __init__(self, story: Story) -> None:
        cloze = Cloze(story)
        self.story = story
        self.language = language_of(story.lang)
        self.paragraphs = cloze.paragraphs()
        self.questions = [
            Question(word, span, cloze.sentence(span), cloze.hint(word, span)) for word, span in best_uses(story)
        ]

    def grade(self, question: Question, answer: str) -> Outcome:
        given, expected = (_comparable(text, self.language) for text in (answer, question.span.text))
        if not given:
            return "skipped"
        if given == expected:
            return "right"
        spellings = [expected, *([expected.translate(_UMLAUTS_SPELLED_OUT)] if self.language.code == "de" else [])]
        if unaccented(given) in map(unaccented, spellings):
            return "accent"
        return "wrong-form" if self._is_same_word(question, answer) else "wrong-word"

    def _is_same_word(self, question: Question, answer: str) -> bool:
        word = question.word.word
        parts = [piece.text for piece in question.sentence if piece.span == question.span]
        known = [word, *self.story.forms(word), max(parts, key=len, default=word)]
        given = unaccented(_comparable(answer, self.language))
        if given in (unaccented(_comparable(form, self.language)) for form in known):
            return True
        form = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", answer)).strip()
        return len(form) <= _LONGEST_WORD and is_form(word, form, self.language)


def _comparable(text: str, language: Language) -> str:
    """Case, punctuation and the way that parts are set apart make no answer wrong."""
    text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)))
    if language.code in ("tr", "az"):
        text = text.translate(_DOTTED_I)
    return _IDLE_SPACE.sub("", _SEPARATORS.sub(" ", text.lower())).strip()
