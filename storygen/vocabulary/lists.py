"""The ways to get a word list: from a file, a pipe, a shipped name, loose words or a running Anki."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from storygen.core.errors import InputError
from storygen.language.tags import Language
from storygen.vocabulary.formats import read_source
from storygen.vocabulary.merging import build_list
from storygen.vocabulary.reading import Reading
from storygen.vocabulary.shipped import SHIPPED_OPTIONS, shipped_lists
from storygen.vocabulary.source import STDIN, opened
from storygen.vocabulary.wordlist import ReadOptions, WordList

_AUTOMATIC = ReadOptions()


def read_list(source: str | Path, language: Language, options: ReadOptions = _AUTOMATIC) -> WordList:
    """Reads a file, `-` for standard input, or a shipped list. A real file wins over a shipped list's name."""
    name = str(source)
    path: Path | None = Path(source)
    if source == "-":
        name, path = STDIN, None
    elif os.path.isdir(source) or not os.path.exists(source):  # noqa: PTH110, PTH112 - pathlib raises on a long name
        path, options = _shipped_path(name, language), SHIPPED_OPTIONS
    reading = Reading(name, language, options)
    with _collector_paused(), opened(name, path, options.encoding) as file:
        read_source(file, reading)
        return build_list(reading)


def from_words(words: Iterable[str], language: Language) -> WordList:
    """Each string is one entry, with or without a gloss: `la llave - key`."""
    reading = Reading("words", language, _AUTOMATIC)
    for number, word in enumerate(words, 1):
        reading.add(number, word)
    return build_list(reading, literal=True)


def from_anki(query: str, language: Language, options: ReadOptions = _AUTOMATIC) -> WordList:
    """The notes whose cards match an Anki search, such as `deck:Spanish is:due`."""
    from storygen.vocabulary.formats import anki_connect

    reading = Reading("anki", language, options)
    anki_connect.read(query, reading)
    return build_list(reading)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large deck makes a million objects and no cycles; looking for cycles would take a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _shipped_path(name: str, language: Language) -> Path:
    own = shipped_lists(language.code)
    if path := own.get(name) or own.get(f"{language.code}/{name}"):
        return path
    if os.path.isdir(name):  # noqa: PTH112
        raise InputError(f"{name} is a folder. Name the list files in it, such as {Path(name, '*.txt')}.")
    if name in shipped_lists():
        raise InputError(f"{name} is not a list of {language.name} words. Use --lang {Path(name).parent}.")
    raise InputError(
        f"No file or shipped list is named {name}. Check the path, see `storygen words --shipped`, "
        "or give a word with -w."
    )
