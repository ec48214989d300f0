"""Japanese morphemes, from fugashi with UniDic."""

from collections.abc import Iterator

from storygen.language.lexicons.protocols import Analyser, Morpheme, Role

_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}


def load() -> Analyser:
    import fugashi
    import unidic_lite

    tagger = fugashi.Tagger(f'-r "{unidic_lite.DICDIR}/mecabrc" -d "{unidic_lite.DICDIR}"')
    roles: dict[str, Role] = {"助詞": "grammar", "助動詞": "ending", "補助記号": "symbol", "空白": "symbol"}
    finer: dict[str, Role] = {"固有名詞": "name", "数詞": "grammar", "接続助詞": "ending"}

    def morphemes(text: str) -> Iterator[Morpheme]:
        end = 0
        for node in tagger(text):
            start, feature = text.index(node.surface, end), node.feature
            end = start + len(node.surface)
            # UniDic follows a loanword's lemma with its source: パン-pao.
            lemmas = (feature.orthBase or node.surface, (feature.lemma or node.surface).partition("-")[0])
            role = finer.get(feature.pos2) or roles.get(feature.pos1, "word")
            yield Morpheme(start, end, node.surface, lemmas, role, (feature.kanaBase or "").translate(_HIRAGANA))

    return morphemes
