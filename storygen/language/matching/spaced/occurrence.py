"""The words that each token of a text may be, where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from storygen.language.matching.spaced.cues import Cue, cue_at
from storygen.language.morphology import Analysis, Morphology
from storygen.language.text.spelling import capitalised
from storygen.language.text.tokens import Token

_LOOK_AHEAD = 3


@dataclass(frozen=True, slots=True)
class Occurrence:
    token: Token
    analyses: tuple[Analysis, ...]
    despite_capital: tuple[Analysis, ...]
    """Analyses that hold only if its capital is overlooked: the noun Essen as `essen`."""
    cue: Cue | None
    is_name: bool
    """Always false where every noun has a capital."""
    unlikely: frozenset[str]
    """Words that it shares its spelling with, but that do not suit what follows: `ser` in `fue al cine`."""


def occurrences(tokens: Sequence[Token], morphology: Morphology) -> list[Occurrence]:
    marked = {token.key for token in tokens if token.is_marked_by_capital}
    found = []
    for index, token in enumerate(tokens):
        analyses, despite_capital = _analyses(token, morphology)
        following = [each.key for each in tokens[index + 1 : index + 1 + _LOOK_AHEAD] if each.clause == token.clause]
        is_name = (
            token.capital and not morphology.rules.capital_nouns and _is_name(token, following, marked, morphology)
        )
        cue, unlikely = cue_at(tokens, index, morphology), _unlikely(analyses, following, morphology)
        found.append(Occurrence(token, analyses, despite_capital, cue, is_name, unlikely))
    return found


def _analyses(token: Token, morphology: Morphology) -> tuple[tuple[Analysis, ...], tuple[Analysis, ...]]:
    lower = morphology.analyses(token.key)
    if not (token.capital and morphology.rules.capital_nouns):
        return lower, ()
    noun = capitalised(token.key)
    if token.free_capital:
        return (*lower, *morphology.analyses(noun)), ()
    # A verb turns into a noun as its infinitive, or as a participle that the dictionary has no noun for.
    is_noun = morphology.is_headword(noun)
    turned = (
        each
        for each in lower
        if each.lemma == token.key or (each.kind != "finite" and not (is_noun and morphology.is_verb(each.lemma)))
    )
    return morphology.analyses(noun), tuple(turned)


def _is_name(token: Token, following: list[str], marked: set[str], morphology: Morphology) -> bool:
    """A capital that opens a sentence needs more to show a name: `Mark ran`, but `Mark the page`."""
    rules = morphology.rules
    if not token.free_capital:
        return True
    if token.key in rules.grammar_words:
        return False
    takes_object = not rules.determiners.isdisjoint(following[:1])
    return token.key in marked or token.key in rules.names or (morphology.is_name(token.key) and not takes_object)


def _unlikely(analyses: Sequence[Analysis], following: list[str], morphology: Morphology) -> frozenset[str]:
    rules = morphology.rules
    verbs = frozenset(each.lemma for each in analyses if each.confirmed and morphology.is_verb(each.lemma))
    if len(verbs) < 2:
        return frozenset()
    next_word = next((word for word in following if not rules.adverbs.fullmatch(word)), None)
    for verb in verbs.intersection(rules.followers):
        return verbs - {verb} if next_word in rules.followers[verb] else frozenset({verb})
    return frozenset()
