"""A language's grammar, read from `data/CODE.toml`. Every key is optional, and so is the file."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec

Kind = Literal["finite", "participle", "either", "other"]
"""`either` is a verb form that may be finite or a participle, such as `besucht`."""
Pattern = re.Pattern[str]

NEVER = re.compile("(?!)")
_SAME_RULES = {"no": "nb"}


class Words(frozenset[str]):
    """Written as one text, with spaces between the words."""


class Ending(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How to get from a form to its word, by replacing what `pattern` matches."""

    pattern: Pattern
    bases: tuple[str, ...] = ()
    """Replacements that give the word itself."""
    siblings: tuple[str, ...] = ()
    """Replacements that give another form of the same verb, one that the dictionary files correctly."""
    spellings: tuple[str, ...] = ()
    """Replacements that give the same form as the dictionary spells it."""
    witnesses: tuple[str, ...] = ()
    """If given, the rule holds only where one of these replacements gives a real word."""
    outnumbers: tuple[str, ...] = ()
    """Two replacements. The rule holds only for a form filed under verbs alone, where the first is the commoner."""
    kind: Kind = "other"
    unknown_only: bool = False
    """The rule is too loose for forms that the dictionary knows."""


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    # Spelling
    respell: Mapping[str, str] = {}
    """Characters that make no difference, and what to read instead."""
    optional_marks: Pattern = NEVER
    capital_nouns: bool = False
    elisions: Words = Words()
    """Words that end in an apostrophe and lean on the next."""
    contractions: Mapping[str, Words] = {}
    """A word, and the fused or elided forms that hold it."""

    # Forms
    endings: tuple[Ending, ...] = ()
    endings_complete: bool = False
    """The endings cover the regular forms, so a form needs more than to begin like the word."""
    derived: Pattern = NEVER
    """Endings that make a new word of a stem, as `-mente` does."""
    uninflected: bool = False
    irregular: Mapping[Kind, Mapping[str, Words]] = {}
    """Each word's irregular forms, under their kind."""
    own_words: Words = Words()
    """Words that only look like a form of another: `puerta` is no feminine of `puerto`."""
    names: Words = Words()
    """Given names that the dictionary has only as common words."""
    infinitive: Pattern = NEVER
    agreement: Pattern = NEVER
    """The ending that a participle gains to agree with a noun, in place of `agreement_base`."""
    agreement_base: str = ""
    enclitics: Pattern = NEVER
    hyphen_clitics: Pattern = NEVER
    """Pronouns that a hyphen joins to a verb."""
    host_endings: tuple[str, ...] = ("",)
    """What a word may have lost before an enclitic."""

    # Neighbours that tell a noun from a verb
    determiners: Words = Words()
    weak_determiners: Words = Words()
    """Those that are also pronouns."""
    before_verbs: Words = Words()
    before_participles: Words = Words()
    adjectives: Pattern = NEVER
    """Those that stand before their noun."""
    followers: Mapping[str, Words] = {}
    """A verb that shares forms with another, and the next words that show it to be the one meant."""
    noun_markers: Words = Words()
    """Where nouns have capitals: words besides articles that show a noun to be no name."""
    titles: Words = Words()
    """Where nouns have capitals: words that a name follows."""
    noun_endings: Words = Words()
    """Where nouns have capitals: endings that common nouns take, and names do not."""

    # Expressions
    articles: Words = Words()
    prepositions: Words = Words()
    conjunctions: Words = Words()
    auxiliaries: Words = Words()
    adverbs: Pattern = NEVER
    placeholders: Words = Words()
    particles: Words = Words()
    """Of phrasal verbs."""
    separable_prefixes: Words = Words()
    infinitive_infix: str = ""
    split_infinitive: bool = False
    """Prefix, infix and verb are written as three words."""
    free_order: bool = False
    reflexive_suffix: Pattern = NEVER
    """Turns a listed reflexive verb into the plain one, with `reflexive_base` in its place."""
    reflexive_base: str = ""
    pronoun_first: bool = True
    """A reflexive pronoun comes before its verb, unless it is attached."""
    reflexive_markers: Words = Words()
    """The pronoun as word lists write it."""
    reflexives: Mapping[str, Pattern] = {}
    """Each pronoun, and what its clause must show (up to the verb, unless order is free) for it to be reflexive."""

    @cached_property
    def grammar_words(self) -> frozenset[str]:
        determiners = self.articles | self.determiners | self.weak_determiners | self.noun_markers
        return determiners.union(
            self.prepositions, self.conjunctions, self.before_verbs, self.elisions, self.reflexives
        )

    @cached_property
    def all_prepositions(self) -> frozenset[str]:
        """With their contractions."""
        return self.prepositions.union(*(self.contractions.get(word, ()) for word in self.prepositions))

    @cached_property
    def irregular_forms(self) -> Mapping[str, list[tuple[str, Kind]]]:
        """Each form, and the words that it belongs to."""
        by_form: dict[str, list[tuple[str, Kind]]] = {}
        for kind, table in self.irregular.items():
            for word, forms in table.items():
                for form in forms:
                    by_form.setdefault(form, []).append((word, kind))
        return by_form


@cache
def rules_for(code: str) -> Rules:
    path = Path(__file__).parent / "data" / f"{_SAME_RULES.get(code, code)}.toml"
    return msgspec.toml.decode(path.read_bytes(), type=Rules, dec_hook=_from_text) if path.exists() else Rules()


def _from_text(wanted: type, text: str) -> Words | Pattern:
    return Words(text.split()) if wanted is Words else re.compile(text, re.VERBOSE)
