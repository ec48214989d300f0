"""Whether words that stand near each other belong together, by the little syntax that rules can tell."""

from collections.abc import Container, Iterator, Sequence

from storygen.core.story import Verdict
from storygen.language.matching.spaced.cues import may_describe
from storygen.language.matching.spaced.expression import Element
from storygen.language.matching.spaced.occurrence import REACH, Occurrence
from storygen.language.morphology import Morphology

# In words.
_OBJECT_REACH = 4
_MODIFIER_REACH = 2
_PRONOUN_REACH = 4


class Syntax:
    """Words are named by their index in the text."""

    def __init__(self, words: Sequence[Occurrence], morphology: Morphology) -> None:
        self._words = words
        self._tokens = [word.token for word in words]
        self._morphology = morphology
        self._rules = morphology.rules

    def around(self, index: int, step: int) -> Iterator[int]:
        """The words of the same sentence on one side, nearest first."""
        for other in range(index + step, index + step * (REACH + 1), step):
            if not 0 <= other < len(self._tokens) or self._tokens[other].sentence != self._tokens[index].sentence:
                return
            yield other

    def in_clause(self, index: int, step: int) -> Iterator[int]:
        for other in self.around(index, step):
            token = self._tokens[other]
            if token.clause != self._tokens[index].clause or token.key in self._rules.conjunctions:
                return
            yield other

    def link(self, anchor: int, index: int, element: Element, *, verbal: bool) -> Verdict | None:
        """How well the words between two parts of an expression let them be one use."""
        first, last = sorted((anchor, index))
        same_clause = self._tokens[first].clause == self._tokens[last].clause
        between = [
            token.key
            for token in self._tokens[first + 1 : last]
            if not (token.hyphenated or self._rules.adverbs.fullmatch(token.key))
        ]
        if last - first == 1:
            return "verified" if same_clause or not verbal else None
        if element.after_slot and not verbal:
            return "verified"
        if not (verbal and same_clause) or not self._rules.conjunctions.isdisjoint(between):
            return None
        if not between or self._rules.separable_prefixes:
            return "verified"
        if not self._rules.all_prepositions.isdisjoint(between) or len(between) > _OBJECT_REACH:
            return None
        if element.role == "particle":
            return "verified" if self._ends_phrase(index, after_pronoun=len(between) == 1) else None
        if element.after_slot:
            return "verified"
        return "probable" if element.role == "preposition" or len(between) <= _MODIFIER_REACH else None

    def infinitive_follows(self, index: int) -> bool:
        for other in self.around(index, 1):
            word = self._words[other]
            if any(each.kind == "infinitive" for each in word.analyses) and word.cue != "noun":
                return True
            is_light = word.token.key in self._rules.grammar_words or self._rules.adverbs.fullmatch(word.token.key)
            if not (is_light or self._rules.free_order):
                break
        return False

    def contradicts(self, noun: int, article: str) -> bool:
        """Whether the word before a noun shows another gender than the list's article: `la cura` for `el cura`."""
        pattern, before = self._rules.other_gender.get(article), next(self.in_clause(noun, -1), None)
        if pattern is None or before is None:
            return False
        return bool(pattern.fullmatch(f"{self._tokens[before].key} {self._tokens[noun].key}"))

    def describes(self, index: int) -> bool:
        """Whether the word can be an adjective, and stands where one would."""
        word, morphology = self._words[index], self._morphology
        if not may_describe(self._tokens, index, word.cue, morphology):
            return False
        lemmas = {each.lemma for each in word.analyses if each.kind == "other"}
        has_feminine = any(
            each.lemma == lemma and each.kind == "other" and each.confirmed
            for lemma in lemmas
            for feminine in (lemma[:-1] + "a", lemma + "a", lemma + "e")
            if feminine != lemma
            for each in morphology.analyses(feminine)
        )
        is_participle = any(each.kind == "participle" and each.confirmed for each in word.analyses)
        return has_feminine or is_participle or len(lemmas) > 1 or morphology.is_adjective(word.token.key)

    def has_article_between(self, first: int, last: int) -> bool:
        return any(token.key in self._rules.articles for token in self._tokens[first + 1 : last])

    def _ends_phrase(self, index: int, *, after_pronoun: bool) -> bool:
        """`on` is a particle in `put it on`, and a preposition in `put it on the table`."""
        following = next(self.in_clause(index, 1), None)
        if following is None:
            return True
        key = self._tokens[following].key
        if self._tokens[index].key not in self._rules.prepositions:
            return after_pronoun or key not in self._rules.determiners
        return key in self._rules.prepositions or bool(self._rules.adverbs.fullmatch(key))

    def separated_prefix(self, verb: int) -> int | None:
        """The word that ends this verb's clause and makes another verb of it: `ein` in `lädt uns ein`."""
        if not self._rules.separable_prefixes or not self._finite_verbs(verb):
            return None
        if verb > 1 and self._tokens[verb - 1].key == self._rules.infinitive_infix and self._is_split_infinitive(verb):
            return verb - 2
        own_clause = set(self.in_clause(verb, 1))
        for index in self.around(verb, 1):
            prefix = self._tokens[index]
            if prefix.key in self._rules.separable_prefixes and not prefix.capital and self._closes(index):
                # Beyond a comma or conjunction, a verb of the prefix's own clause has the better claim.
                rivals = () if index in own_clause else self.in_clause(index, -1)
                taken = any(self._finite_verbs(rival) for rival in rivals)
                return index if self._takes(verb, prefix.key) and not taken else None
        return None

    def _is_split_infinitive(self, verb: int) -> bool:
        """`op te bellen` is a form of `opbellen`."""
        prefix = self._tokens[verb - 2].key
        return self._rules.split_infinitive and prefix in self._rules.separable_prefixes and self._takes(verb, prefix)

    def _closes(self, index: int) -> bool:
        following = next(self.in_clause(index, 1), None)
        if following is None:
            return True
        # A phrase may trail after the prefix (`hört auf zu weinen`), but `auf zu viele` is rare.
        return self._tokens[following].key in self._rules.prepositions and self._tokens[index].key != "ein"

    def _finite_verbs(self, index: int) -> list[str]:
        word = self._words[index]
        if word.token.key in self._rules.grammar_words:
            return []
        verbs = [each for each in word.analyses if each.kind in ("finite", "infinitive")]
        return [verb.lemma for verb in verbs if verb.confirmed or verb.kind == "finite"]

    def _takes(self, verb: int, prefix: str) -> bool:
        return any(self._morphology.is_headword(prefix + lemma) for lemma in self._finite_verbs(verb))

    def reflexive_pronoun(self, verb: int) -> int | None:
        """The word that holds the verb's reflexive pronoun, which may be the verb itself."""
        rules, key = self._rules, self._tokens[verb].key
        for pronoun in rules.reflexives:
            cut = key.rfind(pronoun)
            if cut > 0 and rules.enclitics.fullmatch(key, cut) and self._has_enclitic(verb):
                return verb
        before, after = list(self.in_clause(verb, -1)), list(self.in_clause(verb, 1))
        if not rules.free_order:
            after = [index for index in after[:1] if self._tokens[index].hyphenated or not rules.pronoun_first]
        context = [*reversed(before), verb, *(after if rules.free_order else ())]
        clause = " ".join(self._tokens[index].key for index in context)
        for index in (*after, *(before if rules.free_order else self._verb_group(before))):
            agreement = rules.reflexives.get(self._tokens[index].key)
            if agreement and (self._tokens[index].hyphenated or agreement.search(clause)):
                return index
        return None

    def _has_enclitic(self, verb: int) -> bool:
        """`levántate` has one; `promete` only ends like it."""
        analyses = self._words[verb].analyses
        # `svegliati` is an order where it opens its clause, and a participle elsewhere.
        is_participle = any(each.kind == "participle" and not each.has_pronoun for each in analyses)
        opens = next(self.in_clause(verb, -1), None) is None
        return any(each.has_pronoun for each in analyses) and (opens or not is_participle)

    def _verb_group(self, before: list[int]) -> Iterator[int]:
        """The words before a verb, back to the first that cannot come between it and its pronoun."""
        for index in before[:_PRONOUN_REACH]:
            if self._tokens[index].key in self._rules.determiners:
                return
            yield index

    def in_compound(self, index: int, used: Container[int]) -> bool:
        """Whether a hyphen ties the word to one outside the match, as `law` is in `mother-in-law`."""
        tokens, rules = self._tokens, self._rules
        if tokens[index].hyphenated and index - 1 not in used and tokens[index].key not in rules.grammar_words:
            return True
        following = tokens[index + 1] if index + 1 < len(tokens) and index + 1 not in used else None
        return following is not None and following.hyphenated and not rules.hyphen_clitics.fullmatch(following.key)
