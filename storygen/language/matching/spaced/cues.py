"""What a word's neighbours say about its part of speech."""

from collections.abc import Sequence
from typing import Literal

from storygen.language.morphology import Analysis, Morphology
from storygen.language.text.tokens import Token

Cue = Literal["noun", "maybe-noun", "not-finite", "predicate", "participle", "maybe-verb", "verb"]
"""`not-finite` follows a preposition, `predicate` a verb such as `be`, and `participle` a verb such as `have`."""

_LOOK_BACK = 4
_SUITED_KINDS: dict[Cue, tuple[str, ...]] = {
    "noun": ("other",),
    "maybe-noun": ("other",),
    "not-finite": ("other", "participle", "either"),
    "predicate": ("other", "participle", "either"),
    "participle": ("participle", "either"),
    "maybe-verb": ("finite", "participle", "either"),
    "verb": ("finite", "participle", "either"),
}


def suits(analysis: Analysis, cue: Cue) -> bool:
    return analysis.kind in _SUITED_KINDS[cue]


def cue_at(tokens: Sequence[Token], index: int, morphology: Morphology) -> Cue | None:
    rules, clause = morphology.rules, tokens[index].clause
    before = [token for token in tokens[max(0, index - _LOOK_BACK) : index] if token.clause == clause]
    while before and _is_modifier(before[-1].key, morphology):
        before.pop()
    keys = [token.key for token in before]
    cue = _after(keys, morphology) if keys else None
    if cue:
        return cue
    following = [token.key for token in tokens[index + 1 : index + 2] if token.clause == clause]
    has_object = not rules.articles.isdisjoint(following) and rules.conjunctions.issuperset(keys[-1:])
    return "maybe-verb" if has_object or _is_subject(before, morphology) else None


def _is_modifier(word: str, morphology: Morphology) -> bool:
    rules = morphology.rules
    return bool(rules.adverbs.fullmatch(word) or rules.adjectives.fullmatch(word)) and word not in rules.grammar_words


def _after(before: list[str], morphology: Morphology) -> Cue | None:
    rules = morphology.rules
    earlier, last = ["", *before][-2:]
    if last in rules.determiners:
        return "noun"
    if last in rules.before_participles and earlier not in rules.determiners:
        return "participle"
    if last in rules.weak_determiners:
        return "noun" if earlier in rules.prepositions else "verb" if earlier in rules.before_verbs else "maybe-noun"
    if last in rules.before_verbs:
        return "verb"
    # English `to` is an article as well as a preposition, and says nothing. French `il en parle` has a pronoun.
    if last in rules.prepositions - rules.articles:
        return None if earlier in rules.before_verbs else "not-finite"
    is_auxiliary = any(each.confirmed and each.lemma in rules.auxiliaries for each in morphology.analyses(last))
    return "predicate" if is_auxiliary and earlier not in rules.determiners else None


def _is_subject(before: list[Token], morphology: Morphology) -> bool:
    """Whether the clause so far is a name, or a noun with its article."""
    rules = morphology.rules
    if not before or before[-1].key in rules.grammar_words:
        return False
    if before[-1].capital:
        return not before[-1].free_capital or morphology.is_name(before[-1].key) or not morphology.knows(before[-1].key)
    opening = [token.key for token in before[:-1] if not _is_modifier(token.key, morphology)]
    if not opening or not (opening[-1] in rules.determiners or opening[-1] in rules.weak_determiners):
        return False
    return len(opening) == 1 or opening[-2] in rules.conjunctions
