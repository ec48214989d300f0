"""Chinese words, from jieba."""

from collections.abc import Iterator

import rjieba

from storygen.language.lexicons.protocols import Morpheme, Role

_ROLES: dict[str, Role] = {"x": "symbol", "u": "grammar", "y": "grammar"}


def morphemes(text: str) -> Iterator[Morpheme]:
    start = 0
    for word, tag in rjieba.tag(text):
        role: Role = "name" if tag.startswith(("nr", "ns", "eng")) else _ROLES.get(tag[0], "word")
        yield Morpheme(start, start + len(word), word, (word,), "word" if tag == "x" and word.isalpha() else role)
        start += len(word)
