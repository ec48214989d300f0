"""Russian lemmas, from pymorphy3."""

from storygen.language.text.spelling import respell


class Pymorphy:
    _NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Abbr"})

    def __init__(self) -> None:
        from pymorphy3 import MorphAnalyzer

        self._analyser = MorphAnalyzer()

    def lemmas(self, form: str) -> list[str]:
        parses = [parse for parse in self._analyser.parse(form) if parse.is_known]
        common = [parse for parse in parses if self._NAMES.isdisjoint(parse.tag.grammemes)]
        return list(dict.fromkeys(respell(parse.normal_form, "ru") for parse in common or parses))

    def is_headword(self, form: str) -> bool:
        return form in self.lemmas(form)

    def is_name(self, form: str) -> bool:
        likeliest = self._analyser.parse(form)[0]
        return bool(likeliest.is_known) and not self._NAMES.isdisjoint(likeliest.tag.grammemes)

    def guess(self, form: str) -> str | None:
        return respell(self._analyser.parse(form)[0].normal_form, "ru")
