"""The stories that a user names for an export."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.story import Story
from storygen.storage import library
from storygen.storage.record import read_records
from storygen.study.series import episodes


def gather(
    names: Sequence[str], series: str | None, reporter: Reporter, complain: Callable[[str], None]
) -> list[Story]:
    """Each once. `complain` is told of each damaged line in a file of records."""
    if not names and series is None:
        raise InputError("No story given. Name one, such as last, or add --series NAME.")
    found = [] if series is None else episodes(series, reporter)
    for name in names:
        files = sorted(Path(name).glob("*.json")) if os.path.isdir(name) else [Path(name)] * os.path.exists(name)  # noqa: PTH110, PTH112
        found += [story for file in files for story in read_records(file, complain)] or [library.find(name, reporter)]
    return list({(story.id, story.text): story for story in found}.values())
