"""Korean morphemes, from Kiwi."""

from collections.abc import Iterator

from storygen.language.lexicons.protocols import Analyser, Morpheme, Role


def load() -> Analyser:
    from kiwipiepy import Kiwi

    kiwi = Kiwi(load_multi_dict=False, load_typo_dict=False)
    roles: dict[str, Role] = {"J": "grammar", "E": "ending", "S": "symbol", "W": "symbol"}
    finer: dict[str, Role] = {"NNP": "name", "VCP": "grammar", "XSN": "grammar", "SL": "name"}

    def morphemes(text: str) -> Iterator[Morpheme]:
        for token in kiwi.tokenize(text):
            is_stem = token.tag.startswith(("V", "XSV", "XSA"))
            role = finer.get(token.tag) or roles.get(token.tag[0], "word")
            yield Morpheme(token.start, token.end, token.form, (token.form + "다" * is_stem,), role)

    return morphemes
