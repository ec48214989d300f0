"""Which of the sentences that the model offers serves the story best."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from storygen.core.completion import Token
from storygen.core.story import Span
from storygen.language.rules import rules_for
from storygen.language.text.tokens import words_of
from storygen.writing.passes.stepwise.grammar import END_MARKS
from storygen.writing.passes.stepwise.page import Page

_MIN_WORDS = 5
# A token less likely than this is nearly always a word pushed in where the grammar has no room for it.
_STRAINED = -8.0
# In units of the mean log-probability of a token.
_WORST_TOKEN_WEIGHT = 0.15
_EXTRA_WORD_BONUS = 0.3
_DOUBT_PENALTY = 1.0
_REUSE_PENALTY = 0.6
_ECHO_PENALTY = 0.2
_FAULT_PENALTY = 1.5


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: tuple[Span, ...]
    score: float
    faults: int


def rate(text: str, tokens: Sequence[Token], spans: tuple[Span, ...], wanted: Sequence[str], page: Page) -> Sentence:
    """`tokens` are those that the model had a say in."""
    words, before = words_of(text, page.language.code), words_of(page.story, page.language.code)
    worst = min(token.logprob for token in tokens)
    new = {span.word: span.verdict for span in spans if span.word in wanted}
    used = [span.word for span in spans]
    faults = sum(
        [
            len(words) < _MIN_WORDS,
            text[-1] not in END_MARKS,
            worst < _STRAINED,
            len(set(used)) < len(used),
            len(_runs(words, 3) & _runs(before, 3)) > 1,
            _brings_stranger(words, before, page),
            _lacks_a_group(text, page),
        ]
    )
    echoes = len(_runs(words, 2) & _runs(before, 2)) + len(words) - len(set(words))
    score = (
        sum(token.logprob for token in tokens) / len(tokens)
        + _WORST_TOKEN_WEIGHT * worst
        + _EXTRA_WORD_BONUS * (len(new) - bool(new))
        - _DOUBT_PENALTY * sum(verdict != "verified" for verdict in new.values())
        - _REUSE_PENALTY * sum(_is_done_again(text, span, page) for span in spans if span.word not in new)
        - _ECHO_PENALTY * echoes
        - _FAULT_PENALTY * faults
    )
    return Sentence(text, spans, score, faults)


def _is_done_again(text: str, span: Span, page: Page) -> bool:
    """A thing that comes back holds a story together. An action that comes back stalls it."""
    before = words_of(text[: span.parts[0][0]], page.language.code)
    return rules_for(page.language.code).determiners.isdisjoint(before[-2:])


def _brings_stranger(words: list[str], before: list[str], page: Page) -> bool:
    """A `he` in a story about Anna."""
    pronouns = [pronoun for name, pronoun in page.style.names.items() if name.lower() in (*before, *words)]
    present = {*before, *pronouns, *_listed(page)}
    people = [set(person.split()) for person in page.style.people]
    return any(person.intersection(words) and not person & present for person in people)


def _lacks_a_group(text: str, page: Page) -> bool:
    """A `they` in a story with only one of everything."""
    pronoun = regex.search(r"\b\L<group>\b", text, regex.IGNORECASE, group=page.style.group.split())
    return bool(pronoun and not regex.search(page.style.signs_of_a_group, f"{page.story} {text[: pronoun.start()]}"))


def copies_example(sentence: str, page: Page) -> bool:
    """One of its props, or four of its words in a row with any pronouns."""
    words, before = words_of(sentence, page.language.code), words_of(page.story, page.language.code)
    pronouns = dict.fromkeys(" ".join(page.style.people).split(), "")
    examples = words_of(" ".join(text for story in page.style.examples for _, text in story), page.language.code)
    ours, theirs = (_runs([pronouns.get(word, word) for word in text], 4) for text in (words, examples))
    props = set(page.style.props.split()).difference(before, _listed(page))
    return bool(props.intersection(words) or ours & theirs)


def _listed(page: Page) -> list[str]:
    return words_of(" ".join(page.words), page.language.code)


def _runs(words: list[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}
