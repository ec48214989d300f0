"""The last resort for a tagged form that no dictionary entry or rule explains."""

import unicodedata

from storygen.language.lexicons.snowball import shared_stem
from storygen.language.morphology import LONGEST_WORD, Morphology
from storygen.language.text.spelling import without_accents

_SHORTEST_STEM = 3
_LONGEST_ENDING = 2


def resembles(word: str, form: str, morphology: Morphology) -> bool:
    """A stem never joins two words that the dictionary knows. With no dictionary, nothing can tell."""
    dictionary, rules = morphology.dictionary, morphology.rules
    if rules.uninflected:
        # Vietnamese `hòa` and `hoà` differ only in where the tone mark sits.
        return sorted(unicodedata.normalize("NFD", word)) == sorted(unicodedata.normalize("NFD", form))
    if dictionary is None:
        return True
    if morphology.knows(word) and morphology.knows(form):
        # Where there are no rules for participles, follow the dictionary for a second step.
        steps = () if rules.endings_complete else morphology.analyses(form)
        return any(word in dictionary.lemmas(analysis.lemma) for analysis in steps)
    if without_accents(word) == without_accents(form):
        return True
    if max(len(word), len(form)) > LONGEST_WORD or (rules.derived.search(form) and not rules.derived.search(word)):
        return False
    if rules.endings_complete and morphology.is_headword(form):
        return False
    if dictionary.guess(form) == word or len(shared_stem(word, form, morphology.code)) >= _SHORTEST_STEM:
        return True
    stem = word[: max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)]
    is_loose = not (rules.endings_complete or morphology.knows(form))
    return is_loose and len(stem) >= _SHORTEST_STEM and form.startswith(stem)
