"""The order of a story's sentences, and its XML."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from random import Random

from storygen.core.completion import Completer
from storygen.core.story import Entry
from storygen.language.lexicons.frequency import zipf
from storygen.language.tags import Language
from storygen.language.text.tokens import is_unspaced, words_of
from storygen.storage.record import XML_DECLARATION
from storygen.writing.passes.stepwise.page import Page
from storygen.writing.passes.stepwise.ranking import Sentence
from storygen.writing.passes.stepwise.sentence import SentenceWriter

_MIN_SENTENCES = 4
_WORDS_IN_AN_ENDING = 8


@dataclass(frozen=True)
class Written:
    xml: str
    input_tokens: int
    output_tokens: int


def write_stepwise(
    model: Completer,
    entries: Sequence[Entry],
    language: Language,
    *,
    so_far: str = "",
    topic: str | None = None,
    length: int | None = None,
    seed: int | None = None,
    show: Callable[[str], None] = lambda text: None,
) -> Written:
    """New sentences that continue `so_far`, with about `length` words. A word that fits nowhere is left out."""
    random = Random(seed)
    page = Page([entry.word for entry in entries], language, so_far, topic)
    writer = SentenceWriter(model, page, entries, random)
    style = page.style
    sentences: list[Sentence] = []

    def add(cue: str, wanted: Sequence[str] = (), leads: Sequence[str] = ("",)) -> set[str] | None:
        if not page.story and style.names:
            opening = f"{random.choice(style.openings)} {random.choice(list(style.names))}"
            leads = [f"{opening} {aim}".strip() for aim in style.aims]
        sentence = writer.write(cue, wanted, leads)
        if sentence is None:
            return None
        used = dict.fromkeys(span.word for span in sentence.spans if span.word in wanted)
        page.add(", ".join(used) or cue, sentence.text)
        sentences.append(sentence)
        show(" ".join(each.text for each in sentences))
        return set(used)

    def is_short() -> bool:
        written = sum(len(words_of(sentence.text, language.code)) for sentence in sentences)
        return written + _WORDS_IN_AN_ENDING < (length or 0) or (not so_far and len(sentences) < _MIN_SENTENCES - 1)

    # A rare word needs a story built around it, and a common one fits in anywhere.
    wanted = sorted(page.words, key=lambda word: zipf(word, language.code))
    while wanted:
        used = add(wanted[0], wanted, style.subjects) or {wanted[0]}
        wanted = [word for word in wanted if word not in used]
    while is_short() and add(style.links[len(sentences) % len(style.links)]) is not None:
        pass
    if not so_far:
        add(style.ending)

    story = ("" if is_unspaced(language.code) else " ").join(map(_tagged, sentences))
    return Written(f"{XML_DECLARATION}\n<story>{story}</story>", writer.input_tokens, writer.output_tokens)


def _tagged(sentence: Sentence) -> str:
    pieces, position = [], 0
    for (start, end), word in sorted((part, span.word) for span in sentence.spans for part in span.parts):
        form = escape(sentence.text[start:end], quote=False)
        pieces += [
            escape(sentence.text[position:start], quote=False),
            f'<strong originalWord="{escape(word)}">{form}</strong>',
        ]
        position = end
    return "".join(pieces) + escape(sentence.text[position:], quote=False)
