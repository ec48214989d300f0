"""HTML to print: a sheet of blanks for each story, then the answer keys on sheets of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from storygen.core.story import Span, Story
from storygen.export.options import ExportOptions
from storygen.export.templating import fill
from storygen.study.cloze import Cloze, Piece, unaccented


@dataclass(frozen=True)
class _Sheet:
    story: Story
    paragraphs: list[list[Piece]]
    numbers: dict[Span, int]
    bank: list[tuple[str, int, str]]
    """Each word with its number of blanks and its meaning."""


def render(stories: Sequence[Story], options: ExportOptions) -> bytes:
    return fill("worksheet/worksheet.html", sheets=[_sheet(story) for story in stories])


def _sheet(story: Story) -> _Sheet:
    cloze = Cloze(story)
    uses = Counter(span.word for span in story.spans)
    # Stories often follow the order of the list, so that order would be a clue.
    alphabetical = sorted(story.words, key=lambda word: unaccented(word.word))
    return _Sheet(
        story,
        cloze.paragraphs(),
        numbers={span: number for number, span in enumerate(story.spans, start=1)},
        bank=[(word.word, uses[word.word], cloze.meaning(word)) for word in alphabetical if uses[word.word]],
    )
