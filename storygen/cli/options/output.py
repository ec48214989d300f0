"""Where a command's stories go, and in which format."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from storygen.cli.streams import console, emit, emit_json, is_terminal, say
from storygen.core.errors import InputError

if TYPE_CHECKING:
    from storygen.core.story import Story

# The glossary shows these, or they do not concern a reader.
_QUIET_FINDINGS = ("no-xml-declaration", "untagged-word")


def format_names() -> list[str]:
    from storygen.export import FORMATS

    return ["text", *FORMATS]


def checked_format(format: str) -> str:
    if format not in format_names():
        raise InputError(f"Unknown format {format!r}. Choose from {', '.join(format_names())}.")
    return format


@dataclass(frozen=True)
class Output:
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="FORMAT",
            autocompletion=format_names,
            help="text (the default), json, xml, md, html, csv, apkg or epub.",
        ),
    ] = None
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file, by its extension.")
    ] = None
    translation: Annotated[bool, typer.Option("--translation", help="Show the translation too.")] = False
    worksheet: Annotated[bool, typer.Option("--worksheet", help="Make the html a sheet to print.")] = False

    @property
    def path(self) -> Path | None:
        return None if str(self.output) == "-" else self.output

    @property
    def streams(self) -> bool:
        """Each story can be printed as soon as it is there."""
        return self.path is None and self.resolve() in ("text", "json")

    def resolve(self) -> str:
        """The format. Called before a story is paid for too, so that a mistake here costs nothing."""
        from storygen.export import BINARY_FORMATS, format_of

        path = self.path
        if self.format:
            format = checked_format(self.format)
        elif path and path.suffix.lower() not in (".txt", ""):
            format = format_of(path)
        else:
            format = "html" if self.worksheet else "text"
        if self.worksheet and format != "html":
            raise InputError("A worksheet is a page to print. Write it as .html.")
        if path is None and format in BINARY_FORMATS and sys.stdout.isatty():
            raise InputError(f"An .{format} file cannot be shown in a terminal. Name a file: -o stories.{format}")
        if path and (path.is_dir() or not path.parent.is_dir()):
            cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise InputError(f"Cannot write {path}: {cause}. Name a file in a folder that exists.")
        return format

    def deliver(self, stories: Sequence["Story"]) -> None:
        format = self.resolve()
        if self.path:
            from storygen.storage.files import write_atomically

            write_atomically(self.path, self._render(stories, format))
            say(f"Wrote {len(stories):,} {'story' if len(stories) == 1 else 'stories'} to {self.path}.")
        elif format == "text" and is_terminal(sys.stdout):
            from storygen.cli.views.story import view_of
            from storygen.cli.views.terminal import draw

            for story in stories:
                draw(view_of(story, translation=self.translation), console())
        elif format == "json":
            for line in self._render(stories, format).decode().split("\n")[:-1]:
                emit_json(line)
        elif format == "text":
            emit(self._render(stories, format).decode().removesuffix("\n"))
        else:
            sys.stdout.buffer.write(self._render(stories, format))
            sys.stdout.buffer.flush()

    def remark_on(self, story: "Story", *, label: str = "", everything: bool = False) -> None:
        """Findings go to stderr, but for the warnings that the terminal has just shown above the story."""
        shown = story.warnings if self.streams and self.resolve() == "text" and is_terminal(sys.stdout) else ()
        for finding in dict.fromkeys(story.findings):
            if finding.message not in shown and (everything or finding.code not in _QUIET_FINDINGS):
                say(f"{label}{finding.code}: {finding.message}")
        if self.translation and story.text and not story.translation:
            say(f"{label}This story has no translation. A capable model writes one when you add --native LANG.")

    def _render(self, stories: Sequence["Story"], format: str) -> bytes:
        if format != "text":
            from storygen.export import render

            return render(stories, format, worksheet=self.worksheet)
        from storygen.cli.views.story import as_plain_text, view_of

        texts = (as_plain_text(view_of(story, translation=self.translation)) for story in stories)
        return ("\n\n".join(texts) + "\n").encode()
