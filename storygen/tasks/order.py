"""What a user asked for, by the names of the flags, and its checked parts: language and lists."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.story import Story
from storygen.language.tags import Language, resolve_language
from storygen.storage.config import Config, load_config
from storygen.vocabulary import ReadOptions, WordList, from_anki, from_words, merge_lists, read_list

_SKIPPED_LINES_SHOWN = 20


@dataclass(frozen=True, kw_only=True)
class Order:
    """None stands for a flag that was not given."""

    lists: list[str] | None = None
    word: list[str] | None = None
    anki: str | None = None
    column: str | None = None
    separator: str | None = None
    encoding: str | None = None

    lang: str | None = None
    level: str | None = None
    native: str | None = None
    known: list[str] | None = None
    min_known: float | None = None

    topic: str | None = None
    length: int | None = None
    grammar: str | None = None
    audience: str | None = None
    questions: int | None = None
    series: str | None = None
    prompt: str | None = None

    model: str | None = None
    base_url: str | None = None
    method: str | None = None
    seed: int | None = None
    repairs: int | None = None
    function: list[str] | None = None
    force: bool | None = None
    legacy_functions: bool | None = None
    retries: int | None = None
    timeout: float | None = None
    price: str | None = None

    uses_config: bool | None = None

    @cached_property
    def config(self) -> Config:
        return Config() if self.uses_config is False else load_config()

    @cached_property
    def language(self) -> Language:
        lang = self.lang or self.config.lang
        if lang is None:
            raise InputError("No language given. Add --lang, such as --lang es, or set lang in config.toml.")
        return resolve_language(lang)

    @property
    def has_words(self) -> bool:
        return bool(self.lists or self.word or self.anki is not None)

    @property
    def files(self) -> list[str]:
        return [*(self.lists or ()), *(self.known or ()), *filter(None, [self.prompt])]

    def given(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) is not None}

    def following(self, story: Story) -> "Order":
        """For the same reader as an earlier story, unless told otherwise."""
        shared = ("level", "native", "audience", "series")
        earlier = {key: value for key in shared if isinstance(value := story.settings.get(key), str)}
        return Order(**{"lang": story.lang, **earlier, **self.given()})

    def read_lists(self, reporter: Reporter) -> list[WordList]:
        """None of them is empty."""
        if not self.has_words:
            raise InputError("No words given. Name a list file or a shipped list such as starter, or use -w WORD.")
        language, options = self.language, ReadOptions(self.column, self.separator, self.encoding)
        found = [read_list(source, language, options) for source in dict.fromkeys(self.lists or ())]
        found += [from_words(self.word, language)] if self.word else []
        found += [] if self.anki is None else [from_anki(self.anki, language, options)]
        for one in found:
            _refuse_if_empty(one, language)
        for one in found:
            report_on(one, reporter)
        return found

    def read_merged(self, reporter: Reporter) -> WordList:
        return merge_lists(self.read_lists(reporter), self.language)


def report_on(found: WordList, reporter: Reporter) -> None:
    for skip in found.skipped[:_SKIPPED_LINES_SHOWN]:
        reporter.warn(f"{skip.source}: skipped line {skip.line} ({skip.reason}): {skip.text[:80]}")
    if more := len(found.skipped[_SKIPPED_LINES_SHOWN:]):
        reporter.warn(f"{found.name}: skipped {more} more; `storygen words --format json` shows them all.")
    for note in found.notes:
        reporter.warn(note)


def _refuse_if_empty(found: WordList, language: Language) -> None:
    if found.entries:
        return
    cause = "the list is empty"
    if found.skipped:
        first = found.skipped[0]
        cause = f"every line was skipped, starting with line {first.line} ({first.reason})"
    raise InputError(f"No {language.name} words in {found.name}: {cause}. Put one word on each line, or use -w WORD.")
