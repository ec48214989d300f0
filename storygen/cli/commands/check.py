"""`storygen check`: stories made elsewhere."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from storygen.cli.exit_codes import Exit, verdict_on
from storygen.cli.options.groups import WORDS, flag
from storygen.cli.options.order import KNOWN, LEVEL, LISTS, Save, Strict
from storygen.cli.options.output import Shown
from storygen.cli.streams import emit, has_piped_input, one_line
from storygen.cli.views.delivery import try_to_save
from storygen.cli.views.progress import PlainProgress
from storygen.core.chat import MAX_REPLY_BYTES
from storygen.core.errors import InputError
from storygen.core.story import Story
from storygen.tasks.check import Checker, split_records
from storygen.tasks.order import Order

_LIST = {"lists": flag(WORDS, "--words", "LIST", "The list. Without it, a record's own or the tagged words.")}
_FILE = "Plain text, Markdown, XML, a chat answer, a raw API response or a record; - for piped input."


def check(
    *,
    replies: Annotated[list[str] | None, typer.Argument(metavar="FILE", help=_FILE)] = None,
    order: Annotated[Order, LISTS | _LIST | LEVEL | KNOWN],
    output: Shown,
    save: Save = False,
    strict: Strict = False,
) -> None:
    """No model is used.

    Example: storygen check story.txt --lang es --words words.txt
    """
    if not replies and not has_piped_input():
        raise InputError("No story given. Name a file, or pipe one in.")
    sources = replies or ["-"]
    if [*sources, *(order.lists or []), *(order.known or [])].count("-") > 1:
        raise InputError("Piped input can be read only once. Name a file for the story or for the list.")
    output = replace(output, native=order.native)
    checker, format = Checker(order, PlainProgress(quiet=output.quiet)), output.check(order.lang)

    output.spare([*order.files, *(source for source in sources if not source.endswith(".json"))])

    code, gathered = Exit.OK, []
    for source, story, was_read in (each for name in sources for each in _checked(name, checker)):
        is_lost = save and story.text is not None and not try_to_save(story)
        code = max(code, verdict_on(story, strict=strict), Exit.BAD_INPUT if is_lost or not was_read else Exit.OK)
        if not output.streams:
            gathered.append(story)
        elif format == "json" or story.text:
            if format == "text" and len(sources) > 1:
                emit(f"== {one_line(source)} ==")
            output.deliver([story])
        if format != "json" or story.text is None:
            output.remark_on(story, label=f"{source}: ", everything=True)
        if save and story.text and not is_lost:
            output.mention(f"Saved as {story.id}.")
    if gathered:
        output.deliver(gathered)
    raise typer.Exit(code)


def _checked(source: str, checker: Checker) -> Iterator[tuple[str, Story, bool]]:
    """Each story of a file, and whether the file could be read."""
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            content = file.read(MAX_REPLY_BYTES + 4)
        # What is over the limit is refused later, and may end in half a character.
        text = content.decode("utf-8-sig", "replace" if len(content) > MAX_REPLY_BYTES else "strict")
    except OSError as error:
        yield source, checker.unreadable(f"Cannot read the file: {error.strerror}. Check its name.", source), False
    except UnicodeError:
        yield source, checker.unreadable("This is not UTF-8 text. Save it as UTF-8.", source), False
    else:
        yield from ((source, checker.check(piece, source), True) for piece in split_records(text))
