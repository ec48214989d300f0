"""Spotting a dictionary form that was copied in where the clause needs a finite verb: `Ana madrugar a las seis`."""

from collections.abc import Sequence

from storygen.language.matching.spaced.occurrence import REACH, Occurrence, can_lead
from storygen.language.morphology import Morphology
from storygen.language.rules import VERB_KINDS, Rules


def is_stranded(words: Sequence[Occurrence], index: int, morphology: Morphology) -> bool:
    """True only where nothing in the sentence can govern the infinitive."""
    rules, word = morphology.rules, words[index]
    if not rules.never_before_infinitives or not word.is_a("infinitive") or word.is_a("finite"):
        return False
    if noun := _antecedent(words, index, rules):
        return not rules.singular_subjects or _is_singular_noun(noun, morphology)
    before = [each for each in words[word.clause.start : index] if not rules.adverbs.fullmatch(each.token.key)]
    after = words[index + 1 : word.clause.stop]
    is_future = [each.token.hyphenated for each in after[:2]] == [True, True]  # `enviar-lhe-á`
    if is_future or word.is_a("grammar") or (word.is_a("other") and not after and not word.is_finite):
        return False
    if before and before[-1].token.key in rules.never_before_infinitives and not _may_be_participle(word):
        is_subject = before[-1].token.key in rules.subjects | rules.singular_subjects
        follows_verb = before[-1].token.hyphenated or any(map(_is_verb, before[:-1]))
        return not (is_subject and follows_verb)  # `puis-je voir`, `was willst du machen`
    is_only_verb = not any(_is_surely_finite(each, morphology) for each in _sentence(words, index) if each is not word)
    while before and _leans_on_verb(before[-1], rules):
        if is_only_verb and len(before) == 1 and before[0].token.key in rules.subjects:  # `nous prendre le bus`
            break
        before.pop()
    if not rules.singular_subjects and _has_subject(before, rules):  # `Ana añadir sal`: `sal` only looks like a verb.
        after = [each for each in after if each.cue != "maybe-noun" and not (each.cue == "verb" and each.is_a("other"))]
    if any(_is_surely_finite(each, morphology) for each in after):
        return False
    return _is_ungoverned(before, words, index, morphology, is_only_verb=is_only_verb)


def _is_ungoverned(
    before: Sequence[Occurrence], words: Sequence[Occurrence], index: int, morphology: Morphology, *, is_only_verb: bool
) -> bool:
    """`before` is the infinitive's clause so far, without what leans on a verb."""
    rules, word = morphology.rules, words[index]
    last = before[-1].token.key if before else ""
    if last in rules.infinitive_markers and rules.singular_subjects and len(before) > 1:  # `Emma to walk`
        stands_alone = is_only_verb or before[0].token.key in rules.conjunctions - rules.coordinators
        return stands_alone and not any(map(_is_verb, before)) and _has_subject(before[:-1], rules)
    if last in rules.all_prepositions or last in rules.determiners:
        return False
    if before and before[0].token.key in rules.before_subjunctives:
        return False
    if rules.singular_subjects and word.token.key not in rules.never_finite:
        return _disagrees(before, word, words[index + 1 : word.clause.stop], morphology)
    if len(before) > 2 and before[-1].cue == "maybe-noun" and before[-1].is_a("finite"):  # `a mãe o fez deitar`
        return False
    if not before:
        return _is_in_place_of_main_verb(word, _sentence(words, index), rules)
    return not any(map(_is_verb, before)) and _needs_a_verb(before, words, index, rules)


def _is_in_place_of_main_verb(word: Occurrence, sentence: Sequence[Occurrence], rules: Rules) -> bool:
    """`Al final, probarse el abrigo que le gustaba.` One that opens its sentence may be a heading or an answer."""
    place = next(place for place, each in enumerate(sentence) if each is word)
    fronted, rest = sentence[:place], sentence[place + 1 :]
    if not (fronted and rest) or any(map(_is_verb, fronted)) or rules.singular_subjects:
        return False
    is_phrase = fronted[0].token.key in rules.all_prepositions and fronted[-1].clause != word.clause
    if not (is_phrase or all(rules.adverbs.fullmatch(each.token.key) for each in fronted)):
        return False
    verbs_owed = 0
    for each, following in zip(rest, [*rest[1:], rest[-1]], strict=True):
        if each.token.key in rules.conjunctions:
            verbs_owed += each.token.key not in rules.coordinators or following.is_finite
        elif each.is_a("finite") and each.cue not in ("noun", "maybe-noun") and not each.is_a("grammar"):
            verbs_owed -= 1
        if verbs_owed < 0:
            return False
    return True


def _needs_a_verb(before: Sequence[Occurrence], words: Sequence[Occurrence], index: int, rules: Rules) -> bool:
    """`before` is the infinitive's clause so far, which has none."""
    opener = before[0].token.key
    if rules.personal_infinitive and _may_have_subject(before, rules):
        return len(before) == 1 and opener in rules.before_finite_verbs
    if opener in rules.before_finite_verbs and sum(map(_is_verb, _sentence(words, index))) > 1:  # `Perché aspettare?`
        return True
    if _has_subject(before, rules):
        return opener not in rules.coordinators or len(before) > 2 or not _follows_infinitive(words, index)
    return len(before) == 1 and opener in rules.coordinators and not _follows_infinitive(words, index)


