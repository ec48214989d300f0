"""`storygen words`: show how a list is read."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from storygen.cli.options.common import Lang, studied_language
from storygen.cli.options.lists import ListOptions
from storygen.cli.streams import emit, emit_json, say

if TYPE_CHECKING:
    from storygen.vocabulary import WordList

_WIDEST_COLUMN = 32


def words(
    sources: ListOptions,
    lang: Lang = None,
    shipped: Annotated[bool, typer.Option("--shipped", help="Name the lists that come with storygen.")] = False,
    format: Annotated[Literal["text", "json"], typer.Option("--format", "-f", help="How to print it.")] = "text",
) -> None:
    """Show how a word list is read. No model is used."""
    if shipped:
        _show_shipped(lang, format)
        return
    found = sources.read_merged(studied_language(lang))
    if format == "json":
        _emit_as_json(_as_data(found))
        return
    _emit_columns(
        [
            (entry.word, "; ".join(entry.glosses), f"({entry.entry})" if entry.entry != entry.word else "")
            for entry in found.entries
        ]
    )
    repeats = f", {_count(len(found.merged), 'repeat')} merged" if found.merged else ""
    say(f"{_count(len(found.entries), 'word')}{repeats}")


def _show_shipped(lang: str | None, format: str) -> None:
    from storygen.language.tags import resolve_language
    from storygen.vocabulary import read_list
    from storygen.vocabulary.shipped import SHIPPED_OPTIONS, shipped_lists

    rows = []
    for name, path in shipped_lists(resolve_language(lang).code if lang else None).items():
        entries = read_list(path, resolve_language(path.parent.name), SHIPPED_OPTIONS).entries
        rows.append((name, path.parent.name, [entry.word for entry in entries]))
    if format == "json":
        _emit_as_json({"lists": [{"name": name, "lang": code, "words": words} for name, code, words in rows]})
    elif rows:
        _emit_columns([(name, _count(len(words), "word"), ", ".join(words[:4]) + ", …") for name, _, words in rows])
    else:
        say("No list ships for that language. Leave out --lang to see the others.")


def _as_data(found: "WordList") -> dict[str, object]:
    from dataclasses import asdict

    return {
        "words": [{"word": entry.word, "entry": entry.entry, "glosses": entry.glosses} for entry in found.entries],
        "skipped": [asdict(skip) for skip in found.skipped],
        "merged": [{"word": repeat.word, "entry": repeat.entry} for repeat in found.merged],
        "notes": found.notes,
    }


def _emit_as_json(data: dict[str, object]) -> None:
    import json

    emit_json(json.dumps(data, ensure_ascii=False))


def _emit_columns(rows: list[tuple[str, str, str]]) -> None:
    from rich.cells import cell_len

    widths = [min(_WIDEST_COLUMN, max(cell_len(row[index]) for row in rows)) for index in range(2)]
    padded = (
        [*(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False) if width), row[2]]
        for row in rows
    )
    emit("\n".join("  ".join(cells).rstrip() for cells in padded))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
