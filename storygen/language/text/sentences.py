"""Where sentences begin and end."""

import regex

from storygen.language.tags import Language

_STOPS = ".!?…;։؟۔।॥።။។"
_CLOSERS = r"(?:[\p{Pe}\p{Pf}\p{Pi}\"']|\s[»›](?=\s|$))*+"
_END = regex.compile(
    rf"(?<![{_STOPS}])(?P<stop>[{_STOPS}]++){_CLOSERS}(?=\s|$)"
    rf"|[。！？｡]++[\p{{Pe}}\p{{Pf}}]*+(?P<quoted>(?<=[」』])[とっ])?|\n"
)
_NEXT = regex.compile(r"[\s\p{Pd},]{0,5}(\p{Ll})?")
_TITLE = regex.compile(
    r"(?<![\p{L}\p{N}'’])(?:\p{Lu}(?<!I)|Mrs?|Ms|Dra?|Prof|St[ae]?|Sra?|Srta|Dña|Uds?|Mme|Mlle|Sig|Dott|Hr|Fr|Nr"
    r"|bzw|ca|vs|z|ул|им)\.$"
)
_ORDINAL = regex.compile(r"(?<!\d)\d{1,2}\.$")
_DOTTED_ORDINALS = frozenset({"de", "da", "nb", "nn", "no", "fi", "cs", "sk", "sl", "hr", "hu", "et", "is", "tr"})
_LOOK_BACK = 8


def sentence_ranges(text: str, language: Language) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it. None crosses a line break."""
    ends = [match.end() for match in _END.finditer(text) if _ends_sentence(match, language.code)]
    ranges = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            ranges.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return ranges


def _ends_sentence(match: regex.Match[str], code: str) -> bool:
    if not match["stop"]:
        return not match["quoted"]
    if match["stop"] == ";" and code not in ("el", "grc"):
        return False
    following = _NEXT.match(match.string, match.end())
    # Georgian has no capitals, yet its letters count as lower case.
    if following and following[1] and code != "ka":
        return False
    before = match.string[max(0, match.end() - _LOOK_BACK) : match.end()]
    return not (_TITLE.search(before) or (code in _DOTTED_ORDINALS and _ORDINAL.search(before)))
