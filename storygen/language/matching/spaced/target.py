"""One listed word against one word of a story: is it a form of it, and how sure is that?"""

from functools import cached_property
from typing import Literal

from storygen.core.story import Verdict
from storygen.language.lexicons.wordfreq import zipf
from storygen.language.matching.spaced.cues import suits
from storygen.language.matching.spaced.occurrence import Occurrence
from storygen.language.matching.spaced.resemblance import resembles
from storygen.language.morphology import Analysis, Morphology
from storygen.language.text.spelling import capitalised
from storygen.language.text.tokens import Token

Backing = Literal["none", "expression", "tag"]
"""What speaks for a match besides its spelling: the rest of an expression, or the model's tag."""

# On the Zipf scale: a rival ten times rarer is ignored, and one twice as common wins.
_NEGLIGIBLE = 1.0
_COMMONER = 0.3
_PARTICIPLE = ("participle", "either")
_FINITE = ("finite", "either")


class Target:
    """A single word as listed, which may itself be inflected."""

    def __init__(self, key: str, morphology: Morphology, *, capital: bool = False) -> None:
        self.key = key
        self._morphology = morphology
        self._capital = capital
        self.spelling = self._dictionary_spelling()
        analyses = [analysis for analysis in morphology.analyses(self.spelling) if analysis.lemma != self.spelling]
        self._is_headword = morphology.is_headword(self.spelling)
        self._is_known = morphology.knows(self.spelling)
        self._bases = {analysis.lemma for analysis in analyses if analysis.confirmed}
        """What a headword is also a form of, as `cansado` is of `cansar`. Only a tag makes these count."""
        self.lemmas = {self.spelling} | (set() if self._is_headword else self._likely(analyses))

    def _dictionary_spelling(self) -> str:
        """Where nouns have capitals, the list's case holds unless only the other case is a word."""
        if not self._morphology.rules.capital_nouns:
            return self.key
        noun = capitalised(self.key)
        spellings = (noun, self.key) if self._capital else (self.key, noun)
        tests = (self._morphology.is_headword, self._morphology.knows)
        if self._capital and self._morphology.knows(noun):
            return noun
        return next((spelling for test in tests for spelling in spellings if test(spelling)), spellings[0])

    def _likely(self, analyses: list[Analysis]) -> set[str]:
        real = [each.lemma for each in analyses if self._morphology.is_real(each)]
        best = max(map(self._weight, real), default=0)
        return {lemma for lemma in real if self._weight(lemma) > best - _NEGLIGIBLE}

    @cached_property
    def is_verb(self) -> bool:
        return any(map(self._morphology.is_verb, self.lemmas))

    def fit(self, occurrence: Occurrence, backing: Backing) -> Verdict | None:
        own = [analysis for analysis in occurrence.analyses if analysis.lemma in self.lemmas]
        if self._is_same(occurrence.token):
            if backing != "none":
                return "verified"
            own.append(Analysis(self.spelling, confirmed=True))
        elif not self._is_known and self._morphology.is_headword(occurrence.token.key):
            # Rules invent bases freely: they must not tie a real word to one that no dictionary has.
            own = [analysis for analysis in own if analysis.confirmed]
        if not own:
            return "probable" if backing == "tag" and self._may_be(occurrence) else None
        real = filter(self._morphology.is_real, occurrence.analyses)
        rivals = [analysis for analysis in real if analysis.lemma not in self.lemmas]
        if backing == "none":
            return self._unbacked(own, rivals, occurrence)
        if occurrence.cue in ("noun", "maybe-noun", "not-finite", "predicate") and all(
            each.kind == "finite" for each in own
        ):
            is_noun = not self._is_headword or any(rival.kind != "finite" for rival in rivals)
            if is_noun:
                return None if occurrence.cue == "noun" else "probable"
        sure = backing == "expression" or occurrence.cue == "verb"
        return "verified" if any(each.confirmed or (sure and each.kind in _FINITE) for each in own) else "probable"

    def _is_same(self, token: Token) -> bool:
        if token.key != self.key:
            return False
        case_matters = self._morphology.rules.capital_nouns and not (token.capital and token.free_capital)
        return not case_matters or token.capital == self.spelling[0].isupper()

    def _unbacked(self, own: list[Analysis], rivals: list[Analysis], occurrence: Occurrence) -> Verdict | None:
        """With nothing else to go by, a homograph is settled by its neighbours, then by frequency."""
        token, cue = occurrence.token, occurrence.cue
        rivals = [each for each in rivals if each.lemma not in occurrence.unlikely]
        if self._is_ruled_out(own, rivals, occurrence):
            return None
        if cue and any(suits(each, cue) for each in own):
            # A weak cue cannot overrule a far commoner word: `un hombre como el rey`.
            rivals = [each for each in rivals if suits(each, cue) or self._outweighs(each, own, cue)]
        is_no_noun = cue == "predicate" or (self._morphology.rules.capital_nouns and not token.capital)
        if is_no_noun and any(each.kind in _PARTICIPLE for each in own):
            rivals = [each for each in rivals if not self._is_same_participle(each.lemma, token.key)]
        lead = max((self._lead(rival, own) for rival in rivals), default=-_NEGLIGIBLE)
        if lead > _COMMONER and (token.key != self.key or self._bases):
            return None
        confirmed = any(each.confirmed or (each.kind in _FINITE and cue == "verb") for each in own)
        return "verified" if confirmed and lead <= -_NEGLIGIBLE else "probable"

    def _is_ruled_out(self, own: list[Analysis], rivals: list[Analysis], occurrence: Occurrence) -> bool:
        morphology, key, cue = self._morphology, occurrence.token.key, occurrence.cue
        if (occurrence.is_name and not self._capital) or self.lemmas <= occurrence.unlikely:
            return True
        if key != self.key and cue != "verb":
            if self.is_verb and key in morphology.rules.grammar_words:
                return True
            # `ayuda` and `vino` are words of their own, and verbs only where something points to one.
            is_filed = not self.lemmas.isdisjoint(morphology.filed_under(key))
            is_guess = all(each.kind == "finite" for each in own) and not is_filed
            if is_guess and cue != "maybe-verb" and any(rival.lemma == key for rival in rivals):
                return True
        if cue is None or any(suits(each, cue) for each in own):
            return False
        suited = [each for each in rivals if suits(each, cue)]
        if cue == "maybe-verb":
            return any(each.confirmed for each in suited) and key in morphology.rules.irregular_forms
        if all(each.kind == "finite" for each in own):
            return bool(rivals if cue == "participle" else suited)
        return any(each.confirmed or cue == "verb" or self._lead(each, own) > -_NEGLIGIBLE for each in suited)

    def _is_same_participle(self, word: str, form: str) -> bool:
        """The dictionary lists many a participle again as an adjective, which makes it no other word."""
        rules = self._morphology.rules
        return word in (form, rules.agreement.sub(rules.agreement_base, form))

    def _outweighs(self, rival: Analysis, own: list[Analysis], cue: str) -> bool:
        return cue == "maybe-verb" and self._lead(rival, own) > _NEGLIGIBLE

    def _lead(self, rival: Analysis, own: list[Analysis]) -> float:
        return self._weight(rival.lemma) - max(self._weight(each.lemma) for each in own)

    def _may_be(self, occurrence: Occurrence) -> bool:
        """The benefit of the doubt that a tag earns."""
        key, morphology = occurrence.token.key, self._morphology
        if any(analysis.lemma in self.lemmas for analysis in occurrence.despite_capital):
            return True
        written = capitalised(key) if morphology.rules.capital_nouns and occurrence.token.is_marked_by_capital else key
        if morphology.is_headword(written) and self._is_headword and written not in self._bases:
            return False
        shared = [analysis for analysis in occurrence.analyses if analysis.lemma in self._bases]
        if any(analysis.kind != "finite" or occurrence.cue != "noun" for analysis in shared):
            return True
        return resembles(self.spelling, capitalised(key) if self.spelling[0].isupper() else key, morphology)

    def _weight(self, lemma: str) -> float:
        return zipf(lemma, self._morphology.code)
