"""Every word that a spelling may be a form of, by the lexicons and by the language's rules."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from storygen.language.cache import load_once
from storygen.language.lexicons.choice import lexicons_for
from storygen.language.lexicons.protocols import Analysis
from storygen.language.rules import NEVER, VERB_KINDS, Ending, Kind, rules_for
from storygen.language.text.spelling import capitalised, without_accents

LONGEST_WORD = 100
_SHORTEST_STEM = 2
_SHORTEST_PARTICIPLE = 4


class Morphology:
    """Takes folded spellings; where nouns have capitals, a capital asks for the noun."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.rules = rules_for(code)
        self.lexicons = lexicons_for(code)
        remembered = lru_cache(maxsize=50_000)
        self.analyses = remembered(self._analyses)
        self.filed = remembered(self._filed)
        self.is_headword = remembered(self._is_headword)

    def knows(self, form: str) -> bool:
        return bool(self.filed(form)) or self.is_headword(form)

    def is_real(self, analysis: Analysis) -> bool:
        """Rules also arrive at words that do not exist."""
        return analysis.confirmed or self.is_headword(analysis.lemma)

    def is_name(self, word: str) -> bool:
        """Whether the word, given a capital, is known as a name."""
        if word in self.rules.irregular_forms:
            return False
        return word in self.rules.names or any(lexicon.is_name(capitalised(word)) for lexicon in self.lexicons)

    def is_verb(self, word: str) -> bool:
        if word[:1].isupper() or not self.rules.infinitive.search(word):
            return False
        witness = word + self.rules.verb_witness
        if witness != word and self.is_headword(word) and word.endswith(("en", "ern", "eln")):
            return any(lexicon.exists(witness) or lexicon.is_headword(witness) for lexicon in self.lexicons)
        counts = (lexicon.count_forms(word) for lexicon in self.lexicons)
        return all(count is None or count >= self.rules.fewest_verb_forms for count in counts)

    def is_adjective(self, form: str) -> bool:
        adverbs = (
            re.sub(ending, replacement, each.lemma, count=1)
            for each in self.analyses(form)
            for ending, replacement in self.rules.adverb_of.items()
            if each.confirmed and each.kind == "other" and re.search(ending, each.lemma)
        )
        return any(each.kind == "adjective" for each in self.analyses(form)) or any(map(self.is_headword, adverbs))

    def plain_verb(self, word: str) -> str | None:
        """`quejar` for `quejarse`; None for a word that is no reflexive verb."""
        plain, changes = self.rules.reflexive_suffix.subn(self.rules.reflexive_base, word)
        if not changes or not self.lexicons:
            return None
        verbs = (plain, f"{plain[:-1]}r{plain[-1]}")  # Italian porsi is from porre.
        return next(filter(self.is_headword, verbs), None if self._look_up(word) else plain)

    def separations(self, word: str) -> Iterator[tuple[str, str]]:
        """Each way to read a word as a separable prefix and something that the lexicons know."""
        for cut in range(min(len(word), LONGEST_WORD) - _SHORTEST_STEM, 1, -1):
            prefix, rest = word[:cut], word[cut:]
            if prefix in self.rules.separable_prefixes:
                for stem in dict.fromkeys((rest, rest.removeprefix(self.rules.infinitive_infix))):
                    if self.knows(stem):
                        yield prefix, stem

    def hosts(self, form: str) -> Iterator[tuple[str, bool]]:
        """What is left without attached pronouns, and whether an apostrophe sets them off."""
        for cut in range(1, min(len(form), LONGEST_WORD) - 1):
            if self.rules.enclitics.fullmatch(form, cut):
                bare = {form[:cut], without_accents(form[:cut])}
                for host in sorted(host + ending for host in bare for ending in self.rules.host_endings):
                    # Only a real infinitive is cut short, and only to its `r`: Italian `beve` is not `bere` with `ve`.
                    is_cut_short = host not in bare and self.rules.infinitive.search(host)
                    if not is_cut_short or (form[cut - 1] == "r" and self.is_verb(host)):
                        yield host, form[cut] == "'"

    def _is_headword(self, form: str) -> bool:
        return form in self.rules.own_words or any(lexicon.is_headword(form) for lexicon in self.lexicons)

    def _look_up(self, form: str) -> list[Analysis]:
        found = (each for lexicon in self.lexicons for each in lexicon.analyses(form))
        return [replace(each, confirmed=True) for each in found if self.is_real(each)]

    def _filed(self, form: str) -> tuple[Analysis, ...]:
        """What the lexicons say, with each stem that is no word followed to its lemma."""
        if len(form) > LONGEST_WORD:
            return ()
        found = self._look_up(form) or ([] if self.rules.capital_nouns else self._look_up(capitalised(form)))
        found = [
            further
            for each in found
            for further in ([] if self.is_headword(each.lemma) else self._look_up(each.lemma)) or [each]
        ]
        if self.rules.capital_nouns:
            return tuple(found)
        # Some forms are filed under the reflexive verb, and the rest under the plain one.
        return tuple(replace(each, lemma=self.plain_verb(each.lemma.lower()) or each.lemma.lower()) for each in found)

    def _analyses(self, form: str) -> tuple[Analysis, ...]:
        if len(form) > LONGEST_WORD:
            return (Analysis(form, "other"),)
        found = [*self._plain(form), *self._agreeing(form), *self._with_enclitics(form), *self._prefixed(form)]
        found += [*self._through_singular(form), *self._rare(form)]
        singulars = [each.lemma for each in found if each.lemma in self.rules.own_words and form.startswith(each.lemma)]
        if own := form if form in self.rules.own_words else max(singulars, key=len, default=""):
            found = [each for each in found if each.lemma in (form, own) or each.kind in VERB_KINDS]
        found = self._with_pronouns_settled(form, found)
        if form in self.rules.grammar_words or form in self.rules.also_adverbs:
            found.append(Analysis(form, "grammar"))
        confirmed = {each.lemma for each in found if each.confirmed}
        if confirmed <= {form} and any(lexicon.exists(form) for lexicon in self.lexicons):
            # The form is real, and a rule's is the only account of it, or of the participle that it also is.
            explained = (each for each in found if not confirmed or each.kind == "participle")
            confirmed |= {each.lemma for each in explained if self.is_headword(each.lemma)}
        return tuple(dict.fromkeys(replace(each, confirmed=each.lemma in confirmed) for each in found))

    def _with_pronouns_settled(self, form: str, found: list[Analysis]) -> list[Analysis]:
        """A lexicon files `casarse` under its verb, and does not say which form of the verb it holds."""
        hosts = {each.lemma for each in found if each.has_pronoun and each.confirmed}
        infinitives = {each.lemma for each in found if each.has_pronoun and each.kind == "infinitive"}
        if hosts and self.plain_verb(form):
            infinitives.add(form)
        return [
            each
            for each in found
            if (each.kind == "infinitive" or each.lemma not in infinitives)
            and (each.has_pronoun or each.kind != "finite" or each.lemma not in hosts)
        ]

    def _plain(self, form: str) -> list[Analysis]:
        found = [*self._listed(form), *self._like_irregular(form)]
        if self.is_headword(form):
            found.append(Analysis(form))
        known = self.knows(form)
        for ending in self.rules.endings:
            if not (known and ending.unknown_only) and (match := ending.pattern.search(form)):
                found += self._by_ending(match, ending)
        # Where a lexicon gives no kind, a rule may have one for that lemma.
        kinds = {(each.lemma, each.kind): None for each in found if each.kind and each.lemma != form}
        kinds |= {(each.lemma, each.kind): None for each in found if each.kind and each.confirmed}
        return [
            replace(each, kind=kind)
            for each in found
            for kind in ([each.kind] if each.kind else [k for lemma, k in kinds if lemma == each.lemma])
            or self._likely_kinds(form, each.lemma)
        ]

    def _likely_kinds(self, form: str, lemma: str) -> list[Kind | None]:
        if self.rules.infinitive is NEVER:
            return [None]
        if not self.is_verb(lemma):
            return ["other"]
        if form == lemma:
            return ["infinitive"]
        # An irregular participle is listed as an adjective too.
        return ["finite", "participle"] if self.is_headword(form) else ["finite"]

    def _rare(self, form: str) -> list[Analysis]:
        found = (each for lexicon in self.lexicons for each in lexicon.rare_analyses(form))
        lemmas = dict.fromkeys(self.plain_verb(each.lemma) or each.lemma for each in found if each.confirmed)
        return [Analysis(lemma, kind) for lemma in lemmas for kind in self._likely_kinds(form, lemma)]

    def _listed(self, form: str) -> list[Analysis]:
        return [*self.filed(form), *(Analysis(*each) for each in self.rules.irregular_forms.get(form, ()))]

    def _like_irregular(self, form: str) -> Iterator[Analysis]:
        """`previsto` is to `prever` as `visto` is to `ver`."""
        for cut in range(1, len(form) - _SHORTEST_PARTICIPLE + 1):
            for verb, kind in self.rules.irregular_forms.get(form[cut:], ()):
                if kind == "participle" and self.is_verb(verb) and self.is_headword(form[:cut] + verb):
                    yield Analysis(form[:cut] + verb, kind, self.knows(form))

    def _by_ending(self, match: re.Match[str], ending: Ending) -> Iterator[Analysis]:
        def replaced(replacements: tuple[str, ...]) -> list[str]:
            return [match.string[: match.start()] + match.expand(replacement) for replacement in replacements]

        if ending.witnesses and not any(map(self.knows, replaced(ending.witnesses))):
            return
        for spelling in filter(self.knows, replaced(ending.spellings)):
            yield from (replace(each, confirmed=False) for each in self._plain(spelling))
        for base in replaced(ending.bases):
            if len(base) >= _SHORTEST_STEM and (ending.kind not in VERB_KINDS or self._may_be_verb(base)):
                yield Analysis(base, ending.kind, confirmed=False)
        for sibling in replaced(ending.siblings):
            for analysis in self._listed(sibling):
                if self.is_verb(analysis.lemma) and analysis.lemma != match.string:
                    yield Analysis(analysis.lemma, ending.kind, confirmed=False)

    def _may_be_verb(self, word: str) -> bool:
        return not self.rules.fewest_verb_forms or self.is_verb(word)

    def _through_singular(self, form: str) -> Iterator[Analysis]:
        """`tedesche` is filed under `tedesca`, which is a form of `tedesco`. But `founded` is no form of `find`."""
        if self.rules.agreement is NEVER:
            return
        for lemma in dict.fromkeys(each.lemma for each in self.filed(form)):
            if lemma != form and not self.is_verb(lemma) and lemma not in self.rules.own_words:
                yield from (replace(each, confirmed=False) for each in self._plain(lemma) if each.kind == "other")

    def _agreeing(self, form: str) -> Iterator[Analysis]:
        """`presa` is a form of `prendere` because its participle `preso` is."""
        participle, changes = self.rules.agreement.subn(self.rules.agreement_base, form, count=1)
        if changes and participle != form:
            for analysis in self._plain(participle):
                if analysis.kind == "participle":
                    yield from (analysis, Analysis(participle, "other", confirmed=False))

    def _with_enclitics(self, form: str) -> Iterator[Analysis]:
        """`entregárselo` is `entregar` with pronouns attached. A word of its own only may be: `dime`, but `tomate`."""
        for host, is_marked in self.hosts(form):
            is_stressed = len(form) - len(host) > _SHORTEST_STEM + 1 and without_accents(form) != form
            for analysis in self._plain(host):
                is_filed = analysis.lemma in (each.lemma for each in self.filed(form))
                if is_marked:
                    yield analysis
                elif analysis.kind in VERB_KINDS and (
                    not self.knows(form) or is_filed or is_stressed or host == analysis.lemma
                ):
                    yield replace(analysis, confirmed=True, has_pronoun=True)
                elif analysis.kind in VERB_KINDS and len(host) > _SHORTEST_PARTICIPLE and not self.is_headword(form):
                    yield replace(analysis, confirmed=False, has_pronoun=True)
            if is_marked:
                yield Analysis(host, "other")

    def _prefixed(self, form: str) -> Iterator[Analysis]:
        """`einzuladen` and `einlädt` are forms of `einladen` because `laden` and `lädt` are of `laden`."""
        for prefix, stem in self.separations(form):
            for analysis in (*self._plain(stem), *self._agreeing(stem)):
                if analysis.kind in VERB_KINDS:
                    yield replace(analysis, lemma=prefix + analysis.lemma)


@load_once
def morphology_for(code: str) -> Morphology:
    return Morphology(code)
