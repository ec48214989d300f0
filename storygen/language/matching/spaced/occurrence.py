"""The words that each token of a text may be, where it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from storygen.language.lexicons.frequency import zipf
from storygen.language.lexicons.protocols import Analysis
from storygen.language.matching.spaced.cues import Cue, cue_at, suits
from storygen.language.morphology import Morphology
from storygen.language.rules import VERB_KINDS, Kind
from storygen.language.text.spelling import capitalised
from storygen.language.text.tokens import Token

# In words. Every search is bounded, which keeps checking linear.
REACH = 30
_NOUN_PHRASE = 3
# On the Zipf scale, against the spelling itself.
_RAREST_VERB = 1.5


@dataclass(slots=True)
class Occurrence:
    token: Token
    analyses: tuple[Analysis, ...]
    despite_capital: tuple[Analysis, ...]
    """Analyses that hold only if its capital is overlooked: the noun Essen as `essen`."""
    cue: Cue | None
    is_name: bool
    """Always false where every noun has a capital."""
    clause: range
    """The words between the nearest conjunctions or punctuation marks. A conjunction opens its clause."""
    may_be_finite: bool = False
    is_finite: bool = False
    unlikely: frozenset[str] = frozenset()
    """Verbs that it shares its spelling with, but that do not suit its clause: `ser` in `fue al cine`."""

    def is_a(self, *kinds: Kind) -> bool:
        return any(each.kind in kinds and each.confirmed for each in self.analyses)


def occurrences(tokens: Sequence[Token], morphology: Morphology) -> list[Occurrence]:
    marked = {token.key for token in tokens if token.is_marked_by_capital}
    words = []
    for clause in _clauses(tokens, morphology):
        for index in clause:
            token = tokens[index]
            following = tokens[index + 1].key if index + 1 in clause else ""
            is_name = _is_name(token, following, marked, morphology)
            word = Occurrence(token, *_analyses(token, morphology), cue_at(tokens, index, morphology), is_name, clause)
            _narrow(word, tokens[index + 1 : clause.stop], morphology)
            _weigh_finite(word, morphology)
            word.unlikely = _unlikely(word, index, tokens, morphology)
            words.append(word)
    for _, sentence in groupby(words, key=lambda word: word.token.sentence):
        _give_each_clause_one_verb(list(sentence), morphology.code)
    return words


def _clauses(tokens: Sequence[Token], morphology: Morphology) -> Iterator[range]:
    starts = [0] if tokens else []
    for index, (last, token) in enumerate(pairwise(tokens), 1):
        if token.clause != last.clause or token.key in morphology.rules.conjunctions or index - starts[-1] >= REACH:
            starts.append(index)
    return (range(*edges) for edges in pairwise([*starts, len(tokens)]))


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
        if each.lemma == token.key or (each.kind != "finite" and not (is_noun and each.kind in VERB_KINDS))
    )
    return tuple(each for each in morphology.analyses(noun) if each.kind not in VERB_KINDS), tuple(turned)


def _is_name(token: Token, following: str, marked: set[str], morphology: Morphology) -> bool:
    """A capital that opens a sentence needs more to show a name: `Mark ran`, but `Mark the page`."""
    rules = morphology.rules
    if not token.capital or rules.capital_nouns:
        return False
    if not token.free_capital:
        return True
    if token.key in rules.grammar_words:
        return False
    takes_object = following in rules.determiners
    return token.key in marked or token.key in rules.names or (morphology.is_name(token.key) and not takes_object)


def _narrow(word: Occurrence, rest: Sequence[Token], morphology: Morphology) -> None:
    rules, dropped = morphology.rules, None
    is_finite = any(each.kind == "finite" and each.confirmed and each.lemma != word.token.key for each in word.analyses)
    if rules.singular_subjects and word.cue in ("verb", "maybe-verb") and is_finite:
        dropped = "infinitive"  # `she ground` is the past of `grind`: the present of `ground` would have an ending.
    elif word.token.key in rules.noun_markers and not any(token.capital for token in rest[:_NOUN_PHRASE]):
        dropped = "grammar"  # `sein` is no possessive without its noun.
    if dropped:
        word.analyses = tuple(each for each in word.analyses if each.kind != dropped)


def _weigh_finite(word: Occurrence, morphology: Morphology) -> None:
    rules = morphology.rules
    finite_kinds = ("finite", "infinitive") if rules.singular_subjects else ("finite",)
    real = [each for each in word.analyses if morphology.is_real(each)]
    finite = [each for each in real if each.kind in finite_kinds]
    if word.is_name or word.cue in ("noun", "object", "to", "predicate", "participle") or not finite:
        return
    word.may_be_finite = word.cue == "verb" or word.token.key not in rules.grammar_words
    is_only_verb = all(each.kind == "finite" for each in real if each.confirmed) and any(e.confirmed for e in finite)
    is_auxiliary = any(each.kind == "finite" and each.lemma in rules.auxiliaries | rules.copulas for each in finite)
    is_likely = word.cue != "maybe-noun" and is_auxiliary
    word.is_finite = word.may_be_finite and (word.cue == "verb" or is_only_verb or is_likely)


def _give_each_clause_one_verb(sentence: list[Occurrence], code: str) -> None:
    """Settles what the neighbours left open: `es tan alto como`, `mi abuelo cuenta historias`."""
    candidates = [
        word
        for word in sentence
        if (word.may_be_finite and word.cue != "maybe-noun") or (word.cue == "maybe-verb" and word.is_a("infinitive"))
    ]
    if not candidates:  # `mi prima vino al pueblo`: what looked like an adjective was the subject.
        triples = zip(sentence, sentence[1:], sentence[2:], strict=False)
        candidates = [word for last, word, _ in triples if word.may_be_finite and last.cue == "noun"]
    for _, group in groupby(sentence, key=lambda word: word.clause):
        clause = list(group)
        has_verb = any(word.is_finite for word in clause)
        for word in clause:
            # An object may have an infinitive of its own: `they let Tom run`.
            if (
                word.is_finite
                or not word.may_be_finite
                or (has_verb and word.cue == "maybe-verb" and word.is_a("infinitive"))
            ):
                continue
            if has_verb:
                word.cue = "noun" if word.cue == "maybe-noun" else "not-finite"
            elif word.cue == "maybe-verb" or (len(sentence) > 2 and candidates == [word] and can_lead(word, code)):
                word.cue, word.is_finite, has_verb = "verb", True, True


def can_lead(word: Occurrence, code: str) -> bool:
    """Some sentences have no verb, so a rare one is not read into a common word."""
    verbs = [zipf(each.lemma, code) for each in word.analyses if each.kind == "finite"]
    return not word.is_a("participle") and max(verbs, default=0) > zipf(word.token.key, code) - _RAREST_VERB


def _unlikely(word: Occurrence, index: int, tokens: Sequence[Token], morphology: Morphology) -> frozenset[str]:
    rules = morphology.rules
    verbs = frozenset(e.lemma for e in word.analyses if e.confirmed and e.kind in VERB_KINDS and suits(e, word.cue))
    for verb in verbs.intersection(rules.signs) if len(verbs) > 1 else ():
        keys = ("_" if other == index else tokens[other].key for other in word.clause)
        clause = " ".join(key for key in keys if not rules.adverbs.fullmatch(key))
        return verbs - {verb} if rules.signs[verb].search(clause) else frozenset({verb})
    return frozenset()
