"""The last resort for a tagged form that no lexicon or rule explains."""

import unicodedata

from storygen.language.lexicons.snowball import shared_stem
from storygen.language.matching.spaced.occurrence import Occurrence
from storygen.language.matching.spaced.target import Target
from storygen.language.morphology import LONGEST_WORD, Morphology
from storygen.language.text.spelling import capitalised, without_accents

_SHORTEST_STEM = 3
_LONGEST_ENDING = 2


def may_be(target: Target, word: Occurrence) -> bool:
    key, morphology = word.token.key, target.morphology
    if any(analysis.lemma in target.lemmas for analysis in (*word.analyses, *word.despite_capital)):
        return target.is_known or not morphology.is_headword(key)
    written = capitalised(key) if morphology.rules.capital_nouns and word.token.is_marked_by_capital else key
    if morphology.is_headword(written) and target.is_headword and written not in target.bases:
        return False
    shared = [analysis for analysis in word.analyses if analysis.lemma in target.bases]
    if any(analysis.kind != "finite" or word.cue != "noun" for analysis in shared):
        return True
    return _resembles(target.spelling, capitalised(key) if target.spelling[0].isupper() else key, morphology)


def _resembles(word: str, form: str, morphology: Morphology) -> bool:
    """A stem never joins two words that the lexicons know. With no lexicon, nothing can tell."""
    rules = morphology.rules
    if rules.uninflected:
        # Vietnamese `hòa` and `hoà` differ only in where the tone mark sits.
        return sorted(unicodedata.normalize("NFD", word)) == sorted(unicodedata.normalize("NFD", form))
    if not morphology.lexicons:
        return True
    if morphology.knows(word) and morphology.knows(form):
        # Where there are no rules for participles, follow the lexicons for a second step.
        steps = () if rules.endings_complete else morphology.analyses(form)
        return any(word == further.lemma for step in steps for further in morphology.filed(step.lemma))
    if without_accents(word) == without_accents(form):
        return True
    if max(len(word), len(form)) > LONGEST_WORD or (rules.derived.search(form) and not rules.derived.search(word)):
        return False
    if rules.endings_complete and morphology.is_headword(form):
        return False
    if rules.endings_complete and rules.spelling_is_checked and morphology.knows(word):
        return False  # Its forms are all accounted for. `Kochtöpfer` passes as a word only by being a compound.
    guesses = (lexicon.guess(form) for lexicon in morphology.lexicons)
    if word in guesses or len(shared_stem(word, form, morphology.code)) >= _SHORTEST_STEM:
        return True
    stem = word[: max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)]
    is_loose = not (rules.endings_complete or morphology.knows(form))
    return is_loose and len(stem) >= _SHORTEST_STEM and form.startswith(stem)
