"""From what a reader found to a list of distinct words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from storygen.core.story import Entry
from storygen.language.tags import Language
from storygen.vocabulary.alternatives import are_forms
from storygen.vocabulary.cleaning import ordinary_letters, tidy
from storygen.vocabulary.conventions import VERB, Conventions, conventions_of
from storygen.vocabulary.entries import Headword, parse_entry
from storygen.vocabulary.glosses import split_gloss, without_pronunciation
from storygen.vocabulary.likeness import is_foreign, likeness, spread
from storygen.vocabulary.limits import MAX_ENTRY_CHARACTERS, MAX_GLOSS_CHARACTERS, MAX_LINE_CHARACTERS, check_rows
from storygen.vocabulary.reading import Item, Reading
from storygen.vocabulary.wordlist import Merged, WordList

_LETTER = re.compile(r"[^\W\d_]")
_DECORATED = re.compile(r"""(\w{4,})\.|([\w ]+)\*+|["“„«'‘] ?(\w[^"“”«»]*?) ?["”“»'’]""")
_EXAMPLE = re.compile(r"(?:^|[-–—(;,.] ?)(?:Example|Ex\.?|Ejemplo|Beispiel|Exemple)(?: sentence)? ?: .*")
_NO_VALUE = re.compile(r"#[A-Z/0]+[!?]|#?N/A|n/a|NULL|NaN|[-–—?]+")

_Parsed = tuple[Headword, str, Sequence[str]]
"""The word, the entry as typed, and its glosses."""


@dataclass(slots=True)
class _Word:
    word: str
    article: str
    kind: str
    entry: str
    glosses: dict[str, None]
    repeats: list[str]


def build_list(reading: Reading, *, literal: bool = False) -> WordList:
    """With `literal`, the items are single entries typed on purpose, so less is taken for notation."""
    check_rows(reading.name, len(reading.items))
    conventions = conventions_of(reading.language)
    parsed = [found for item in reading.items if (found := _parse(item, reading, conventions, literal))]
    if not literal:
        _note_doubts(parsed, reading, conventions)
    entries, merged = _distinct(parsed, conventions)
    skipped = sorted(reading.skipped, key=lambda skip: skip.line)
    return WordList(reading.name, entries, tuple(skipped), merged, tuple(reading.notes.values()))


def _note_doubts(parsed: list[_Parsed], reading: Reading, conventions: Conventions) -> None:
    shortened = spread([(entry, head.choices) for head, entry, _ in parsed if head.choices])
    if example := next((entry for entry, choices in shortened if not are_forms(choices, conventions)), None):
        reading.note(f'took only the first word of entries such as "{example}". To use all, give each its own line.')
    # Whatever layout was misjudged, glosses among the words show it.
    words = [head.word for head, _, _ in spread(parsed)]
    foreign = [word for word in words if is_foreign(word, reading.language)]
    if len(foreign) > max(1, len(words) / 3) and not reading.notes:
        reading.note(
            f'many words, such as "{foreign[0][:40]}", do not look {reading.language.name}. '
            "Check --lang, or use --column or --separator if they are glosses."
        )


def merge_lists(lists: Sequence[WordList], language: Language) -> WordList:
    if len(lists) == 1:
        return lists[0]
    conventions = conventions_of(language)
    entries, merged = _distinct(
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
    head = parse_entry(entry.entry, conventions)
    return head if entry.word == _with_article(head.article, head.word) else replace(head, word=entry.word)


def _parse(item: Item, reading: Reading, conventions: Conventions, literal: bool) -> _Parsed | None:
    entry, glosses = item.text[:MAX_LINE_CHARACTERS], item.glosses
    if not glosses:
        head_text, gloss = split_gloss(entry.strip())
        # `llave=key` has a gloss, and `re:invent` or `key=value` has none.
        if literal and gloss and likeness([gloss], reading.language) > likeness([head_text], reading.language) - 1:
            head_text, gloss = split_gloss(entry.strip(), tight=False)
        entry, glosses = head_text, (gloss,)
    entry = tidy(entry)
    if len(entry) > MAX_ENTRY_CHARACTERS:
        reading.skip(item.line, entry, f"over {MAX_ENTRY_CHARACTERS} characters")
        return None
    if not (entry if literal else _LETTER.search(entry) and not _NO_VALUE.fullmatch(entry)):
        reading.skip(item.line, " ".join([entry, *glosses]), "no word")
        return None
    if literal:
        head = parse_entry(entry, conventions, literal=True)
    else:
        head = parse_entry(_undecorated(ordinary_letters(entry)), conventions)
        head.word = _undecorated(head.word)
    usable = [gloss for text in glosses if text and (gloss := _gloss(text, conventions.code))]
    # In `maleta (suitcase) - Mi maleta es roja.` the brackets hold the gloss.
    if _LETTER.search(head.hint) and all(gloss.endswith((".", "。")) for gloss in usable):
        usable.insert(0, head.hint)
    return head, entry, usable


def _undecorated(word: str) -> str:
    """Without quotes around it, or a full stop or star after it."""
    found = None if word[-1].isalpha() else _DECORATED.fullmatch(word)
    return (found[1] or found[2] or found[3]).strip() or word if found else word


def _gloss(text: str, code: str) -> str:
    gloss = without_pronunciation(tidy(text[:MAX_LINE_CHARACTERS]), code)
    if ":" in gloss:
        gloss = _EXAMPLE.sub("", gloss).strip()
    if len(gloss) > MAX_GLOSS_CHARACTERS:
        return gloss[: MAX_GLOSS_CHARACTERS - 1] + "…"
    return "" if _NO_VALUE.fullmatch(gloss) else gloss


def _distinct(parsed: Iterable[_Parsed], conventions: Conventions) -> tuple[tuple[Entry, ...], tuple[Merged, ...]]:
    words: list[tuple[_Word, list[_Word]]] = []
    by_spelling: dict[str, list[_Word]] = {}
    for head, entry, glosses in parsed:
        twins = by_spelling.setdefault(_spelling(head.word, conventions), [])
        kind = _kind(head.article, conventions)
        same = next((twin for twin in twins if not kind or twin.kind in ("", kind)), None) if twins else None
        if same is None:
            twins.append(_Word(head.word, head.article, kind, entry, dict.fromkeys(glosses), []))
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
            entries[word] = Entry(word, one.entry, tuple(one.glosses))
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
