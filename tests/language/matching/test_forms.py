import tomllib
import unicodedata
from pathlib import Path

import pytest

from storygen.language import rules
from storygen.language.matching.forms import match_form
from storygen.language.tags import resolve_language

IRREGULAR = tomllib.loads((Path(__file__).parent / "irregular_verbs.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("lang", IRREGULAR)
def test_the_common_irregular_verbs_are_known(lang):
    pairs = [(verb, form) for verb, *forms in map(str.split, IRREGULAR[lang].split(",")) for form in forms]
    assert [pair for pair in pairs if not match_form(*pair, resolve_language(lang))] == []


@pytest.mark.parametrize(
    ("lang", "word", "form", "verdict"),
    [
        ("es", "olvidar", "olvidó", "verified"),
        ("es", "olvidar", unicodedata.normalize("NFD", "OLVIDÓ"), "verified"),
        ("es", "chiripitifláutico", "chiripitifláuticas", "probable"),
        ("es", "puerta", "puerto", None),
        ("es", "llave", "llave rota", None),
        ("es", "darse cuenta", "me di cuenta", "verified"),
        ("de", "Fahrrad", "Fahr\u00adräder", "verified"),
        ("es", "casa", "c" * 100_000, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_verdicts(lang, word, form, verdict):
    assert match_form(word, form, resolve_language(lang)) == verdict


@pytest.mark.parametrize(
    "path", sorted((Path(rules.__file__).parent / "data").glob("*.toml")), ids=lambda path: path.stem
)
def test_every_rule_file_is_read(path):
    assert rules.rules_for(path.stem) != rules.Rules()
