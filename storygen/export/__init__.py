"""Stories as files. Each format is a module with a `render(stories) -> bytes`, imported on use."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from storygen.core.errors import InputError
from storygen.core.story import Story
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


def render(stories: Sequence[Story], format: str, *, worksheet: bool = False) -> bytes:
    module = import_module(f"{__name__}.{'worksheet' if worksheet else _MODULES[format]}")
    content: bytes = module.render(stories)
    return content


def export(stories: Sequence[Story], path: Path, *, worksheet: bool = False) -> None:
    """Writes the whole file or leaves it as it was."""
    write_atomically(path, render(stories, format_of(path), worksheet=worksheet))
