"""`storygen check`: stories made elsewhere."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from storygen.cli.exit_codes import Exit, verdict_on
from storygen.cli.options.common import Known, Lang, Level, MinKnown, Strict, mention_support, studied_language
from storygen.cli.options.lists import Anki, Column, Encoding, ListOptions, Separator, Words
from storygen.cli.options.output import Output
from storygen.cli.options.writing import LoopOptions, StoryOptions, settings_from
from storygen.cli.streams import emit, one_line
from storygen.core.errors import InputError


def check(
    *,
    replies: Annotated[
        list[str] | None,
        typer.Argument(metavar="REPLY", help="XML, a pasted chat answer or a raw API response; - for piped input."),
    ] = None,
    lang: Lang = None,
    words: Annotated[
        list[str] | None, typer.Option("--words", metavar="LIST", help="The list. Without it, the tagged words.")
    ] = None,
    word: Words = None,
    anki: Anki = None,
    column: Column = None,
    separator: Separator = None,
    encoding: Encoding = None,
    level: Level = None,
    known: Known = None,
    min_known: MinKnown = None,
    output: Output,
    strict: Strict = False,
) -> None:
    """Check and show stories made elsewhere. No model is used.

    Example: storygen check reply.json --lang es --words words.txt
    """
    from storygen.writing.judging import judge_saved, unreadable

    if not replies and sys.stdin.isatty():
        raise InputError("No reply given. Name a file, or pipe one in.")
    sources = replies or ["-"]
    if [*sources, *(words or []), *(known or [])].count("-") > 1:
        raise InputError("Piped input can be read only once. Name a file for the reply or for the list.")
    language = studied_language(lang)
    loop = LoopOptions(known=known, min_known=min_known)
    settings = settings_from(language, StoryOptions(level=level), loop, encoding)
    listed = ListOptions(words, word, anki, column, separator, encoding)
    entries = listed.read_merged(language).entries if words or word or anki else None
    format = output.resolve()
    mention_support(language)

    code = Exit.OK
    gathered = []
    for source in sources:
        try:
            story = judge_saved(_read(source), entries, settings, source)
        except InputError as error:
            code = Exit.BAD_INPUT
            story = unreadable(str(error), entries or (), settings, source)
        code = max(code, verdict_on(story, strict=strict))
        if not output.streams:
            gathered.append(story)
        elif format == "json" or story.text:
            if format == "text" and len(sources) > 1:
                emit(f"== {one_line(source)} ==")
            output.deliver([story])
        if format != "json" or story.text is None:
            output.remark_on(story, label=f"{source}: ", everything=True)
    if gathered:
        output.deliver(gathered)
    raise typer.Exit(code)


def _read(source: str) -> str:
    from storygen.core.chat import MAX_REPLY_BYTES

    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            content = file.read(MAX_REPLY_BYTES + 4)
        # What is over the limit is refused later, and may end in half a character.
        return content.decode("utf-8-sig", "replace" if len(content) > MAX_REPLY_BYTES else "strict")
    except OSError as error:
        raise InputError(f"Cannot read the file: {error.strerror}. Check its name.") from error
    except UnicodeError as error:
        raise InputError("This is not UTF-8 text. Save the reply as UTF-8.") from error
