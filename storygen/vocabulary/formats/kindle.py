"""The words that a Kindle's Vocabulary Builder has collected, in vocab.db."""

from collections import Counter

from storygen.core.errors import InputError
from storygen.language.tags import primary_code
from storygen.vocabulary.formats.database import read_only, table_names
from storygen.vocabulary.limits import MAX_ROWS, check_rows
from storygen.vocabulary.reading import Reading
from storygen.vocabulary.source import Source


def read(source: Source, reading: Reading) -> None:
    with read_only(source.path, source) as database:
        if "words" not in table_names(database):
            raise InputError(
                f"{source.name} is a database, but not a Kindle's vocab.db. From Anki, export an .apkg or use --anki."
            )
        rows = database.execute(
            "SELECT coalesce(nullif(trim(stem), ''), word, ''), lang FROM WORDS ORDER BY rowid LIMIT ?", [MAX_ROWS + 1]
        ).fetchall()
    check_rows(source.name, len(rows))
    others: Counter[str] = Counter()
    for number, (stem, tag) in enumerate(rows, 1):
        code = primary_code(str(tag or "unknown").lower().replace("_", "-"))
        if code == reading.language.code:
            reading.add(number, str(stem))
        else:
            others[code] += 1
    counts = ", ".join(f"{code}: {count}" for code, count in others.most_common(10))
    if others and not reading.items:
        raise InputError(f"{source.name} has no {reading.language.name} words, only others ({counts}). Change --lang.")
    if others:
        reading.note(f"left out the words in other languages ({counts}).")
