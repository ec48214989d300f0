"""Stories as files. Each format is a module with a `render(stories, options) -> bytes`, imported on use."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from storygen.core.errors import InputError
from storygen.core.story import Story
from storygen.export.options import DEFAULTS, ExportOptions
from storygen.storage.files import write_atomically

_MODULES = {
    "html": "reading_page",
    "apkg": "anki_deck",
    "epub": "book",
    "md": "markdown",
    "xml": "story_xml",
    "json": "records",
    "csv": "spreadsheet",
}
_WORKSHEET_MODULES = {"html": "worksheet"}
_OTHER_EXTENSIONS = {"htm": "html", "markdown": "md", "jsonl": "json"}

FORMATS = tuple(_MODULES)
BINARY_FORMATS = ("apkg", "epub")


def format_of(path: Path) -> str:
    """The format that a file's extension asks for."""
    extension = path.suffix.lower().removeprefix(".")
    format = _OTHER_EXTENSIONS.get(extension, extension)
    if format not in FORMATS:
        way_out = "Export .html and print that" if format == "pdf" else f"End its name in .{', .'.join(FORMATS)}"
        raise InputError(f"{path} is in no format that storygen writes. {way_out}.")
    return format


def check(format: str, options: ExportOptions) -> None:
    """Refuses what cannot be written. Call it before a story is paid for, so that a mistake costs nothing."""
    if options.worksheet and format not in _WORKSHEET_MODULES:
        raise InputError(f"A worksheet is a page to print. Write it as .{' or .'.join(_WORKSHEET_MODULES)}.")


def render(
    stories: Sequence[Story], format: str, options: ExportOptions = DEFAULTS, *, worksheet: bool = False
) -> bytes:
    options = replace(options, worksheet=True) if worksheet else options
    check(format, options)
    module = import_module(f"{__name__}.{(_WORKSHEET_MODULES if options.worksheet else _MODULES)[format]}")
    content: bytes = module.render(stories, options)
    return content


def export(stories: Sequence[Story], path: Path, options: ExportOptions = DEFAULTS) -> None:
    """Writes the whole file or leaves it as it was."""
    write_atomically(path, render(stories, format_of(path), options))
