from pathlib import Path

import simplemma
import wordfreq

from storygen.language.lexicons.choice import notice
from storygen.language.lexicons.frequency import LANGUAGES
from storygen.language.lexicons.simplemma import DICTIONARIES
from storygen.language.tags import resolve_language


def test_the_tables_name_every_language_that_the_libraries_have():
    files = (Path(simplemma.__file__).parent / "strategies" / "dictionaries" / "data").iterdir()
    assert {path.stem for path in files} == DICTIONARIES
    assert set(wordfreq.available_languages("small")) == LANGUAGES


def test_a_language_that_can_be_verified_has_no_notice():
    assert [notice(resolve_language(tag)) for tag in ("es", "pt-BR", "hr", "ja")] == [None] * 4


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("storygen.language.lexicons.choice.find_spec", lambda module: None)
    assert 'pip install ".[ko]"' in notice(resolve_language("ko"))


def test_a_missing_dictionary_is_said():
    assert "no dictionary for Zulu" in notice(resolve_language("zu"))
