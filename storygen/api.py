"""The functions that `storygen` exports to scripts."""

import json
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from storygen import vocabulary
from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.story import Entry, Story
from storygen.language.tags import resolve_language
from storygen.models.choice import DEFAULT_RETRIES
from storygen.storage import library
from storygen.tasks.check import Checker
from storygen.tasks.make import commission
from storygen.tasks.order import Order, report_on
from storygen.writing.settings import DEFAULT_REPAIRS


def read_list(
    source: str | Path,
    lang: str,
    *,
    column: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> list[Entry]:
    """Reads a file or a shipped list. Skipped lines are logged as warnings."""
    found = vocabulary.read_list(source, resolve_language(lang), vocabulary.ReadOptions(column, separator, encoding))
    report_on(found, _Log())
    return list(found.entries)


def make_story(
    words: Iterable[str | Entry],
    lang: str,
    *,
    model: str | None = None,
    base_url: str | None = None,
    level: str | None = None,
    topic: str | None = None,
    length: int | None = None,
    native: str | None = None,
    repairs: int = DEFAULT_REPAIRS,
    seed: int | None = None,
    timeout: float | None = None,
    retries: int = DEFAULT_RETRIES,
    method: str = "auto",
    questions: int | None = None,
    grammar: str | None = None,
    audience: str | None = None,
    series: str | None = None,
) -> Story:
    """Writes, checks and repairs one story. A bad story is returned: see `Story.ok`.

    It is saved only with `series`, since the next episode is written from it.
    """
    order = Order(
        lang=lang,
        model=model,
        base_url=base_url,
        level=level,
        topic=topic,
        length=length,
        native=native,
        repairs=repairs,
        seed=seed,
        timeout=timeout,
        retries=retries,
        method=method,
        questions=questions,
        grammar=grammar,
        audience=audience,
        series=series,
    )
    story = commission(order, _Log(), entries=_entries(words, lang)).write(_Log()).story_or_raise()
    if series:
        library.save(story)
    return story


def check_reply(reply: str | Mapping[str, Any], lang: str, *, words: Iterable[str | Entry] | None = None) -> Story:
    """Checks XML, a chat answer, a provider's response or prose. Without `words`, the tagged words are the list."""
    checker = Checker(Order(lang=lang, uses_config=False), _Log(), None if words is None else _entries(words, lang))
    return checker.check(reply if isinstance(reply, str) else json.dumps(dict(reply)), None)


def _entries(words: Iterable[str | Entry], lang: str) -> list[Entry]:
    if isinstance(words, str):
        raise InputError("words is one string. Pass a list of words, or the result of read_list.")
    items = list(words)
    typed = vocabulary.from_words([item for item in items if isinstance(item, str)], resolve_language(lang)).entries
    return list({entry.word: entry for entry in (*items, *typed) if isinstance(entry, Entry)}.values())


class _Log(Reporter):
    def warn(self, message: str) -> None:
        logging.getLogger("storygen").warning("%s", message)
