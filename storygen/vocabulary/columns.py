"""Which column of a table holds the words, and which their glosses."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from storygen.core.errors import InputError
from storygen.vocabulary.alternatives import are_forms
from storygen.vocabulary.cleaning import tidy
from storygen.vocabulary.conventions import conventions_of
from storygen.vocabulary.labels import Label, Role, label_of
from storygen.vocabulary.likeness import CLEAR, english_share, likeness, mean, sample
from storygen.vocabulary.marks import ENDING, GRAMMAR, HAN, is_pronunciation
from storygen.vocabulary.reading import Reading, Row

_NOT_WORDS = re.compile(r"[\W\d_]*|[ABC][12]|N[1-5]|\w{1,10}[ _-]?\d+|\d[\d:./TZ +-]+|https?://\S+|TRUE|FALSE|[xX]")
_SENTENCE_END = re.compile(r" \S*\w{4}\.$|。$")
_LONGEST_NAME = 100
_EXPRESSIONS = re.compile("phrase|sentence|text", re.I)
_SENTENCE_WORDS = 3.5


@dataclass
class Column:
    index: int
    name: str
    label: Label
    cells: list[str]
    """A sample, without the empty ones."""

    @property
    def title(self) -> str:
        return f'column {self.index + 1} ("{(self.name or self.cells[0])[:30]}")'

    @property
    def length(self) -> float:
        """Words in a cell, on average, not counting notes in brackets or after a comma."""
        return mean([len(re.split(r" [(\[/]|,", cell)[0].split()) for cell in self.cells])

    @property
    def is_prose(self) -> bool:
        sentences = sum(bool(_SENTENCE_END.search(cell)) for cell in self.cells)
        return self.length > _SENTENCE_WORDS or sentences * 2 > len(self.cells)


def describe_columns(rows: list[Row], names: list[str], reading: Reading) -> list[Column]:
    """The columns that hold anything. The rows are all as wide as `names`."""
    columns = []
    for index, name in enumerate(names):
        if cells := sample([row.cells[index] for row in rows if row.cells[index]]):
            label = label_of(name, reading.language)
            label = label if label.role else Label(_role_of(cells, reading))
            columns.append(Column(index, tidy(name)[:_LONGEST_NAME], label, cells))
    return columns


def word_column(columns: list[Column], reading: Reading) -> Column:
    if reading.options.column is not None:
        return _asked_for(str(reading.options.column), columns, reading)
    language = reading.language
    if named := [column for column in columns if column.label.code == language.code]:
        return named[0]
    script = "traditional" if conventions_of(language).traditional else "simplified"
    if named := [column for column in columns if column.name.lower() == script]:
        return named[0]
    candidates = [column for column in columns if column.label.role in ("word", "gloss", None)]
    if all(column.label.role == "gloss" for column in candidates):
        # With no column of words, `Phrase` or `Sentence` names the entries and not their examples.
        candidates += [column for column in columns if _EXPRESSIONS.search(column.name)]
    if not candidates and (others := [column.name for column in columns if column.label.role == "named"]):
        raise InputError(
            f"{reading.name} has columns for {' and '.join(others)}, but none for {language.name}. "
            "Change --lang, or choose one with --column."
        )
    candidates = _without_categories(candidates) or [c for c in columns if c.label.role == "reading"] or columns
    candidates = _without_kana(candidates) if language.code == "ja" else candidates
    candidates.sort(key=lambda column: (column.label.role != "word", column.label.role == "gloss"))
    if len(columns) == 1 and columns[0].label.role != "gloss":
        return columns[0]
    return _most_like_the_language(candidates, reading)


def is_grid(columns: list[Column], reading: Reading) -> bool:
    """Whether every cell is a word, as in a sheet with a column for each topic."""
    if reading.options.column is not None:
        return str(reading.options.column).lower() == "all" and all(c.name.lower() != "all" for c in columns)
    language = reading.language
    if len(columns) < 3 or any(column.label.role or column.is_prose for column in columns):
        return False
    if any(likeness(column.cells, language, thorough=True) < CLEAR for column in columns):
        return False
    if any(all(is_pronunciation(cell, language.code) for cell in column.cells) for column in columns):
        return False
    return not are_forms([column.cells[0] for column in columns[:3]], conventions_of(language))


def gloss_columns(columns: list[Column], word: Column, reading: Reading) -> list[Column]:
    code = reading.language.code
    others = [column for column in columns if column is not word]
    if labelled := [column for column in others if column.label.role == "gloss"]:
        return labelled
    if named := [column for column in others if column.label.code not in ("", word.label.code or code)]:
        return named[:1]
    others = [column for column in _without_categories([word, *others]) if column is not word]
    others = [column for column in others if column.label.role in ("word", None)]
    if len(others) > 1 and likeness(others[0].cells, reading.language) >= CLEAR:
        forms = [column.cells[0] for column in (word, *others[:2])]
        others = others[2:] if are_forms(forms, conventions_of(reading.language)) else others
    if len(others) > 1:
        # Forms and examples are in the studied language; a romanisation is in none.
        others.sort(
            key=lambda column: (
                likeness(column.cells, reading.language) >= CLEAR,
                english_share(column.cells) < 0.6 and code != "en",
            )
        )
    return others[:1]


def _role_of(cells: list[str], reading: Reading) -> Role | None:
    def mostly(test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, cells))) > 0.7 * len(cells)

    code = reading.language.code
    if mostly(conventions_of(reading.language).only_articles.fullmatch):
        return "article"
    if mostly(lambda cell: _NOT_WORDS.fullmatch(cell) or GRAMMAR.fullmatch(cell) or ENDING.fullmatch(cell)):
        return "reading" if code == "zh" and mostly(lambda cell: is_pronunciation(cell, code)) else "other"
    return "reading" if code != "ja" and mostly(lambda cell: is_pronunciation(cell, code)) else None


def _without_categories(columns: list[Column]) -> list[Column]:
    """Leaves out unnamed columns that repeat a few values, such as a topic, beside two that do not."""
    variety = [len(set(column.cells)) / len(column.cells) for column in columns]
    if len(columns) < 3:
        return columns
    least = 0.7 * sorted(variety)[-2]
    return [column for column, own in zip(columns, variety, strict=True) if own > least or column.label.role]


def _without_kana(columns: list[Column]) -> list[Column]:
    """A column of kana beside one of kanji only spells it out. With two columns, the kanji may be a Chinese gloss."""
    has_kanji = any(re.search(f"[{HAN}]", cell) for column in columns if not column.is_prose for cell in column.cells)
    if not has_kanji or len(columns) < 3:
        return columns
    return [column for column in columns if not all(is_pronunciation(cell, "ja") for cell in column.cells)]


def _most_like_the_language(candidates: list[Column], reading: Reading) -> Column:
    """The first candidate, unless it is in another language or holds sentences, and a later one is better."""
    language, first = reading.language, candidates[0]
    terse = [column for column in candidates if not column.is_prose]
    scores = {column.index: likeness(column.cells, language) for column in candidates}
    rivals = [column for column in terse if column is not first and scores[column.index] > scores[first.index] - CLEAR]
    if first in terse and scores[first.index] >= CLEAR and not rivals:
        return first

    scores = {column.index: likeness(column.cells, language, thorough=True) for column in candidates}
    best = max(scores.values())
    fitting = [c for c in terse if scores[c.index] >= 0 or scores[c.index] > best - CLEAR] or candidates
    best = max(scores[column.index] for column in fitting)
    close = [column for column in fitting if scores[column.index] > best - CLEAR]
    # Definitions in the studied language look more like it than the rare words that they define.
    may_define = best - scores[first.index] < 1 or close[0].length > first.length + 1
    chosen = first if first in fitting and scores[first.index] >= 0 and may_define else close[0]
    if chosen is not first and _is_plainly_named(first):
        reading.note(f"took the words from {chosen.title}, as {first.title} looks less {language.name}. See --column.")
    elif best <= -CLEAR:
        reading.note(f"no column looks like {language.name}, so took {chosen.title}. Check --lang, or use --column.")
    elif (doubts := [c for c in close if c is not chosen]) and not _is_settled(chosen, doubts, language.code):
        reading.note(
            f"took the words from {chosen.title}, but {doubts[0].title} may be {language.name} too. "
            "Choose with --column, or use --column all if every cell is a word."
        )
    return chosen


def _is_settled(chosen: Column, doubts: list[Column], code: str) -> bool:
    """Longer texts in the same language are definitions or examples."""
    longer = chosen.length + (1 if code == "en" else 2)
    cells = [cell for column in doubts if column.length < longer for cell in column.cells]
    return _is_plainly_named(chosen) or all(is_pronunciation(cell, code) for cell in cells)


def _is_plainly_named(column: Column) -> bool:
    """The front of a card may be in either language."""
    return column.label.role == "word" and not re.match("front|term|source|question|entry", column.name, re.I)


def _asked_for(wanted: str, columns: list[Column], reading: Reading) -> Column:
    wanted = wanted.strip().lower()
    for column in columns:
        if wanted == column.name.lower():
            return column
    for column in columns:
        if wanted in (str(column.index + 1), chr(ord("a") + column.index)):
            return column
    choices = ", ".join(column.title for column in columns[:12])
    raise InputError(f"{reading.name} has no words in --column {reading.options.column}. It has {choices}.")
