"""Every word that a spelling may be a form of, by the dictionary and by the language's rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from storygen.language.cache import load_once
from storygen.language.lexicons.choice import dictionary_for
from storygen.language.lexicons.wordfreq import zipf
from storygen.language.rules import NEVER, Ending, Kind, rules_for
from storygen.language.text.spelling import capitalised, without_accents

LONGEST_WORD = 100
_SHORTEST_STEM = 2
_SHORTEST_PARTICIPLE = 4


@dataclass(frozen=True, slots=True)
class Analysis:
    lemma: str
    confirmed: bool
    """By the dictionary or the table of irregular forms, and not by a rule alone."""
    kind: Kind = "other"


class Morphology:
    """Takes folded spellings; where nouns have capitals, a capital asks for the noun."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.rules = rules_for(code)
        self.dictionary = dictionary_for(code)
        self.analyses = lru_cache(maxsize=50_000)(self._analyses)

    def knows(self, form: str) -> bool:
        return bool(self.filed_under(form)) or self.is_headword(form)

    def is_headword(self, form: str) -> bool:
        return form in self.rules.own_words or (self.dictionary is not None and self.dictionary.is_headword(form))

    def is_real(self, analysis: Analysis) -> bool:
        """Rules also arrive at words that do not exist."""
        return analysis.confirmed or self.is_headword(analysis.lemma)

    def is_name(self, word: str) -> bool:
        """Whether the word, given a capital, is known as a name."""
        return word in self.rules.names or (self.dictionary is not None and self.dictionary.is_name(capitalised(word)))

    def is_verb(self, word: str) -> bool:
        return not word[:1].isupper() and bool(self.rules.infinitive.search(word))

    def separations(self, word: str) -> Iterator[tuple[str, str]]:
        """Each way to read a word as a separable prefix and something that the dictionary knows."""
        for cut in range(min(len(word), LONGEST_WORD) - _SHORTEST_STEM, 1, -1):
            prefix, rest = word[:cut], word[cut:]
            if prefix in self.rules.separable_prefixes:
                for stem in dict.fromkeys((rest, rest.removeprefix(self.rules.infinitive_infix))):
                    if self.knows(stem):
                        yield prefix, stem

    def _analyses(self, form: str) -> tuple[Analysis, ...]:
        if len(form) > LONGEST_WORD:
            return (Analysis(form, confirmed=True),)
        found = [*self._plain(form), *self._agreeing(form), *self._with_enclitics(form), *self._prefixed(form)]
        found += self._through_singular(form)
        if own := self.rules.own_words & {form} or self._own_singulars(form):
            found = [each for each in found if each.lemma in {form, *own} or self._is_verb_form(each)]
        by_lemma: dict[str, list[Analysis]] = {}
        for analysis in found:
            by_lemma.setdefault(analysis.lemma, []).append(analysis)
        return tuple(_merged(same) for same in by_lemma.values())

    def _own_singulars(self, form: str) -> frozenset[str]:
        """The own words that a form is the plural of: rules with a witness or a group make feminines instead."""
        plurals = (
            ending
            for ending in self.rules.endings
            if ending.kind == "other" and not (ending.witnesses or ending.outnumbers)
        )
        matches = ((ending.pattern.search(form), ending) for ending in plurals if not ending.pattern.groups)
        bases = {analysis.lemma for match, ending in matches if match for analysis in self._by_ending(match, ending)}
        return self.rules.own_words & bases

    def _is_verb_form(self, analysis: Analysis) -> bool:
        return analysis.kind == "finite" or self.is_verb(analysis.lemma)

    def _plain(self, form: str) -> Iterator[Analysis]:
        yield from self._listed(form)
        yield from self._like_irregular(form)
        if self.is_headword(form):
            yield Analysis(form, confirmed=True)
        known = self.knows(form)
        for ending in self.rules.endings:
            if not (known and ending.unknown_only) and (match := ending.pattern.search(form)):
                yield from self._by_ending(match, ending)

    def _listed(self, form: str) -> list[Analysis]:
        irregular = [Analysis(word, True, kind) for word, kind in self.rules.irregular_forms.get(form, ())]
        return [*(Analysis(lemma, confirmed=True) for lemma in self.filed_under(form)), *irregular]

    def _like_irregular(self, form: str) -> Iterator[Analysis]:
        """`previsto` is to `prever` as `visto` is to `ver`."""
        for cut in range(1, len(form) - _SHORTEST_PARTICIPLE + 1):
            for verb, kind in self.rules.irregular_forms.get(form[cut:], ()):
                if kind == "participle" and self.is_verb(verb) and self.is_headword(form[:cut] + verb):
                    yield Analysis(form[:cut] + verb, self.knows(form), kind)

    def filed_under(self, form: str) -> list[str]:
        if self.dictionary is None or len(form) > LONGEST_WORD:
            return []
        lemmas = self.dictionary.lemmas(form)
        if self.rules.capital_nouns:
            return lemmas
        lemmas = [lemma.lower() for lemma in lemmas or self.dictionary.lemmas(capitalised(form))]
        # Dictionaries file some forms under the reflexive verb, and the rest under the plain one.
        return [self.plain_verb(lemma) or lemma for lemma in lemmas]

    def plain_verb(self, word: str) -> str | None:
        """`quejar` for `quejarse`; None for a word that is no reflexive verb."""
        plain, changes = self.rules.reflexive_suffix.subn(self.rules.reflexive_base, word)
        if not changes or self.dictionary is None:
            return None
        verbs = (plain, f"{plain[:-1]}r{plain[-1]}")  # Italian porsi is from porre.
        return next(filter(self.dictionary.is_headword, verbs), None if self.dictionary.lemmas(word) else plain)

    def _by_ending(self, match: re.Match[str], ending: Ending) -> Iterator[Analysis]:
        def replaced(replacements: tuple[str, ...]) -> list[str]:
            return [match.string[: match.start()] + match.expand(replacement) for replacement in replacements]

        if ending.witnesses and not any(map(self.knows, replaced(ending.witnesses))):
            return
        if ending.outnumbers and not self._is_misfiled(match.string, *replaced(ending.outnumbers)):
            return
        for spelling in filter(self.knows, replaced(ending.spellings)):
            yield from (Analysis(each.lemma, False, each.kind) for each in self._plain(spelling))
        for base in replaced(ending.bases):
            if len(base) >= _SHORTEST_STEM:
                yield Analysis(base, False, ending.kind)
        for sibling in replaced(ending.siblings):
            for analysis in self._listed(sibling):
                if self.is_verb(analysis.lemma) and analysis.lemma != match.string:
                    yield Analysis(analysis.lemma, False, ending.kind)

    def _is_misfiled(self, form: str, nominal: str, verbal: str) -> bool:
        """An adjective that the dictionary has only as a verb form is commoner than that verb's other forms."""
        is_verb_only = not self.is_headword(form) and all(map(self.is_verb, self.filed_under(form)))
        return is_verb_only and zipf(nominal, self.code) > zipf(verbal, self.code)

    def _through_singular(self, form: str) -> Iterator[Analysis]:
        """`tedesche` is filed under `tedesca`, which is a form of `tedesco`. But `founded` is no form of `find`."""
        if self.rules.agreement is NEVER:
            return
        for lemma in self.filed_under(form):
            if lemma != form and not self.is_verb(lemma) and lemma not in self.rules.own_words:
                further = (each for each in self._plain(lemma) if each.kind == "other" and not self.is_verb(each.lemma))
                yield from (Analysis(each.lemma, confirmed=False) for each in further)

    def _agreeing(self, form: str) -> Iterator[Analysis]:
        """`presa` is a form of `prendere` because its participle `preso` is."""
        participle, changes = self.rules.agreement.subn(self.rules.agreement_base, form, count=1)
        if not changes or participle == form:
            return
        analyses = list(self._plain(participle))
        finite = {each.lemma for each in analyses if each.kind == "finite"}
        for analysis in analyses:
            unexplained = analysis.confirmed and analysis.lemma not in {participle, *finite}
            if analysis.kind == "participle" or (unexplained and self.is_verb(analysis.lemma)):
                yield Analysis(analysis.lemma, analysis.confirmed, "participle")
                yield Analysis(participle, confirmed=False)

    def _with_enclitics(self, form: str) -> Iterator[Analysis]:
        """`entregárselo` is `entregar` with pronouns attached. A known word only may be: `dime`, but `tomate`."""
        known = self.knows(form)
        for cut in range(1, len(form) - 1):
            if not self.rules.enclitics.fullmatch(form, cut):
                continue
            marked = form[cut] == "'"
            hosts = {form[:cut], without_accents(form[:cut])}
            for host in sorted(host + ending for host in hosts for ending in self.rules.host_endings):
                for analysis in self._plain(host):
                    if marked:
                        yield analysis
                    elif self.is_verb(analysis.lemma) and (not known or host == analysis.lemma):
                        yield Analysis(analysis.lemma, confirmed=True)
                if marked:
                    yield Analysis(host, confirmed=True)

    def _prefixed(self, form: str) -> Iterator[Analysis]:
        """`einzuladen` and `einlädt` are forms of `einladen` because `laden` and `lädt` are of `laden`."""
        for prefix, stem in self.separations(form):
            for analysis in (*self._plain(stem), *self._agreeing(stem)):
                if self.is_verb(analysis.lemma):
                    yield Analysis(prefix + analysis.lemma, analysis.confirmed, analysis.kind)


def _merged(same: list[Analysis]) -> Analysis:
    verbal = {analysis.kind for analysis in same} - {"other"}
    kind: Kind = "either" if len(verbal) > 1 else verbal.pop() if verbal else "other"
    return Analysis(same[0].lemma, any(analysis.confirmed for analysis in same), kind)


@load_once
def morphology_for(code: str) -> Morphology:
    return Morphology(code)
