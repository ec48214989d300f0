"""`storygen show`: a saved story."""

from typing import Annotated

import typer

from storygen.cli.options.output import Shown
from storygen.cli.views.progress import PlainProgress
from storygen.storage import library


def show(
    *,
    story: Annotated[str, typer.Argument(metavar="STORY", help="An id, the start of one, or a record file.")] = "last",
    output: Shown,
) -> None:
    found = library.find(story, PlainProgress())
    output.check(found.lang)
    output.deliver([found])
    output.remark_on(found)
