"""The options that name word lists, and reading what they name."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from storygen.cli.streams import say
from storygen.core.errors import InputError

if TYPE_CHECKING:
    from storygen.language.tags import Language
    from storygen.vocabulary import WordList

Lists = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="LIST",
        show_default=False,
        help="A file (text, Markdown, CSV, xlsx, Anki, Kindle), a shipped list's name, or - for piped input.",
    ),
]
Words = Annotated[
    list[str] | None,
    typer.Option("--word", "-w", metavar="WORD", help='One entry, such as llave or "la llave - key". Repeat for more.'),
]
Anki = Annotated[
    str | None,
    typer.Option("--anki", metavar="SEARCH", help='Take cards from a running Anki, such as "deck:Spanish is:due".'),
]
Column = Annotated[
    str | None,
    typer.Option("--column", metavar="COLUMN", help="The column or Anki field with the words: its number or name."),
]
Separator = Annotated[
    str | None,
    typer.Option("--separator", metavar="TEXT", help="What stands between columns: any text, tab, space or none."),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The encoding of a list that is not UTF-8, such as cp1252."),
]

_SKIPPED_LINES_SHOWN = 20


@dataclass(frozen=True)
class ListOptions:
    lists: Lists = None
    word: Words = None
    anki: Anki = None
    column: Column = None
    separator: Separator = None
    encoding: Encoding = None

    def read_each(self, language: "Language") -> "list[WordList]":
        """Every list that was named, or else piped input. None of them is empty."""
        from storygen.vocabulary import ReadOptions, from_anki, from_words, read_list

        sources = self.lists or []
        if not sources and not self.word and self.anki is None:
            if sys.stdin is None or sys.stdin.isatty():
                raise InputError("No words given. Name a list file or a shipped list such as starter, or use -w WORD.")
            sources = ["-"]
        options = ReadOptions(self.column, self.separator, self.encoding)
        found = [read_list(source, language, options) for source in dict.fromkeys(sources)]
        if self.word:
            found.append(from_words(self.word, language))
        if self.anki is not None:
            found.append(from_anki(self.anki, language, options))
        for one in found:
            _refuse_if_empty(one, language)
        for one in found:
            _report(one)
        return found

    def read_merged(self, language: "Language") -> "WordList":
        from storygen.vocabulary.merging import merge_lists

        return merge_lists(self.read_each(language), language)


def _refuse_if_empty(found: "WordList", language: "Language") -> None:
    if found.entries:
        return
    cause = "the list is empty"
    if found.skipped:
        first = found.skipped[0]
        cause = f"every line was skipped, starting with line {first.line} ({first.reason})"
    raise InputError(f"No {language.name} words in {found.name}: {cause}. Put one word on each line, or use -w WORD.")


def _report(found: "WordList") -> None:
    for skip in found.skipped[:_SKIPPED_LINES_SHOWN]:
        say(f"{skip.source}: skipped line {skip.line} ({skip.reason}): {skip.text[:80]}")
    if more := len(found.skipped[_SKIPPED_LINES_SHOWN:]):
        say(f"{found.name}: skipped {more} more; `storygen words --format json` shows them all.")
    for note in found.notes:
        say(note)
