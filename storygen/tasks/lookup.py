"""One word in the installed dictionaries."""

from storygen.core.errors import InputError
from storygen.dictionaries.lookup import Definition, Dictionaries
from storygen.language.tags import resolve_language
from storygen.language.text.spelling import composed
from storygen.tasks.order import Order
from storygen.tasks.routine import studied
from storygen.writing.settings import printable

_LONGEST_WORD = 200


def look_up(word: str, order: Order) -> list[Definition]:
    if len(word) > _LONGEST_WORD:
        raise InputError(f"That is over {_LONGEST_WORD} characters. Look up one word or expression at a time.")
    language, native = studied(order).language, order.native or order.config.native
    code = resolve_language(native).code if native else None
    dictionaries = Dictionaries(language, code) or (None if order.native else Dictionaries(language, None))
    if not dictionaries:
        command = f"storygen dictionary get --lang {language.code} --native {code or 'en'}"
        raise InputError(f"There is no dictionary for {language.name} yet. Get one: {command}")
    return dictionaries.look_up(composed(printable(word)))
