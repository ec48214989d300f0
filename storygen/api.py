"""The functions that `storygen` exports to scripts."""

import json
import logging
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from storygen import vocabulary
from storygen.core.errors import InputError
from storygen.core.reporter import Reporter
from storygen.core.story import Entry, Story
from storygen.language.tags import Language, resolve_language
from storygen.models.choice import DEFAULT_RETRIES, choose_model, open_model
from storygen.storage.config import Config, load_config
from storygen.writing.judging import judge_saved
from storygen.writing.parts import plan_parts
from storygen.writing.settings import DEFAULT_REPAIRS, resolve_settings
from storygen.writing.writer import write_story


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
    for skip in found.skipped:
        _Log().warn(f"{skip.source}: skipped line {skip.line} ({skip.reason})")
    for note in found.notes:
        _Log().warn(note)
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
) -> Story:
    """Writes, checks and repairs one story, and does not save it. A bad story is returned: see `Story.ok`."""
    config = load_config()
    language = resolve_language(lang)
    settings = resolve_settings(
        language, config, native=native, level=level, topic=topic, length=length, repairs=repairs, seed=seed
    )
    entries = _entries(words, language)
    plan_parts(entries, length)  # Refuses a bad list before any model is fetched.
    choice = choose_model(model, base_url, config)
    with closing(open_model(choice, fall_back=True, timeout=timeout, retries=retries, reporter=_Log())) as opened:
        return write_story(opened, entries, settings, reporter=_Log()).story_or_raise()


def check_reply(reply: str | Mapping[str, Any], lang: str, *, words: Iterable[str | Entry] | None = None) -> Story:
    """Checks XML, a chat answer or a provider's response. Without `words`, the tagged words are the list."""
    language = resolve_language(lang)
    text = reply if isinstance(reply, str) else json.dumps(dict(reply))
    entries = None if words is None else _entries(words, language)
    return judge_saved(text, entries, resolve_settings(language, Config()), None)


def _entries(words: Iterable[str | Entry], language: Language) -> list[Entry]:
    if isinstance(words, str):
        raise InputError("words is one string. Pass a list of words, or the result of read_list.")
    items = list(words)
    typed = vocabulary.from_words([item for item in items if isinstance(item, str)], language).entries
    return list({entry.word: entry for entry in (*items, *typed) if isinstance(entry, Entry)}.values())


class _Log(Reporter):
    def warn(self, message: str) -> None:
        logging.getLogger("storygen").warning("%s", message)
