"""Tables whose rows differ in their language, or in the side that it is on."""

from functools import cache

from storygen.vocabulary.clues.cleaning import tidy
from storygen.vocabulary.clues.labels import code_of, label_of
from storygen.vocabulary.clues.likeness import CERTAIN, CLEAR, is_foreign, likeness, spread
from storygen.vocabulary.context import ListContext
from storygen.vocabulary.rows import Card, Row


def saved_translations(rows: list[Row], context: ListContext) -> list[Card] | None:
    """None unless these are Google Translate's rows: two languages, then their texts, in either direction."""
    language = context.language
    code = cache(lambda name: code_of(name, language))
    some = [row.cells for row in rows[:20] if len(row.cells) >= 4]
    if context.options.column is not None or len(some) * 2 < len(rows[:20]):
        return None
    named = sum(bool(code(cells[1])) and not code(cells[2]) for cells in some)
    if named * 2 < len(some) or not any(code(cells[0]) for cells in some):
        return None
    cards = []
    for row in rows:
        source, target, text, translation = [*row.cells, "", "", ""][:4]
        # Where the source language was detected, its cell may name none.
        detected = code(target) and not code(source) and likeness([text], language) >= CLEAR
        if code(source) == language.code or (detected and code(target) != language.code):
            cards.append(Card(row.line, text, (translation,)))
        elif code(target) == language.code:
            cards.append(Card(row.line, translation, (text,)))
        else:
            context.skip(row.line, row.text, f"not {language.name}")
    return cards


def in_studied_language(rows: list[Row], names: list[str], context: ListContext) -> list[Row]:
    """Lute and others keep all of a learner's languages in one table, with a column that tells which."""
    language = context.language
    for index, name in enumerate(names):
        if label_of(name, language).role == "language" and (values := {row.cells[index] for row in rows} - {""}):
            others = {value for value in values if code_of(value, language) not in (None, language.code)}
            for line, cells in rows:
                if cells[index] in others:
                    context.skip(line, " ".join(cells[:3]), f"not {language.name}")
            return [row for row in rows if row.cells[index] not in others]
    return rows


def facing_one_way(cards: list[Card], context: ListContext) -> list[Card]:
    """Turns round the cards that have the studied language on the other side."""
    language = context.language

    def is_reversed(card: Card) -> bool:
        has_foreign_front = len(card.glosses) == 1 and is_foreign(card.text, language)
        return has_foreign_front and likeness(card.glosses, language, thorough=True) >= CLEAR

    some = spread(cards)
    if not any(map(is_reversed, some)) or likeness([g for card in some for g in card.glosses], language) > CERTAIN:
        return cards
    example = next(filter(is_reversed, cards)).glosses[0]
    context.note(
        f'some rows have the {language.name} on the other side, such as "{tidy(example)[:40]}", and were '
        "turned round. Use --column to read one column only."
    )
    return [Card(card.line, card.glosses[0], (card.text,)) if is_reversed(card) else card for card in cards]
