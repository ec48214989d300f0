"""What the words just before a word say about its part of speech."""

from collections.abc import Sequence
from typing import Literal

from storygen.language.lexicons.protocols import Analysis
from storygen.language.morphology import Morphology
from storygen.language.text.tokens import Token

Cue = Literal["noun", "maybe-noun", "object", "to", "not-finite", "predicate", "participle", "maybe-verb", "verb"]
"""`object` follows a preposition, `predicate` a verb such as `be`, and `participle` a verb such as `have`."""

_LOOK_BACK = 4
_NOT_FINITE = ("other", "adjective", "grammar", "infinitive", "participle")
_SUITED_KINDS: dict[Cue, tuple[str, ...]] = {
    "noun": ("other", "adjective"),
    "maybe-noun": ("other", "adjective"),
    "object": _NOT_FINITE,
    "to": _NOT_FINITE,
    "not-finite": _NOT_FINITE,
    "predicate": _NOT_FINITE,
    "participle": ("participle",),
    "maybe-verb": ("finite", "infinitive", "participle", "grammar"),
    "verb": ("finite", "infinitive", "participle"),
}


def suits(analysis: Analysis, cue: Cue | None) -> bool:
    return cue is None or analysis.kind is None or analysis.kind in _SUITED_KINDS[cue]


def cue_at(tokens: Sequence[Token], index: int, morphology: Morphology) -> Cue | None:
    rules = morphology.rules
    before = _before(tokens, index)
    has_adjective = False
    while before and _is_modifier(before[-1].key, morphology):
        has_adjective |= not rules.adverbs.fullmatch(before.pop().key)
    keys = [token.key for token in before]
    if cue := _after(keys, morphology) if keys else None:
        # The adjective may stand for a noun itself: `el viejo cuenta`.
        return "maybe-noun" if cue == "noun" and has_adjective else cue
    following = [token.key for token in tokens[index + 1 : index + 2] if token.clause == tokens[index].clause]
    has_object = not rules.articles.isdisjoint(following) and rules.conjunctions.issuperset(keys[-1:])
    return "maybe-verb" if has_object or _is_subject(before, morphology) else None


def may_describe(tokens: Sequence[Token], index: int, cue: Cue | None, morphology: Morphology) -> bool:
    """Whether an adjective is likelier here than a noun: `un bizcocho casero`, `el pan es casero`."""
    rules, before = morphology.rules, _before(tokens, index)
    if not rules.adverb_of or not before or cue in ("noun", "maybe-noun", "object"):
        return False
    last = before[-1].key
    kinds = {each.kind for each in morphology.analyses(last) if each.confirmed}
    is_copula = any(each.lemma in rules.copulas for each in morphology.analyses(last))
    follows_noun = "other" in kinds and cue_at(tokens, index - 1, morphology) in ("noun", "maybe-noun", "object")
    return is_copula or follows_noun or last in rules.before_adjectives


def _is_subject(before: Sequence[Token], morphology: Morphology) -> bool:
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


def _before(tokens: Sequence[Token], index: int) -> list[Token]:
    return [token for token in tokens[max(0, index - _LOOK_BACK) : index] if token.clause == tokens[index].clause]


def _is_modifier(word: str, morphology: Morphology) -> bool:
    rules = morphology.rules
    if word in rules.grammar_words:
        return False
    return bool(rules.adverbs.fullmatch(word) or rules.adjectives.fullmatch(word)) or morphology.is_adjective(word)


def _after(before: list[str], morphology: Morphology) -> Cue | None:
    rules = morphology.rules
    earlier, last = ["", *before][-2:]
    if last in rules.determiners:
        return "maybe-noun" if last in rules.personal_infinitive else "noun"  # `ao chegarem`
    if last in rules.before_participles and earlier not in rules.determiners:
        return "participle"
    if last in rules.weak_determiners:
        return "noun" if earlier in rules.prepositions else "verb" if earlier in rules.before_verbs else "maybe-noun"
    if last in rules.before_verbs:
        return "verb"
    if last in rules.infinitive_markers:
        return "to"
    # French `il en parle` has a pronoun.
    if last in rules.prepositions:
        return None if earlier in rules.before_verbs else "object"
    is_auxiliary = any(each.confirmed and each.lemma in rules.auxiliaries for each in morphology.analyses(last))
    if last in rules.modals and earlier not in rules.determiners:
        return "verb"
    return "predicate" if is_auxiliary and earlier not in rules.determiners else None
