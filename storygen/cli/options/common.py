"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from storygen.core.errors import InputError

if TYPE_CHECKING:
    from storygen.language.tags import Language

Lang = Annotated[
    str | None,
    typer.Option("--lang", "-l", metavar="LANG", help="The language you study: a tag (es, pt-BR) or an English name."),
]
Level = Annotated[
    str | None,
    typer.Option(
        "--level",
        metavar="A1..C2",
        autocompletion=lambda: ["A1", "A2", "B1", "B2", "C1", "C2"],
        help="Your CEFR level. Also estimates how many of the story's other words you know.",
    ),
]
Known = Annotated[
    list[str] | None,
    typer.Option("--known", metavar="LIST", help="Words that you already have, to tell how readable the story is."),
]
MinKnown = Annotated[
    float | None,
    typer.Option("--min-known", metavar="PERCENT", help="A story is too hard if you know fewer of its other words."),
]
Strict = Annotated[bool, typer.Option("--strict", help="Exit with 1 also for a probable word or a mended reply.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Send nothing, and print what would be done.")]


def studied_language(lang: str | None) -> "Language":
    from storygen.language.tags import resolve_language
    from storygen.storage.config import load_config

    lang = lang or load_config().lang
    if lang is None:
        raise InputError("No language given. Add --lang, such as --lang es, or set lang in config.toml.")
    return resolve_language(lang)


def known_words(lists: list[str] | None, language: "Language", encoding: str | None) -> list[str] | None:
    if not lists:
        return None
    from storygen.cli.options.lists import ListOptions

    return [entry.word for entry in ListOptions(lists, encoding=encoding).read_merged(language).entries]


def mention_support(language: "Language") -> None:
    from storygen.cli.streams import say
    from storygen.language.lexicons.choice import notice

    if line := notice(language):
        say(line)
