"""Where a word that the model left out of a draft would fit best."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from storygen.core.completion import Token
from storygen.language.lexicons.frequency import zipf
from storygen.language.matching.forms import match_form
from storygen.language.tags import Language
from storygen.language.text.tokens import is_unspaced

_LATEST_PLACE = 14
_LONGEST_SUFFIX = 2
_COMMON = 4.0
# In units of log-probability.
_COST_PER_TOKEN = 0.1
_COST_OF_A_PART = 1.5
_UNSEEN = -14.0


@dataclass(frozen=True)
class Splice:
    """A sentence's first tokens, and the text that has to come next."""

    tokens: tuple[Token, ...] = ()
    forced: str = ""
    word: str = ""
    score: float = 0.0

    @property
    def text(self) -> str:
        return "".join(token.text for token in self.tokens) + self.forced


def splices(draft: tuple[Token, ...], word: str, language: Language) -> Iterator[Splice]:
    """Every place for the word, in each form that the model had in mind there."""
    space = "" if is_unspaced(language.code) else " "
    whole = space + word
    head = space + word.split()[0]
    for place, token in enumerate(draft[:_LATEST_PLACE]):
        before, cost = draft[:place], _COST_PER_TOKEN * place
        said = "".join(each.text for each in before).split()
        if said and _is_form(word, said[-1].strip(","), language):
            return
        if not said or before[-1].text.endswith(" "):
            continue
        if token.text.startswith(space):
            # Handed over as text, the word is read in its usual tokens. A grammar would spell it out in odd ones.
            yield Splice((*before, Token(whole, _UNSEEN, {})), "", word, _UNSEEN - token.logprob / 10 - cost)
        for text, logprob in token.alternatives.items():
            if not text.startswith(whole[: len(space) + 1]):
                continue
            begun = (*before, Token(text, logprob, {}))
            if text == head or _is_form(head.strip(), text.strip(), language):
                yield Splice(begun, whole[len(head) :], word, logprob - cost)
            elif head.startswith(text) and len(text) > 2 * len(space) and _is_fragment(text, head, language):
                yield Splice(begun, whole[len(text) :], word, logprob - cost - _COST_OF_A_PART)


def _is_fragment(text: str, word: str, language: Language) -> bool:
    """A model that has `ride` in mind is not on its way to `rider`."""
    return len(word) - len(text) > _LONGEST_SUFFIX or zipf(text.strip(), language.code) < _COMMON


@lru_cache(maxsize=4096)
def _is_form(word: str, text: str, language: Language) -> bool:
    return match_form(word, text, language) == "verified"
