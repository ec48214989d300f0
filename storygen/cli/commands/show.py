"""`storygen show`: a saved story."""

from typing import Annotated

import typer

from storygen.cli.options.output import Output


def show(
    *,
    story: Annotated[str, typer.Argument(metavar="STORY", help="An id, the start of one, or a record file.")] = "last",
    output: Output,
) -> None:
    """Show a saved story again."""
    from storygen.cli.views.progress import PlainProgress
    from storygen.storage import library

    found = library.find(story, PlainProgress())
    output.deliver([found])
    output.remark_on(found)
