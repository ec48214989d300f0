"""`storygen export`: saved stories as a file."""

from pathlib import Path
from typing import Annotated

import typer

from storygen.cli.options.output import Output
from storygen.cli.streams import say
from storygen.core.errors import InputError


def export(
    stories: Annotated[
        list[str], typer.Argument(metavar="STORY", help="An id, the start of one, `last`, or a file of records.")
    ],
    output: Output,
) -> None:
    """Turn stories into a reading page, worksheet, Anki deck, e-book or data file.

    Example: storygen export last -o story.html
    """
    from storygen.cli.views.progress import PlainProgress
    from storygen.export import records
    from storygen.export.outline import notices
    from storygen.storage import library

    if not (output.path or output.format or output.worksheet):
        raise InputError("No format given. Add a file, such as -o story.html, or a format, such as --format md.")
    output.resolve()
    reporter = PlainProgress()
    found = [story for name in stories for story in records.read(Path(name)) or [library.find(name, reporter)]]
    distinct = list({(story.id, story.text): story for story in found}.values())
    output.deliver(distinct)
    for story in distinct:
        for notice in notices(story):
            say(f"Story {story.id}: {notice}")
