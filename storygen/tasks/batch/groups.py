"""Cutting a list into groups of words, around those that a folder already has stories for."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from storygen.core.story import Entry, Story
from storygen.storage.batch_folder import Folder
from storygen.vocabulary import WordList

SIZE_KEY = "words_per_story"
"""In a record's settings. The first release did not write it."""
_MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Group:
    entries: Sequence[Entry]
    digest: str
    place: int
    """Of its first word in the list."""
    written: Sequence[str] = ()
    """The names of its records."""


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def slug_of(list_name: str) -> str:
    return re.sub(r"[^\w-]+", "-", PurePath(list_name).stem).strip("-")[:_MAX_NAME_LENGTH] or "words"


def groups_of(words: WordList, size: int, fingerprints: Sequence[str], folder: Folder) -> list[Group]:
    """The first fingerprint is this run's. The others are accepted on records of the first release.

    Writing a group never changes the others, so runs that look at the folder at different times agree.
    """
    places = {entry.word: place for place, entry in enumerate(words.entries)}
    names: dict[str, list[str]] = {}
    for name in folder.names(slug := slug_of(words.name)):
        if match := re.fullmatch(rf"{re.escape(slug)}-\d+-(\w+)", name):
            names.setdefault(match[1], []).append(name)

    def cut(entries: Sequence[Entry]) -> Iterator[Group]:
        for start in range(0, len(entries), size):
            digest = _digest(fingerprints[0], share := entries[start : start + size])
            yield Group(share, digest, places[share[0].word], names.pop(digest, ()))

    groups = [group for group in cut(words.entries) if group.written]
    taken = {entry.word for group in groups for entry in group.entries}
    for story, digest in _records_of_this_size(names, size, folder):
        entries = [word.as_entry() for word in story.words]
        listed = [entry for entry in entries if entry.word in places]
        accepted = fingerprints[:1] if SIZE_KEY in story.settings else fingerprints
        if (
            any(digest == _digest(fingerprint, entries) for fingerprint in accepted)
            and (len(listed) == len(entries) or (2 * len(listed) >= len(entries) and story.source == words.name))
            and all(e.word not in taken and e.glosses == words.entries[places[e.word]].glosses for e in listed)
        ):
            groups.append(Group(entries, digest, min(places[entry.word] for entry in listed), names[digest]))
            taken.update(entry.word for entry in listed)
    groups += cut([entry for entry in words.entries if entry.word not in taken])
    return sorted(groups, key=lambda group: group.place)


def _records_of_this_size(names: dict[str, list[str]], size: int, folder: Folder) -> list[tuple[Story, str]]:
    """A list of the first release had one short group, so several tell of a smaller --words-per-story."""
    found = [(story, digest) for digest in names if (story := folder.read(names[digest][0])) and story.words]
    short = sum(len(story.words) < size and SIZE_KEY not in story.settings for story, _ in found)
    return [
        (story, digest)
        for story, digest in found
        if len(story.words) == size or (len(story.words) < size == story.settings.get(SIZE_KEY, size * (short == 1)))
    ]


def _digest(fingerprint: str, entries: Sequence[Entry]) -> str:
    return digest_of([fingerprint, [[entry.word, entry.glosses] for entry in entries]])[:10]
