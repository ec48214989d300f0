"""Repeats of a word become one entry, and twins such as `der See` and `die See` stay two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from storygen.core.story import Entry
from storygen.language.tags import Language
from storygen.vocabulary.clues.conventions import VERB, Conventions, conventions_of
from storygen.vocabulary.entries.headwords import Headword, parse_entry
from storygen.vocabulary.wordlist import Merged, WordList

Parsed = tuple[Headword, str, Sequence[str]]
"""The word, the entry as typed, and its glosses."""


@dataclass(slots=True)
class _Word:
    word: str
    article: str
    kind: str
    entry: str
    glosses: dict[str, None]
    repeats: list[str]
    reading: str


def merge_lists(lists: Sequence[WordList], language: Language) -> WordList:
    if len(lists) == 1:
        return lists[0]
    conventions = conventions_of(language)
    entries, merged = distinct(
        ((_headword_of(entry, conventions), entry.entry, entry.glosses) for one in lists for entry in one.entries),
        conventions,
    )
    return WordList(
        name=", ".join(one.name for one in lists),
        entries=entries,
        skipped=tuple(skip for one in lists for skip in one.skipped),
        merged=tuple(repeat for one in lists for repeat in one.merged) + merged,
        notes=tuple(note for one in lists for note in one.notes),
    )


def _headword_of(entry: Entry, conventions: Conventions) -> Headword:
    head = replace(parse_entry(entry.entry, conventions), reading=entry.reading or "")
    return head if entry.word == _with_article(head.article, head.word) else replace(head, word=entry.word)


def distinct(parsed: Iterable[Parsed], conventions: Conventions) -> tuple[tuple[Entry, ...], tuple[Merged, ...]]:
    words: list[tuple[_Word, list[_Word]]] = []
    by_spelling: dict[str, list[_Word]] = {}
    for head, entry, glosses in parsed:
        twins = by_spelling.setdefault(_spelling(head.word, conventions), [])
        kind = _kind(head.article, conventions)
        same = next((twin for twin in twins if not kind or twin.kind in ("", kind)), None) if twins else None
        if same is None:
            twins.append(_Word(head.word, head.article, kind, entry, dict.fromkeys(glosses), [], head.reading))
            words.append((twins[-1], twins))
            continue
        same.glosses.update(dict.fromkeys(glosses))
        same.repeats.append(entry)
        if kind and not same.kind:
            same.article, same.kind = head.article, kind

    entries: dict[str, Entry] = {}
    merged: list[Merged] = []
    for one, twins in words:
        word = _with_article(one.article, one.word) if len(twins) > 1 and one.kind != VERB else one.word
        if earlier := entries.get(word):
            entries[word] = replace(earlier, glosses=tuple(dict.fromkeys([*earlier.glosses, *one.glosses])))
            merged.append(Merged(word, one.entry))
        else:
            entries[word] = Entry(word, one.entry, tuple(one.glosses), one.reading or None)
        merged += [Merged(word, repeat) for repeat in one.repeats]
    return tuple(entries.values()), tuple(merged)


def _spelling(word: str, conventions: Conventions) -> str:
    # Not casefold, which would join `Maße` and `Masse`.
    lower = word.lower().replace("’", "'")
    return word[0] + lower[1:] if conventions.capital_nouns else lower


def _kind(article: str, conventions: Conventions) -> str:
    """Empty where the article cannot tell twins apart (`l'`, `el/la`)."""
    if article in conventions.kind_of and not conventions.article_of:
        return conventions.kind_of[article] or "noun"
    return conventions.kind_of.get(article, "")


def _with_article(article: str, word: str) -> str:
    return article + word if article.endswith("'") else f"{article} {word}"
