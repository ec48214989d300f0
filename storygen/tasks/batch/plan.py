"""Which stories a batch holds, and what each is called."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import PurePath

from storygen.core.errors import InputError
from storygen.core.story import Entry
from storygen.vocabulary import WordList
from storygen.writing.parts import MAX_WORDS
from storygen.writing.settings import Settings

MAX_STORIES = 1_000_000
_MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Job:
    name: str
    source: str
    entries: Sequence[Entry]
    copy: int
    """From 0: which of the `--count` stories on these words."""

    def settings(self, shared: Settings) -> Settings:
        """One seed would give each copy the same story."""
        return shared if shared.seed is None or not self.copy else replace(shared, seed=shared.seed + self.copy)


class Plan:
    """Jobs are made as they are asked for, so that a large plan takes no more memory than a small one."""

    def __init__(
        self,
        lists: Sequence[WordList],
        settings: Settings,
        model: str,
        *,
        words_per_story: int,
        count: int,
        shard: str | None = None,
    ) -> None:
        if not 1 <= words_per_story <= MAX_WORDS:
            raise InputError(f"--words-per-story cannot be {words_per_story}. Give a number from 1 to {MAX_WORDS}.")
        if sum(len(range(0, len(each.entries), words_per_story)) for each in lists) * count > MAX_STORIES:
            raise InputError(f"That is more than {MAX_STORIES:,} stories. Lower --count, or split the job.")
        self._lists = list({(_slug(each.name), each.entries): each for each in lists}.values())
        self._size = words_per_story
        self._count = count
        self._shard, self._shards = _parse_shard(shard)
        self._fingerprint = _fingerprint(settings, model)

    def __iter__(self) -> Iterator[Job]:
        """This shard's jobs."""
        return (job for index, job in enumerate(self.all_jobs()) if index % self._shards == self._shard - 1)

    def all_jobs(self) -> Iterator[Job]:
        for word_list in self._lists:
            starts = range(0, len(word_list.entries), self._size)
            slug = _slug(word_list.name)
            # Copies come after all the groups, so that a higher --count renames no finished story.
            for copy in range(self._count):
                for number, start in enumerate(starts, copy * len(starts) + 1):
                    entries = word_list.entries[start : start + self._size]
                    digest = _digest([self._fingerprint, [[entry.word, entry.glosses] for entry in entries]])
                    yield Job(f"{slug}-{number:04}-{digest[:10]}", word_list.name, entries, copy)


def _fingerprint(settings: Settings, model: str) -> str:
    """Finished folders are recognised by this, so it must never change for a given command line.

    Hence it holds only what the user set: no default, and none of the shipped prompts' wording.
    """
    values = {**settings.recorded(), "lang": settings.language.tag, "model": model}
    if settings.prompt.own_texts:
        values["prompt"] = dict(settings.prompt.own_texts)
    if settings.known is not None:
        values["known"] = sorted(settings.known)
    if settings.functions:
        values["functions"] = {
            function.declaration.name: function.declared and asdict(function.declared)
            for function in settings.functions
        }
    return _digest(values)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _slug(list_name: str) -> str:
    return re.sub(r"[^\w-]+", "-", PurePath(list_name).stem).strip("-")[:_MAX_NAME_LENGTH] or "words"


def _parse_shard(text: str | None) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text or "1/1")
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"Cannot read --shard {text}. Give I/N with I from 1 to N, such as 2/8.")
    return int(match[1]), int(match[2])
