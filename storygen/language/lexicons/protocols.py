"""What a library gives: a `Lexicon` where spaces set words apart, and a text's `morphemes` where they do not."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from storygen.language.rules import Kind

Role = Literal["word", "name", "grammar", "ending", "symbol"]


@dataclass(frozen=True, slots=True)
class Analysis:
    lemma: str
    kind: Kind | None = None
    """None where the lexicon cannot tell."""
    confirmed: bool = True
    """By a lexicon or the table of irregular forms, and not by a rule alone."""
    has_pronoun: bool = False
    """One is attached to the verb."""


class Lexicon(Protocol):
    """A lexicon overrides what it can answer. The defaults say that it does not know."""

    def analyses(self, form: str) -> Iterable[Analysis]:
        """Every word that this exact spelling is a form of."""
        return ()

    def rare_analyses(self, form: str) -> Iterable[Analysis]:
        """Further ones that are slow to get. They are asked for a text's words, and not for a rule's guesses."""
        return ()

    def is_headword(self, form: str) -> bool:
        """Whether it is a word in its own right, whatever else it may be a form of."""
        return any(analysis.lemma == form for analysis in self.analyses(form))

    def is_name(self, form: str) -> bool:
        """Whether the spelling, which has a capital, is known as a name."""
        return False

    def count_forms(self, word: str) -> int | None:
        """Tells a verb from a noun that ends like one."""
        return None

    def exists(self, form: str) -> bool | None:
        """Only a lexicon that holds no made-up forms may answer."""
        return None

    def guess(self, form: str) -> str | None:
        """The likely lemma of an unknown form."""
        return None


@dataclass(frozen=True, slots=True)
class Morpheme:
    start: int
    end: int
    form: str
    """How it is spelt when something follows it in a listed word."""
    lemmas: tuple[str, ...]
    """Its dictionary form as written here, then other spellings of that."""
    role: Role
    inflects: bool = False
    """The endings that follow belong to it."""
    sound: str = ""
    """The dictionary form in kana, which homophones share."""
