"""A language's habits in word lists, from conventions.toml, as patterns."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from storygen.language.tags import Language

VERB = "verb"
_NOTHING = "(?!)"
_TRADITIONAL = {"Hant", "TW", "HK", "MO"}


class Conventions:
    def __init__(self, language: Language, data: dict[str, Any]) -> None:
        def items(*keys: str) -> list[str]:
            return [item.strip() for key in keys for item in data.get(key, "").split(",") if item.strip()]

        self.language = language
        self.code = language.code
        self.capital_nouns: bool = data.get("capital_nouns", False)
        self.stress_marks: bool = data.get("stress_marks", False)
        self.traditional = self.code == "zh" and not _TRADITIONAL.isdisjoint(language.tag.split("-"))
        self.last_in_a_run = re.compile(rf"^(?:{_either(items('and'))}) (?=\S+$)")
        self.openers = frozenset(items("openers"))
        self.auxiliaries = frozenset(items("auxiliaries"))
        self.article_of = {gender: items(gender)[0] for gender in "mfn" if gender in data}
        self.kind_of = {article: gender for gender in "mfn" for article in items(gender)}
        """What tells twins apart: an article's gender, or that it marks a verb."""
        self.kind_of |= dict.fromkeys(items("articles"), "") | dict.fromkeys(items("infinitive"), VERB)

        article = _either(self.kind_of)
        articles = rf"(?:{article})(?:(?: ?/ ?|, )(?:{article}))*"
        self.only_articles = re.compile(articles, re.I)
        self.leading_article = re.compile(rf"[(\[]?({articles})(?:\(e\))?(?:[)\]] ?| |(?<=['’]))(?=\S)", re.I)
        self.fixed = re.compile(rf"(?:{_either(items('fixed'))})(?!\w)", re.I)
        placeholder = _either(items("placeholders", "objects"))
        self.placeholder = re.compile(rf"(?<!\S)(?:{placeholder})(?: ?/ ?(?:{placeholder}))*(?!\S)", re.I)
        optional = _either(items("optional", "placeholders", "objects"))
        self.optional = re.compile(rf"(?:(?:{optional})(?:[ /,?]+|$))+", re.I)


@cache
def conventions_of(language: Language) -> Conventions:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return Conventions(language, data.get(language.code, {}))


def _either(texts: Iterable[str]) -> str:
    longest_first = sorted(texts, key=len, reverse=True)
    return "|".join(re.escape(text).replace("'", "['’]") for text in longest_first) or _NOTHING
