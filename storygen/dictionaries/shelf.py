"""Adding a dictionary, from a file or from the hub, and removing it."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from storygen.core.errors import AccessError, InputError, ModelError
from storygen.core.reporter import Reporter
from storygen.dictionaries.formats import stardict, yomitan
from storygen.dictionaries.formats.source import MAX_ENTRIES, Source
from storygen.language.tags import Language, resolve_language
from storygen.language.text.spelling import fold
from storygen.models.hub_file import HubFile
from storygen.storage.dictionary_file import DictionaryFile, Stored, installed

WIKTIONARY = "daxida/wty-release"
_WIKTIONARY_CREDIT = "Wiktionary's contributors, through Wiktionary-to-Yomitan, CC BY-SA 4.0"
_PATIENCE_SECONDS = 30
_MOST_MEANINGS, _LONGEST_MEANING, _LONGEST_TERM = 12, 300, 200
_ROWS_A_REPORT = 20_000
# What the two readers and their libraries raise on a damaged file.
_DAMAGE = (ValueError, LookupError, TypeError, EOFError, RuntimeError, OverflowError, BadZipFile, zlib.error)


def add(
    path: Path, lang: Language | None, native: Language | None, reporter: Reporter, credit: str = ""
) -> DictionaryFile:
    """The languages may be left out where the dictionary names them."""
    try:
        source = _read(path)
        lang, native = lang or _named(source.lang), native or _named(source.native)
        if lang is None or native is None:
            raise InputError(f"{path.name} does not name its languages. Add them, as in --lang es --native en.")
        title = _line(source.title, _LONGEST_TERM)
        file = DictionaryFile(lang.code, native.code, _name_for(title))
        file.write(title, credit or _line(source.credit, _LONGEST_MEANING), _stored(source, lang.code, reporter))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}. Check the file.") from error
    except _DAMAGE as error:
        cause = _line(str(error), 100)
        raise InputError(
            f"{path.name} is damaged, or no Yomitan or StarDict dictionary ({cause}). Get it again."
        ) from error
    return file


def get(lang: Language, native: Language, reporter: Reporter) -> DictionaryFile:
    from storygen.models import hub  # Its client is slow to load.

    name = f"wty-{lang.code}-{native.code}"
    source = HubFile(WIKTIONARY, f"latest/dict/{lang.code}/{native.code}/{name}.zip", is_dataset=True)
    try:
        with hub.locked(source, reporter):
            hub.download([source], name, reporter, patience=_PATIENCE_SECONDS)
            try:
                return add(source.path, lang, native, reporter, _WIKTIONARY_CREDIT)
            finally:
                source.path.unlink(missing_ok=True)
    except AccessError as error:
        pair = f"{lang.name} to {native.name}"
        raise InputError(
            f"Wiktionary has no dictionary from {pair}. Try --native en, or `dictionary add FILE`."
        ) from error
    except ModelError as error:
        raise ModelError(f"Cannot get {name}: {error}. Try again, or use `storygen dictionary add FILE`.") from error


def matching(name: str | None, lang: Language | None, native: Language | None) -> list[DictionaryFile]:
    files = installed(lang.code if lang else None, native.code if native else None)
    return [file for file in files if name is None or _name_for(name) in (file.name, f"{file.lang}-{file.native}")]


def describe(file: DictionaryFile) -> dict[str, Any]:
    try:
        title, credit, entries = file.about
    except InputError:
        title, credit, entries = "damaged: remove it", "", 0
    return {
        "name": file.name,
        "lang": file.lang,
        "native": file.native,
        "title": title,
        "credit": credit,
        "entries": entries,
    }


def remove(name: str | None, lang: Language | None, native: Language | None) -> DictionaryFile:
    files = matching(name, lang, native)
    if len(files) != 1 or not (name or lang):
        problem = "No dictionary matches that" if not files else "Say which dictionary, by its name or its languages"
        raise InputError(f"{problem}. `storygen dictionary list` shows them.")
    files[0].path.unlink()
    return files[0]


def _name_for(title: str) -> str:
    return re.sub(r"[\W_]+", "-", title.lower())[:40].strip("-") or "dictionary"


def _read(path: Path) -> Source:
    inside = sorted(path.glob("*.ifo")) if path.is_dir() else []
    path = inside[0] if inside else path
    return stardict.read(path) if stardict.SUFFIXES.search(path.name) else yomitan.read(path)


def _named(tag: str | None) -> Language | None:
    return resolve_language(tag) if tag else None


def _stored(source: Source, code: str, reporter: Reporter) -> Iterator[Stored]:
    for count, row in enumerate(source.rows):
        if count % _ROWS_A_REPORT == 0:
            reporter.status(f"Indexing {_line(source.title, 60)}: {count:,} entries")
            if count >= MAX_ENTRIES:
                raise InputError(f"The dictionary is over the limit of {MAX_ENTRIES:,} entries. Use a smaller one.")
        term, reading, lemma = (_line(text, _LONGEST_TERM) for text in (row.term, row.reading, row.lemma))
        meanings = "\n".join(dict.fromkeys(_line(text, _LONGEST_MEANING) for text in row.meanings[:_MOST_MEANINGS]))
        yield Stored(fold(term, code), term, reading, lemma, meanings)
        if reading and code == "ja":  # A story may write the word in kana.
            yield Stored(fold(reading, code), reading, "", lemma or term, "")


def _line(text: str, longest: int) -> str:
    return " ".join(text[:longest].encode(errors="replace").decode().split())
