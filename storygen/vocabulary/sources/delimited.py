"""CSV, TSV and their kin, with Quizlet's export among them."""

import csv
import io
import re
from collections import Counter

from storygen.vocabulary.clues.likeness import most
from storygen.vocabulary.context import ListContext
from storygen.vocabulary.limits import MAX_LINE_CHARACTERS, SAMPLE_CHARACTERS, check_rows
from storygen.vocabulary.rows import Row, Table


def read_delimited(text: str, separator: str, context: ListContext) -> Table:
    rows = [row for row in split_rows(text, separator, context) if any(row.cells)]
    return Table(_unaligned(rows) if separator == "\t" else _with_whole_glosses(rows, text, separator))


def split_rows(text: str, separator: str, context: ListContext) -> list[Row]:
    if "\n" not in text.strip() and is_line_of_cards(text, separator):
        check_rows(context.name, text.count(";"))
        # A semicolon and a space, with no separator before the next one, belong to a gloss.
        card_end = rf";(?! (?:(?!{re.escape(separator)})[^;])*+(?:;|$))"
        return [Row(1, card.split(separator)) for card in re.split(card_end, text.strip())]
    if len(separator) == 1 and separator not in '"\r\n':
        check_rows(context.name, text.count(separator) // 20)
        rows, line = [], 1
        # Strict, so that a stray quote cannot swallow the rows after it.
        reader = csv.reader(
            io.StringIO(_unpadded(text, separator)), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                rows.append(Row(line, cells))
                line = reader.line_num + 1
        except csv.Error:
            if separator != "\t":
                context.note(f"line {line} has an unmatched quote, so each line was read as one row.")
        else:
            return rows
    return [Row(number, _cells(line, separator)) for number, line in enumerate(text.split("\n"), 1)]


def _unpadded(text: str, separator: str) -> str:
    return re.sub(rf'" ++(?={re.escape(separator)}|$)', '"', text, flags=re.M) if separator != " " else text


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except (csv.Error, TypeError, ValueError):
        return line.split(separator)


def is_line_of_cards(line: str, separator: str) -> bool:
    """Quizlet can put a whole set on one line, with a semicolon after each card."""
    cards = [card for card in line[:SAMPLE_CHARACTERS].split(";") if card.strip()]
    return len(cards) > 1 and separator in cards[0] and most(separator in card for card in cards)


def _unaligned(rows: list[Row]) -> list[Row]:
    """People press the tab key as often as it takes to line two columns up."""
    rests = [[cell for cell in row.cells[1:] if cell.strip()] for row in rows]
    if any(len(rest) > 1 for rest in rests) or len({len(row.cells) for row in rows if row.cells[-1]} - {1}) < 2:
        return rows
    return [Row(row.line, [row.cells[0], *rest]) for row, rest in zip(rows, rests, strict=True)]


def _with_whole_glosses(rows: list[Row], text: str, separator: str) -> list[Row]:
    """Quizlet quotes nothing, so in a table of two columns a longer row has the separator in its word or gloss."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if separator not in (",", ";") or widths[2] in (0, widths.total()) or widths[2] * 2 < widths.total():
        return rows
    lines = text.split("\n")
    unspaced = re.compile(f"{separator}(?![ -])")

    def mended(row: Row) -> Row:
        typed = lines[row.line - 1]
        sides = unspaced.split(typed) if len(typed) < MAX_LINE_CHARACTERS and '"' not in typed else []
        if len(sides) == 2 and sides[1].strip() and typed.count(separator) == len(row.cells) - 1:
            return Row(row.line, sides)
        return Row(row.line, [row.cells[0], f"{separator} ".join(filter(None, row.cells[1:]))])

    return [mended(row) if len(row.cells) > 2 else row for row in rows]
