"""Lemmas in most languages, from simplemma's dictionaries."""

from collections.abc import Iterator, Mapping

from storygen.language.cache import Table
from storygen.language.text.spelling import respell

DICTIONARIES = frozenset(
    "ar ast bg ca cs cy da de el en enm eo es et fa fi fr ga gd gl grc gv hbs he hi hu hy id is it ka la lb lt lv "  # noqa: SIM905
    "mk ml ms nb nl nn pl pt ro ru se sk sl sq sv sw tl tr uk".split()
)
_ALIASES = {"no": "nb", "fil": "tl", "hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs"}
# In the table, the value that marks its key as the lemma of some other form.
_HEADWORD = ""


def dictionary_code(code: str) -> str | None:
    """simplemma's name for the language, if it has a dictionary."""
    source = _ALIASES.get(code, code)
    return source if source in DICTIONARIES else None


class Simplemma:
    """Its dictionaries give one lemma for each form, so ambiguous forms need the language's rules as well."""

    def __init__(self, code: str, source: str) -> None:
        self._code, self._source = code, source
        self._table = Table(f"lemmas-{code}", "simplemma", self._rows)

    def lemmas(self, form: str) -> list[str]:
        return [lemma for lemma in self._table[form] if lemma != _HEADWORD]

    def is_headword(self, form: str) -> bool:
        return not {form, _HEADWORD}.isdisjoint(self._table[form])

    def is_name(self, form: str) -> bool:
        return any(lemma[:1].isupper() for lemma in self.lemmas(form))

    def guess(self, form: str) -> str | None:
        from simplemma.strategies import DefaultStrategy

        return DefaultStrategy(dictionary_factory=self).get_lemma(form, self._source)

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        """Lends the table to simplemma's strategies, which would otherwise load a copy of their own."""
        return _FirstLemmas(self)

    def _rows(self) -> Iterator[tuple[str, str]]:
        from simplemma.strategies import DefaultDictionaryFactory

        lemmas: dict[str, str] = {}
        for form, lemma in DefaultDictionaryFactory().get_dictionary(self._source).items():
            if form != lemma and lemma not in lemmas:
                lemmas[lemma] = respell(lemma, self._code)
                yield lemmas[lemma], _HEADWORD
            yield respell(form, self._code), lemmas.get(lemma) or respell(lemma, self._code)


class _FirstLemmas(Mapping[str, str]):
    def __init__(self, dictionary: Simplemma) -> None:
        self._dictionary = dictionary

    def __getitem__(self, form: str) -> str:
        for lemma in self._dictionary.lemmas(form):
            return lemma
        raise KeyError(form)

    def __iter__(self) -> Iterator[str]:
        raise TypeError("This dictionary only answers look-ups.")

    def __len__(self) -> int:
        raise TypeError("This dictionary only answers look-ups.")
