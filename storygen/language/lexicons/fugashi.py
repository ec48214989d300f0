"""Japanese morphemes, from fugashi with UniDic."""

from collections.abc import Iterator

import fugashi
import unidic_lite

from storygen.language.lexicons.protocols import Morpheme, Role

_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}
_TAGGER = fugashi.Tagger(f'-r "{unidic_lite.DICDIR}/mecabrc" -d "{unidic_lite.DICDIR}"')
_ROLES: dict[str, Role] = {"助詞": "grammar", "助動詞": "ending", "補助記号": "symbol", "空白": "symbol"}
_FINER_ROLES: dict[str, Role] = {"固有名詞": "name", "数詞": "grammar"}
_INFLECTING = ("動詞", "形容詞")
# The conjunctive particles that a learner reads as part of the verb.
_VERB_ENDINGS = ("て", "で", "ば")


def morphemes(text: str) -> Iterator[Morpheme]:
    end = 0
    for node in _TAGGER(text):
        start, feature = text.index(node.surface, end), node.feature
        end = start + len(node.surface)
        # UniDic follows a loanword's lemma with its source: パン-pao.
        lemmas = (feature.orthBase or node.surface, (feature.lemma or node.surface).partition("-")[0])
        role = _FINER_ROLES.get(feature.pos2) or _ROLES.get(feature.pos1, "word")
        if feature.pos2 == "接続助詞" and node.surface in _VERB_ENDINGS:
            role = "ending"
        sound = (feature.kanaBase or "").translate(_HIRAGANA)
        yield Morpheme(start, end, node.surface, lemmas, role, feature.pos1 in _INFLECTING, sound)
