"""One table's rows to cards: below the header, each row gives its word and its glosses."""

from storygen.vocabulary.clues.cleaning import tidy
from storygen.vocabulary.clues.likeness import is_foreign
from storygen.vocabulary.clues.marks import gender_in
from storygen.vocabulary.clues.titles import without_bullet
from storygen.vocabulary.context import ListContext
from storygen.vocabulary.limits import check_rows
from storygen.vocabulary.rows import Card, Row, Table
from storygen.vocabulary.tables.choice import gloss_columns, is_grid, kana_column, word_column
from storygen.vocabulary.tables.columns import describe_columns
from storygen.vocabulary.tables.headers import sections, split_header
from storygen.vocabulary.tables.languages import facing_one_way, in_studied_language, saved_translations
from storygen.vocabulary.tables.layout import side_by_side, trimmed, upright, without_headings


def cards_of(table: Table, context: ListContext) -> list[Card]:
    check_rows(context.name, len(table.rows))
    if table.word_first:
        return [Card(line, cells[0], tuple(cells[1:])) for line, cells in table.rows]
    if table.names is not None:
        return _by_column(table.rows, table.names, context)
    rows = trimmed(upright(table.rows, context), context)
    if (cards := saved_translations(rows, context)) is not None:
        return cards
    return [
        card
        for section in sections(rows, context)
        for names, block in side_by_side(*split_header(section, context))
        for card in _by_column(without_headings(block, names, context), names, context)
    ]


def _by_column(rows: list[Row], names: list[str], context: ListContext) -> list[Card]:
    width = max([len(names), *(len(row.cells) for row in rows)])
    rows = [row if len(row.cells) == width else Row(row.line, [*row.cells, *[""] * width][:width]) for row in rows]
    names = [*names, *[""] * width][:width]
    rows = in_studied_language(rows, names, context)
    columns = describe_columns(rows, names, context)
    if not columns:
        return []
    if is_grid(columns, context):
        return _every_cell(rows, context)
    word = word_column(columns, context)
    others = [column for column in columns if column is not word]
    glosses, kana = gloss_columns(word, others, context), kana_column(others, context)
    article = next((column for column in others if column.role == "article"), None)
    reading = kana or next((column for column in others if column.role == "reading"), None)
    cards = []
    for line, cells in rows:
        if text := _first_line(cells[word.index] or (cells[kana.index] if kana else ""), context):
            text = _with_gender(text, cells[article.index], context) if article else without_bullet(text)
            meanings = tuple([cells[gloss.index] for gloss in glosses if cells[gloss.index]])
            cards.append(Card(line, text, meanings, cells[reading.index] if reading else ""))
        else:
            context.skip(line, " ".join(cells), "no word")
    return cards if context.options.column else facing_one_way(cards, context)


def _every_cell(rows: list[Row], context: ListContext) -> list[Card]:
    check_rows(context.name, sum(len(row.filled) for row in rows))
    if context.options.column is None:
        context.note(f"took every cell for a word, as all look {context.language.name}. Use --column to read one only.")
    return [Card(row.line, without_bullet(cell)) for row in rows for cell in row.filled]


def _with_gender(text: str, mark: str, context: ListContext) -> str:
    if context.conventions.leading_article.match(text):
        return text
    if context.conventions.only_articles.fullmatch(mark):
        return f"{mark} {text}"
    return f"{text} ({mark})" if gender_in(mark) else text


def _first_line(cell: str, context: ListContext) -> str:
    """A line break in a word's cell may only wrap it, or come before an example or another form."""
    if "\n" not in cell:
        return cell
    first, *others = [line for line in map(tidy, cell.split("\n")) if line] or [""]
    if not others or context.conventions.only_articles.fullmatch(first):
        return " ".join([first, *others])
    rest = " ".join(others)
    is_aside = len(rest.split()) > 3 or rest.endswith(tuple(".!?。")) or first.split()[-1][:4].lower() in rest.lower()
    if is_aside or is_foreign(rest, context.language):
        return first
    return f"{first}, {rest}" if context.conventions.leading_article.match(rest) else f"{first} {rest}"
