"""The one place that decides whether a word of a story is a listed word.

| the form's analyses, as far as its sentence allows them    | verdict  |
| the listed word, and no likely rival                       | verified |
| the listed word and a rival; or a rule alone joins the two | probable |
| only other words; or the form does not exist               | none     |
"""

from typing import Literal

from storygen.core.story import Verdict
from storygen.language.existence import exists
from storygen.language.lexicons.frequency import RARE, zipf
from storygen.language.lexicons.protocols import Analysis
from storygen.language.matching.spaced.cues import suits
from storygen.language.matching.spaced.occurrence import Occurrence
from storygen.language.matching.spaced.resemblance import may_be
from storygen.language.matching.spaced.target import NEGLIGIBLE, Target
from storygen.language.rules import NEVER, VERB_KINDS

Backing = Literal["none", "expression", "tag"]
"""What speaks for a match besides its spelling: the rest of an expression, or the model's tag."""

# On the Zipf scale: with nothing else to go by, a rival twice as common wins.
_COMMONER = 0.3
_FAR_COMMONER = 0.9
# Where English lets a noun and a verb stand alike.
_OPEN_CUES = {"noun": (None, "to"), "verb": (None, "object", "not-finite", "predicate")}


def decide(target: Target, word: Occurrence, backing: Backing) -> Verdict | None:
    is_same = target.is_spelt_as(word.token)
    own, rivals = _sides(target, word, is_same)
    if not own and not (backing == "tag" and may_be(target, word)):
        return None
    if not is_same and target.exists and not exists(word.token.key, target.morphology):
        return None
    if not own:
        return "probable"
    if is_same and backing == "expression":
        return "verified"
    if backing == "none" and ((word.is_name and not target.capital) or target.lemmas <= word.unlikely):
        return None

    if is_same and target.part == "noun" and word.cue == "noun":
        return "verified"

    rivals = [each for each in rivals if each.lemma not in word.unlikely]
    if not any(suits(each, word.cue) for each in own) and (rivals or (word.cue == "noun" and _is_finite(own))):
        return _against_the_sentence(own, word, backing)
    lead = _lead_of_rivals(own, [each for each in rivals if suits(each, word.cue)], target, word)
    is_confirmed = any(each.confirmed or (each.kind == "finite" and word.cue == "verb") for each in own)
    if backing != "none":
        is_contested = target.lemmas <= word.unlikely or (target.part == "noun" and lead == NEGLIGIBLE)
        return "verified" if (is_confirmed or backing == "expression") and not is_contested else "probable"
    if lead > _COMMONER and (not is_same or target.is_also_a_form or target.part):
        return None
    return "verified" if is_confirmed and lead <= -NEGLIGIBLE else "probable"


def _sides(target: Target, word: Occurrence, is_same: bool) -> tuple[list[Analysis], list[Analysis]]:
    """The analyses that are the listed word, and those that are some other."""
    morphology = target.morphology
    own = [each for each in word.analyses if each.lemma in target.lemmas]
    if is_same and not any(each.confirmed for each in own):
        own.append(Analysis(target.spelling, "other"))
    elif not is_same and not target.is_known and morphology.is_headword(word.token.key):
        # Rules invent bases freely: they must not tie a real word to one that no lexicon has.
        own = [each for each in own if each.confirmed]
    rivals = [each for each in word.analyses if each.lemma not in target.lemmas and morphology.is_real(each)]
    rivals = [each for each in rivals if not _is_kin(each, own, target, word)]
    if target.part:
        meant = [each for each in own if each.kind in (VERB_KINDS if target.part == "verb" else ("other", None))]
        rivals += [each for each in own if each not in meant and each.confirmed]
        own = meant or ([Analysis(target.spelling, "other")] if is_same and target.part == "noun" else [])
    return own, rivals


def _is_kin(rival: Analysis, own: list[Analysis], target: Target, word: Occurrence) -> bool:
    """Lexicons list a participle again as an adjective, and a feminine as a noun. That makes it no other word."""
    if rival.kind == "participle":
        return rival.lemma in target.bases and target.part != "noun" and word.cue != "participle"
    if rival.kind not in ("other", "adjective"):
        return False
    if rival.kind == "adjective" and any(each.kind == "adjective" and each.lemma != word.token.key for each in own):
        return True  # `worse` serves `bad` and `ill` alike.
    if all(each.kind in VERB_KINDS for each in own) and word.cue not in ("predicate", "participle"):
        is_far_commoner = _lead(rival, target, word) >= _FAR_COMMONER
        if (
            is_far_commoner
            or target.morphology.rules.agreement is NEVER
            or word.cue in ("noun", "maybe-noun", "object")
        ):
            return False
    kinds = {each.kind for each in own} - {"finite"}
    forms = target.morphology.analyses(rival.lemma)
    return any(each.lemma in target.lemmas and each.kind in kinds for each in forms)


def _against_the_sentence(own: list[Analysis], word: Occurrence, backing: Backing) -> Verdict | None:
    """The sentence wants a rival. A tag earns the benefit of the doubt, unless it is on a noun taken for a verb."""
    if backing == "none":
        return "probable" if word.cue == "maybe-verb" else None
    return None if word.cue == "noun" and _is_finite(own) else "probable"


def _is_finite(own: list[Analysis]) -> bool:
    return all(each.kind == "finite" for each in own)


def _lead_of_rivals(own: list[Analysis], rivals: list[Analysis], target: Target, word: Occurrence) -> float:
    is_verb_too = any(each.kind == "finite" for each in own)
    if word.cue == "verb" and is_verb_too:
        rivals = [each for each in rivals if each.kind]
    if not word.token.free_capital and word.cue is not None:
        rivals = [each for each in rivals if not each.has_pronoun]  # An order opens its clause.
    if rivals and word.cue == "noun" and is_verb_too and not (target.is_spelt_as(word.token) or target.part):
        return _FAR_COMMONER  # `the leaves`: it is as a verb that `leave` is common.
    return max((_lead(rival, target, word) for rival in rivals), default=-NEGLIGIBLE)


def _lead(rival: Analysis, target: Target, word: Occurrence) -> float:
    """How much commoner the rival is."""
    if rival.kind == "grammar":
        return NEGLIGIBLE
    if rival.lemma in target.lemmas:  # The same word as another part of speech, which only the sentence can tell.
        is_open = word.cue in _OPEN_CUES[target.part] and not word.is_a("participle") if target.part else False
        return 0 if is_open else -NEGLIGIBLE
    code = target.morphology.code
    theirs, ours = zipf(rival.lemma, code), max(zipf(lemma, code) for lemma in target.lemmas)
    is_unheard_of = theirs == RARE and (ours > RARE or target.is_spelt_as(word.token))
    return -NEGLIGIBLE if is_unheard_of else min(theirs - ours, _FAR_COMMONER)
