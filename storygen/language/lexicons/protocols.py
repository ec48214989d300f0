"""What a library gives: a `Dictionary` where spaces set words apart, and a text's `morphemes` where they do not."""

from dataclasses import dataclass
from typing import Literal, Protocol

Role = Literal["word", "name", "grammar", "ending", "symbol"]


class Dictionary(Protocol):
    def lemmas(self, form: str) -> list[str]:
        """The words that this exact spelling is filed under. Empty for an unknown form."""

    def is_headword(self, form: str) -> bool:
        """Whether it is a word in its own right, whatever else it may be a form of."""

    def is_name(self, form: str) -> bool:
        """Whether the spelling, which has a capital, is known as a name."""

    def guess(self, form: str) -> str | None:
        """The likely lemma of an unknown form."""


@dataclass(frozen=True, slots=True)
class Morpheme:
    start: int
    end: int
    form: str
    """How it is spelt when something follows it in a listed word."""
    lemmas: tuple[str, ...]
    """Its dictionary form as written here, then other spellings of that."""
    role: Role
    sound: str = ""
    """The dictionary form in kana, which homophones share."""
