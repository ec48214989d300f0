"""One spelling for text that differs only in how it was typed."""

import unicodedata
from functools import cache

from storygen.language.rules import rules_for

JOINERS = "\u00ad\u200c\u200d\u2060"
APOSTROPHES = "'’ʼ‘´`"


def respell(text: str, code: str) -> str:
    """Keeps case."""
    return rules_for(code).optional_marks.sub("", unicodedata.normalize("NFC", text).translate(_replacements(code)))


def fold(text: str, code: str) -> str:
    # Not casefold, which would join German Maße and Masse.
    return respell(text, code).lower()


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def without_accents(word: str) -> str:
    """Acute and grave accents only: `ñ` and `ü` are letters of their own."""
    bare = unicodedata.normalize("NFD", word).replace("\u0301", "").replace("\u0300", "")
    return unicodedata.normalize("NFC", bare)


@cache
def _replacements(code: str) -> dict[int, str]:
    common = dict.fromkeys(JOINERS, "") | dict.fromkeys(APOSTROPHES, "'")
    return {ord(old): new for old, new in {**common, **rules_for(code).respell}.items()}
