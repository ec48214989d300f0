"""Spotting a dictionary form that was copied in where the clause needs a finite verb: `Ana madrugar a las seis`."""

from collections.abc import Sequence

from storygen.language.matching.spaced.occurrence import REACH, Occurrence
from storygen.language.morphology import Morphology
from storygen.language.rules import VERB_KINDS, Rules


def is_stranded(words: Sequence[Occurrence], index: int, morphology: Morphology) -> bool:
    """True only where nothing in the sentence can govern the infinitive."""
    rules, word = morphology.rules, words[index]
    if not rules.never_before_infinitives or not word.is_a("infinitive") or word.is_a("finite"):
        return False
    before = [each for each in words[word.clause.start : index] if not rules.adverbs.fullmatch(each.token.key)]
    after = words[index + 1 : word.clause.stop]
    if before and before[-1].token.key in rules.never_before_infinitives and not _may_be_participle(word):
        return True
    while before and _leans_on_verb(before[-1], rules):
        before.pop()
    last = before[-1].token.key if before else ""
    if last in rules.all_prepositions or last in rules.determiners or any(each.is_finite for each in after):
        return False
    if rules.singular_subjects:
        return _disagrees(before, word, after, morphology)
    if any(map(_is_verb, before)) or not before:
        return False
    opener = before[0].token.key
    if rules.personal_infinitive and _may_have_subject(before, rules):
        return False
    if opener in rules.before_finite_verbs or _has_subject(before, rules):
        return opener not in rules.coordinators or len(before) > 2 or not _follows_infinitive(words, index)
    return len(before) == 1 and opener in rules.coordinators and not _follows_infinitive(words, index)


def _may_be_participle(word: Occurrence) -> bool:
    return any(each.kind == "participle" and not each.has_pronoun for each in word.analyses)


def _leans_on_verb(word: Occurrence, rules: Rules) -> bool:
    """An object pronoun or a negation."""
    key = word.token.key
    return (
        key in rules.reflexives
        or key in rules.weak_determiners
        or (bool(rules.subjects) and key in rules.before_verbs - rules.subjects)
    )


def _is_verb(word: Occurrence) -> bool:
    if word.is_name or word.cue == "noun" or not word.is_a(*VERB_KINDS):
        return False
    is_nothing_else = not word.is_a("other", "adjective", "grammar")
    return word.is_finite or is_nothing_else or word.cue in ("verb", "maybe-verb", "participle", "predicate", "to")


def _has_subject(before: Sequence[Occurrence], rules: Rules) -> bool:
    """A pronoun, a name or a noun with its article, that no preposition governs."""
    keys = ["", "", *(word.token.key for word in before)]
    for earlier, last, word in zip(keys, keys[1:], before, strict=False):
        has_article = word.cue in ("noun", "maybe-noun") and last not in rules.all_prepositions
        is_name = word.is_name or (word.token.capital and not word.is_a("other", "grammar", *VERB_KINDS))
        if has_article and earlier not in rules.prepositions:
            return True
        if (is_name or word.token.key in rules.subjects) and last not in rules.all_prepositions and not has_article:
            return True
    return False


def _may_have_subject(before: Sequence[Occurrence], rules: Rules) -> bool:
    opener = before[0].token.key
    is_subordinate = opener in rules.conjunctions - rules.coordinators or opener in rules.reflexives
    return is_subordinate or any(word.token.key in rules.personal_infinitive for word in before)


def _follows_infinitive(words: Sequence[Occurrence], index: int) -> bool:
    sentence = words[index].token.sentence
    return any(
        word.is_a("infinitive") and word.token.sentence == sentence for word in words[max(0, index - REACH) : index]
    )


def _disagrees(
    before: Sequence[Occurrence], word: Occurrence, after: Sequence[Occurrence], morphology: Morphology
) -> bool:
    """Where the infinitive is also the plural of the present, it takes a singular subject to show the fault."""
    rules = morphology.rules
    verbs = [each for each in before if _is_verb(each)]
    # `war sich freuen auf die Reise`: an infinitive that an auxiliary governs would end its clause.
    is_misplaced = bool(rules.separable_prefixes) and not all(map(_is_verb, after)) and not _may_be_participle(word)
    if verbs and not (is_misplaced and all(any(a.lemma in rules.copulas for a in each.analyses) for each in verbs)):
        return False
    subject = before[: before.index(verbs[0])] if verbs else before
    following = after[0].token.key if after else ""
    if not subject or subject[0].token.key in rules.coordinators or following in rules.plurals:
        return False
    *earlier, last = subject
    opener = earlier[-1].token.key if earlier else ""
    if opener in rules.articles | rules.determiners | rules.noun_markers:
        is_verb = following in rules.determiners or not word.is_a("other", "adjective")
        return is_verb and len(earlier) == 1 and _is_singular_noun(last, morphology)
    is_object = opener in rules.all_prepositions or (len(earlier) == 1 and earlier[0].is_a("infinitive"))
    is_name = last.is_name or (last.token.capital and rules.capital_nouns and _is_singular_noun(last, morphology))
    return not is_object and (is_name or last.token.key in rules.singular_subjects)


def _is_singular_noun(word: Occurrence, morphology: Morphology) -> bool:
    key = word.token.key
    is_unchanged = all(each.lemma.lower() == key for each in word.analyses if each.confirmed and each.kind == "other")
    is_noun = not (morphology.rules.capital_nouns and word.token.free_capital and morphology.knows(key))
    return key in morphology.rules.names or (is_unchanged and is_noun and not morphology.rules.same_plural.search(key))
