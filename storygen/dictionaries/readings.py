"""Furigana and pinyin: which characters of a story are read how."""

import io
import threading
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib.util import find_spec
from typing import Literal, NamedTuple

import regex

from storygen.core.story import Story, Word
from storygen.language.matching.uses import Ranges
from storygen.language.tags import primary_code

Readings = Literal["all", "listed", "none"]

_HAN = regex.compile(r"[\p{Han}々〆ヶ]+")
_JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー々〆、0-9０-９]{1,500}")
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}
_LIBRARIES = {"ja": "pyopenjtalk", "zh": "pypinyin"}
_LONGEST_WORD = 30
_ONE_THREAD = threading.Lock()


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


def lacks_library(code: str) -> bool:
    return code in _LIBRARIES and find_spec(_LIBRARIES[code]) is None


def hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def rubies(story: Story, which: Readings) -> list[Ruby]:
    """In order. The list's own reading wins over the library's."""
    code, text = primary_code(story.lang), story.text or ""
    if which == "none" or code not in _LIBRARIES:
        return []
    words = {word.word: word for word in story.words}
    own = [each for span in story.spans for each in _from_list(words[span.word], span.parts, text, code)]
    taken = Ranges((each.start, each.end) for each in own)
    listed = Ranges(part for span in story.spans for part in span.parts)
    is_open = any(not taken.touching(*part) for span in story.spans for part in span.parts if _HAN.search(text, *part))
    if lacks_library(code) or (which == "listed" and not is_open):
        return sorted(own)
    with _ONE_THREAD:
        found = list(_japanese(text) if code == "ja" else _chinese(text))
    wanted = (each for each in found if which == "all" or listed.touching(each.start, each.end))
    return sorted([*own, *(each for each in wanted if not taken.touching(each.start, each.end))])


def in_kana(story: Story, start: int, end: int) -> str:
    """A stretch of a Japanese story with its kanji spelt out."""
    text, pieces = story.text or "", []
    for ruby in rubies(story, "listed"):
        if start <= ruby.start and ruby.end <= end:
            pieces += [text[start : ruby.start], ruby.reading]
            start = ruby.end
    return ("".join(pieces) + text[start:end]).translate(_HIRAGANA)


def _from_list(word: Word, parts: tuple[tuple[int, int], ...], text: str, code: str) -> Iterator[Ruby]:
    if not word.reading:
        return
    aligned = [Ruby(0, len(word.word), word.reading)] if code == "zh" else _aligned(word.word, word.reading, 0)
    readings = {word.word[each.start : each.end]: each.reading for each in aligned}
    for start, end in parts:
        # Alone among verbs, 来る changes the sound of its kanji.
        if not word.word.endswith("来る") or "来る" in text[start:end]:
            runs = _HAN.finditer(text, start, end)
            yield from (Ruby(*run.span(), readings[run[0]]) for run in runs if run[0] in readings)


def _aligned(written: str, reading: str, offset: int) -> list[Ruby]:
    """`開ける` and `あける` give `あ` for `開`: the kana that both have mark where each run of kanji ends."""
    runs = list(_HAN.finditer(written)) if len(written) <= _LONGEST_WORD else []
    pattern = "(.+?)".join(regex.escape(kana.translate(_HIRAGANA)) for kana in _HAN.split(written))
    match = regex.fullmatch(pattern, regex.sub(r"[\s.・]", "", reading).translate(_HIRAGANA)) if runs else None
    return (
        [Ruby(offset + run.start(), offset + run.end(), kana) for run, kana in zip(runs, match.groups(), strict=True)]
        if match
        else []
    )


def _japanese(text: str) -> Iterator[Ruby]:
    with redirect_stdout(io.StringIO()):  # It prints advice as it loads.
        import pyopenjtalk

    for stretch in _JAPANESE.finditer(text):
        position = stretch.start()
        for word in pyopenjtalk.run_frontend(stretch[0]) if _HAN.search(stretch[0]) else ():
            # It spells numbers out, so a word may not be there as it gives it.
            if (
                start := text.find(
                    word["string"], position, min(stretch.end(), position + _LONGEST_WORD // 3 + len(word["string"]))
                )
            ) >= 0:
                yield from _aligned(word["string"], word["read"], start)
                position = start + len(word["string"])


def _chinese(text: str) -> Iterator[Ruby]:
    from pypinyin import pinyin

    for run in _HAN.finditer(text):
        syllables = [syllable for (syllable,) in pinyin(run[0], errors="ignore")]
        if len(syllables) == len(run[0]):  # Or one is unknown, and the others would slip.
            yield from (Ruby(place, place + 1, each) for place, each in enumerate(syllables, run.start()))
