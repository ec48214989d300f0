"""The cards of all of a source's tables, of which a workbook's are chosen by their language."""

from storygen.core.errors import InputError
from storygen.language.tags import Language
from storygen.vocabulary.clues.likeness import likeness, most, sample
from storygen.vocabulary.context import ListContext
from storygen.vocabulary.rows import Card, Table
from storygen.vocabulary.tables.cards import cards_of


def read_cards(tables: list[Table], context: ListContext) -> list[Card]:
    if len(tables) == 1:
        return cards_of(tables[0], context)
    if any(table.sheet for table in tables):
        return _from_sheets(tables, context)
    return sorted((card for table in tables for card in cards_of(table, context)), key=lambda card: card.line)


def _from_sheets(tables: list[Table], context: ListContext) -> list[Card]:
    """Takes every sheet that holds the studied language: a workbook may have one a lesson, and some for notes."""
    found: dict[str, tuple[list[Card], ListContext]] = {}
    failures = []
    for table in tables:
        own = ListContext(f"{context.name}, sheet {table.sheet}", context.language, context.options)
        try:
            if cards := cards_of(table, own):
                found[table.sheet] = cards, own
        except InputError as error:
            failures.append(error)
    if failures and not found:
        raise failures[0]
    fit = {name: _fit(cards, context.language) for name, (cards, _) in found.items()}
    taken = {name: found[name] for name in found if fit[name] > 0 or fit[name] == max(fit.values())}
    for _, own in taken.values():
        context.skipped += own.skipped
        context.notes |= own.notes
    if taken:
        left_out = ", ".join(table.sheet for table in tables if table.sheet not in taken)
        remark = f" Left out {left_out}, with no list of {context.language.name} words." if left_out else ""
        context.note(f"took the words of these sheets: {', '.join(taken)}.{remark}")
    return [card for cards, _ in taken.values() for card in cards]


def _fit(cards: list[Card], language: Language) -> float:
    texts = sample([card.text for card in cards])
    is_list = any(card.glosses for card in cards) or most(len(text.split()) <= 4 for text in texts)
    return likeness(texts, language, thorough=True) if is_list else -1
