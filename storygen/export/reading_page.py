"""HTML: one page that needs no other file."""

from collections.abc import Sequence

from storygen.core.story import Story
from storygen.export.options import ExportOptions
from storygen.export.templating import fill


def render(stories: Sequence[Story], options: ExportOptions) -> bytes:
    return fill("page/page.html", stories=stories)
