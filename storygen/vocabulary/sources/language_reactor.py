"""Language Reactor's export of saved items: rows with tabs, and no header."""

from storygen.vocabulary.context import ListContext
from storygen.vocabulary.rows import Row, Table
from storygen.vocabulary.sources.delimited import split_rows
from storygen.vocabulary.sources.source import Source

_FORM, _LEMMA, _MEANING, _LANGUAGE = 4, 5, 8, 10


def read(source: Source, context: ListContext) -> list[Table]:
    rows = []
    separator = max("\t,;", key=source.text[:5000].count)  # A spreadsheet may have saved it again.
    for row in split_rows(source.text, separator, context):
        if len(cells := row.cells) > _LANGUAGE and cells[0].startswith("WORD|"):
            rows.append(Row(row.line, [cells[_LEMMA] or cells[_FORM], cells[_MEANING], cells[_LANGUAGE]]))
        elif row.filled:
            context.skip(row.line, " ".join(row.cells[2:3]), "a saved subtitle, not a word")
    return [Table(rows, ["word", "meaning", "language"])]
