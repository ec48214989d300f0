"""Which stories a batch holds, and what each is called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from storygen.core.errors import InputError
from storygen.core.story import Entry
from storygen.storage.batch_folder import Folder
from storygen.tasks.batch.groups import Group, digest_of, groups_of, slug_of
from storygen.vocabulary import WordList
from storygen.writing.parts import MAX_WORDS
from storygen.writing.settings import Settings

MAX_STORIES = 1_000_000


@dataclass(frozen=True)
class Layout:
    words_per_story: int = 10
    count: int = 1
    shard: str | None = None


@dataclass(frozen=True)
class Job:
    name: str
    source: str
    entries: Sequence[Entry]
    copy: int
    """From 0: which of the `--count` stories on these words."""

    def settings(self, shared: Settings) -> Settings:
        """With one seed and one prompt, each copy would be the same story."""
        return replace(shared, variant=self.copy, seed=None if shared.seed is None else shared.seed + self.copy)


class Plan:
    """Jobs are made as they are asked for, so that a high --count takes no memory."""

    def __init__(
        self, lists: Sequence[WordList], settings: Settings, models: Sequence[str], layout: Layout, folder: Folder
    ) -> None:
        self.size, self._count = layout.words_per_story, layout.count
        if not 1 <= self.size <= MAX_WORDS:
            raise InputError(f"--words-per-story cannot be {self.size}. Give a number from 1 to {MAX_WORDS}.")
        if sum(len(range(0, len(each.entries), self.size)) for each in lists) * self._count > MAX_STORIES:
            raise InputError(f"That is more than {MAX_STORIES:,} stories. Lower --count, or split the job.")
        self._shard, self._shards = _parse_shard(layout.shard)
        fingerprints = [_fingerprint(settings, model) for model in models]
        distinct = {(slug_of(each.name), each.entries): each for each in lists}.values()
        self._lists = [(each, groups_of(each, self.size, fingerprints, folder)) for each in distinct]

    def __iter__(self) -> Iterator[Job]:
        """This shard's jobs."""
        return (job for index, job in enumerate(self.all_jobs()) if index % self._shards == self._shard - 1)

    def all_jobs(self) -> Iterator[Job]:
        for words, groups in self._lists:
            names = [self._names(words, group) for group in groups]
            # Copies come after all the groups, so that a higher --count renames no finished story.
            for copy in range(self._count):
                for group, name in zip(groups, names, strict=True):
                    yield Job(next(name), words.name, group.entries, copy)

    def _names(self, words: WordList, group: Group) -> Iterator[str]:
        """One for each copy. A record keeps the number that its words had when it was written."""
        slug, step, first = slug_of(words.name), len(range(0, len(words.entries), self.size)), group.place // self.size

        def usual() -> Iterator[str]:
            return (f"{slug}-{first + 1 + copy * step:04}-{group.digest}" for copy in range(self._count))

        written = set(group.written)
        moved = iter(sorted(written.difference(usual())) if written else ())
        return (name if name in written else next(moved, name) for name in usual())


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
    return digest_of(values)


def _parse_shard(text: str | None) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text or "1/1")
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"Cannot read --shard {text}. Give I/N with I from 1 to N, such as 2/8.")
    return int(match[1]), int(match[2])
