"""Which words of a spaced text do not exist. A false alarm costs a repair, so any doubt counts for the word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase

from storygen.language.existence import exists
from storygen.language.lexicons.frequency import RARE, is_attested, zipf
from storygen.language.matching.spaced.occurrence import Occurrence
from storygen.language.morphology import Morphology
from storygen.language.text.spelling import accented

_SHORTEST = 4
_PREFIXES = (
    "anti",
    "auto",
    "avant",
    "hiper",
    "hyper",
    "mega",
    "micro",
    "mini",
    "multi",
    "nano",
    "semi",
    "super",
    "ultra",
)


def unknown_words(words: Sequence[Occurrence], claimed: set[int], morphology: Morphology) -> Iterator[Occurrence]:
    for index, word in enumerate(words):
        key = word.token.key
        is_fragment = word.token.hyphenated or (index + 1 < len(words) and words[index + 1].token.hyphenated)
        if len(key) < _SHORTEST or not key.isalpha() or is_fragment or exists(key, morphology):
            continue
        if (index in claimed and not word.is_name) or not (
            _may_be_name(word, morphology) or _is_in_use(key, morphology)
        ):
            yield word


def _may_be_name(word: Occurrence, morphology: Morphology) -> bool:
    """A capital is passed over, unless it only opens a sentence, on what looks like a verb: `Ponió el libro`."""
    token = word.token
    is_verb = any(each.kind == "finite" and morphology.is_headword(each.lemma) for each in word.analyses)
    return token.capital and (word.is_name or not (token.free_capital and is_verb and len(token.key) > _SHORTEST))


@lru_cache(maxsize=10_000)
def _is_in_use(word: str, morphology: Morphology) -> bool:
    """Slang, terms and loans are written before dictionaries have them. But so are the usual mistakes."""
    code = morphology.code

    def has_commoner(spellings: list[str]) -> bool:
        return any(zipf(each, code) > zipf(word, code) and exists(each, morphology) for each in spellings)

    if zipf(word, code) > RARE:
        return not has_commoner(accented(word))
    if zipf(word, "en") > RARE or any(exists(word.removeprefix(prefix), morphology) for prefix in _PREFIXES):
        return True
    is_misinflected = any(
        morphology.is_headword(each.lemma) for each in morphology.analyses(word) if each.lemma != word
    )
    return not is_misinflected and is_attested(word, code) and not has_commoner(_one_slip_away(word))


def _one_slip_away(word: str) -> list[str]:
    cuts = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    changed = [
        start + letter + rest[skip:] for start, rest in cuts for letter in ("", *ascii_lowercase) for skip in (0, 1)
    ]
    return [*accented(word), *changed, *(start + rest[1::-1] + rest[2:] for start, rest in cuts)]
