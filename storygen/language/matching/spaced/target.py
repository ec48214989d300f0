"""One word of a list, as the lexicons know it."""

from functools import cached_property
from typing import Literal

from storygen.language.existence import exists
from storygen.language.lexicons.frequency import zipf
from storygen.language.lexicons.protocols import Analysis
from storygen.language.morphology import Morphology
from storygen.language.text.spelling import capitalised
from storygen.language.text.tokens import Token

Part = Literal["noun", "verb"]

# On the Zipf scale: a word ten times rarer than another is ignored beside it.
NEGLIGIBLE = 1.0


class Target:
    """It may be listed in an inflected form. `part` is what the entry says of it, as with an article."""

    def __init__(self, key: str, morphology: Morphology, *, capital: bool = False, part: Part | None = None) -> None:
        self.key, self.morphology, self.capital, self.part = key, morphology, capital, part
        self.spelling = self._dictionary_spelling()
        analyses = [analysis for analysis in morphology.analyses(self.spelling) if analysis.lemma != self.spelling]
        self.is_headword = morphology.is_headword(self.spelling)
        self.is_known = morphology.knows(self.spelling)
        self.bases = {analysis.lemma for analysis in analyses if analysis.confirmed and analysis.kind != "finite"}
        """What a headword is also a form of, as `cansado` is of `cansar`."""
        if part is None and self.spelling in morphology.rules.noun_markers and morphology.is_verb(self.spelling):
            self.part = "verb"
        self.is_also_a_form = any(analysis.confirmed for analysis in analyses)
        self.lemmas = {self.spelling} | (set() if self.is_headword else self._likely(analyses))

    @cached_property
    def is_verb(self) -> bool:
        return self.part != "noun" and any(map(self.morphology.is_verb, self.lemmas))

    @cached_property
    def exists(self) -> bool:
        return exists(self.spelling, self.morphology)

    def is_spelt_as(self, token: Token) -> bool:
        case_matters = self.morphology.rules.capital_nouns and not (token.capital and token.free_capital)
        return token.key == self.key and (not case_matters or token.capital == self.spelling[0].isupper())

    def _dictionary_spelling(self) -> str:
        """Where nouns have capitals, the list's case holds unless only the other case is a word."""
        morphology = self.morphology
        if not morphology.rules.capital_nouns:
            return self.key
        noun = capitalised(self.key)
        if self.capital and morphology.knows(noun):
            return noun
        spellings = (noun, self.key) if self.capital else (self.key, noun)
        tests = (morphology.is_headword, morphology.knows)
        return next((spelling for test in tests for spelling in spellings if test(spelling)), spellings[0])

    def _likely(self, analyses: list[Analysis]) -> set[str]:
        real = [each for each in analyses if self.morphology.is_real(each)]
        nouns = [each for each in real if each.kind == "other" and self.part == "noun"]
        weights = {each.lemma: zipf(each.lemma, self.morphology.code) for each in nouns or real}
        return {lemma for lemma, weight in weights.items() if weight > max(weights.values()) - NEGLIGIBLE}