def _antecedent(words: Sequence[Occurrence], index: int, rules: Rules) -> Occurrence | None:
    """The noun in `El hombre que vender`. After a verb the infinitive may be right: `tiene un libro que vender`."""
    if index < 3 or words[index - 1].token.key not in rules.relatives:
        return None
    phrase = [word for word in _sentence(words, index) if word.token.start < words[index - 1].token.start]
    is_simple = not any(_is_verb(word) or word.token.key in rules.conjunctions for word in phrase)
    return phrase[-1] if is_simple and _has_subject(phrase[-2:], rules) else None


def _sentence(words: Sequence[Occurrence], index: int) -> list[Occurrence]:
    near = words[max(0, index - REACH) : index + REACH]
    return [word for word in near if word.token.sentence == words[index].token.sentence]


def _is_surely_finite(word: Occurrence, morphology: Morphology) -> bool:
    """Lexicons read a rare verb into many a common word: `accanto`, `seit`."""
    is_auxiliary = any(each.lemma in morphology.rules.auxiliaries for each in word.analyses if each.confirmed)
    return (
        word.is_finite
        and word.is_a(*VERB_KINDS)
        and (is_auxiliary or word.cue == "verb" or can_lead(word, morphology.code))
    )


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
    is_grammar = word.is_a("grammar") and not word.is_finite and word.cue == "maybe-verb"  # `weil der`
    if word.is_name or word.cue == "noun" or is_grammar or not word.is_a(*VERB_KINDS):
        return False
    is_nothing_else = not word.is_a("other", "adjective", "grammar")
    return word.is_finite or is_nothing_else or word.cue in ("verb", "maybe-verb", "participle", "predicate", "to")


def _has_subject(before: Sequence[Occurrence], rules: Rules) -> bool:
    """A pronoun, a name or a noun with its article, that no preposition governs."""
    keys = ["", "", *(word.token.key for word in before)]
    for earlier, last, word in zip(keys, keys[1:], before, strict=False):
        opens_clause = not earlier and last in rules.articles  # Portuguese `a` is a preposition too.
        has_article = word.cue in ("noun", "maybe-noun") and (opens_clause or last not in rules.all_prepositions)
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
    if following in rules.plurals or (subject and subject[0].token.key in rules.coordinators):
        return False
    if (is_shown := _shows_singular_subject(subject, after, rules)) or not subject:
        return is_shown
    if rules.not_subjects.search(" ".join(each.token.key for each in subject)):
        return _has_singular_subject_after(after, morphology)
    *earlier, last = subject
    earlier = [each for each in earlier if each is earlier[0] or not each.is_a("adjective")]
    opener = earlier[-1].token.key if earlier else ""
    if opener in rules.articles | rules.determiners | rules.noun_markers:
        leads = word.is_finite and bool(after) and not after[0].is_a("finite")  # Not in `the hotel bus leaves`.
        is_verb = following in rules.determiners or not word.is_a("other", "adjective") or leads
        # What comes before the subject may tell the time: `every morning`.
        is_first = len(earlier) == 1 or not (rules.free_order or earlier[-2].token.key in rules.grammar_words)
        return is_verb and is_first and _is_singular_noun(last, morphology)
    is_object = opener in rules.all_prepositions or (len(earlier) == 1 and earlier[0].is_a("infinitive"))
    if last.token.key in rules.singular_subjects:
        return not is_object
    # In a row of capitals, or after a fronted phrase, the last one need not be the subject.
    is_in_phrase = any(each.is_name for each in earlier) or subject[0].token.key in rules.all_prepositions
    if is_object or word.token.capital or (is_in_phrase and (rules.free_order or word.is_a("other"))):
        return False
    if rules.capital_nouns:
        return last.token.capital and _is_singular_noun(last, morphology)
    key = last.token.key
    return last.is_name and key.isalpha() and len(key) > 1 and (key in rules.names or not rules.same_plural.search(key))


def _has_singular_subject_after(after: Sequence[Occurrence], morphology: Morphology) -> bool:
    """`Jeden Tag füttern die Frau ihre Hühner.` A noun that ends its clause may be the first of several."""
    opens_subject = len(after) > 2 and after[0].token.key in morphology.rules.articles | morphology.rules.noun_markers
    return opens_subject and after[1].token.capital and _is_singular_noun(after[1], morphology)


def _shows_singular_subject(before: Sequence[Occurrence], after: Sequence[Occurrence], rules: Rules) -> bool:
    """A word that only opens one: first in its clause, or just after a verb that no other subject comes before."""
    keys = [word.token.key for word in before if word.token.key not in rules.conjunctions]
    has_other = not (rules.articles | rules.plurals).isdisjoint(keys)
    opening = [*keys[:1], *(word.token.key for word in after[:1] if not has_other)]
    return not rules.singular_openers.isdisjoint(opening) and rules.plurals.isdisjoint(keys)


def _is_singular_noun(word: Occurrence, morphology: Morphology) -> bool:
    key = word.token.key
    is_unchanged = all(each.lemma.lower() == key for each in word.analyses if each.confirmed and each.kind == "other")
    is_noun = not word.is_a("grammar") and not (
        morphology.rules.capital_nouns and word.token.free_capital and morphology.knows(key)
    )
    return key in morphology.rules.names or (is_unchanged and is_noun and not morphology.rules.same_plural.search(key))
