"""`storygen history`: the saved stories, newest first."""

import sys
from itertools import islice
from shutil import get_terminal_size
from typing import Annotated, Literal

import typer
from rich.cells import cell_len, set_cell_size

from storygen.cli.streams import emit, emit_json, is_terminal, one_line, say
from storygen.cli.views.progress import PlainProgress
from storygen.core.story import Story
from storygen.language.tags import resolve_language
from storygen.storage import library
from storygen.storage.record import to_json
from storygen.study.series import episodes

OPENING_LENGTH = 40


def history(
    lang: Annotated[str | None, typer.Option("--lang", "-l", metavar="LANG", help="Only this language.")] = None,
    word: Annotated[
        list[str] | None,
        typer.Option("--word", "-w", metavar="WORD", help="Only stories with this listed word, or this form of one."),
    ] = None,
    series: Annotated[str | None, typer.Option(metavar="NAME", help="Only the episodes of this series.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", metavar="N", min=0, help="Stories a page; 0 for all.")] = 20,
    page: Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="Which page.")] = 1,
    format: Annotated[
        Literal["text", "json"], typer.Option("--format", "-f", help="json prints the records.")
    ] = "text",
) -> None:
    stories = library.stories(resolve_language(lang).tag if lang else None, PlainProgress(), words=word or ())
    if series is not None:
        order = {story.id: place for place, story in enumerate(episodes(series, PlainProgress()))}
        stories = iter(sorted((story for story in stories if story.id in order), key=lambda story: -order[story.id]))
    shown = 0
    for story in islice(stories, (page - 1) * limit, page * limit or None):
        shown += 1
        if format == "json":
            emit_json(to_json(story))
        else:
            emit(_row(story))
    if not shown:
        say(
            "No story matches."
            if lang or word or page > 1
            else "No story is saved yet. Write one with `storygen make`."
        )
    elif limit and next(stories, None):
        say(f"There are more: add --page {page + 1}, or --limit 0 for all.")


def _row(story: Story) -> str:
    opening = one_line(story.title or story.text or "(no story)")
    opening = opening if len(opening) <= OPENING_LENGTH else f"{opening[: OPENING_LENGTH - 1].rstrip()}…"
    used = f"{len(story.words) - len(story.missing)}/{len(story.words)}"
    words = one_line(", ".join(word.word for word in story.words))
    row = (
        f"{one_line(story.id)}  {one_line(story.created)[:10]}  {one_line(story.lang)}  {used:>5}  {opening}  [{words}]"
    )
    if not is_terminal(sys.stdout):
        return row
    width = get_terminal_size().columns
    return row if cell_len(row) <= width else f"{set_cell_size(row, width - 1)}…"
