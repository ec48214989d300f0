"""Fuzzes the list readers, with atheris installed: python -m tests.benchmarks.fuzz_lists SCRATCH tests/data/wordlists

libFuzzer's flags apply, such as -max_total_time=240. Any file must give a one-line refusal, or words that XML can hold.
"""

import sys
import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris
from lxml import etree

with atheris.instrument_imports(include=["storygen.vocabulary"]):
    from storygen.core.errors import InputError
    from storygen.language.tags import resolve_language
    from storygen.vocabulary import read_list
    from storygen.vocabulary.sources import FORMATS

    for name in FORMATS:
        __import__(f"storygen.vocabulary.sources.{name}")

LANGUAGES = [resolve_language(code) for code in ("es", "de", "en", "ja", "zh", "ru")]


def read(data):
    # Most mutations break UTF-8, and would test nothing but that refusal.
    path.write_bytes(data if data.startswith(b"PK") else data.decode(errors="ignore").encode())
    try:
        entries = read_list(path, LANGUAGES[len(data) % len(LANGUAGES)]).entries
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return
    for entry in entries:
        assert entry.word
        assert entry.word == unicodedata.normalize("NFC", entry.word).strip()
        etree.Element("strong", originalWord=entry.word).text = " ".join(entry.glosses)


with TemporaryDirectory() as folder:
    path = Path(folder, "list")
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
