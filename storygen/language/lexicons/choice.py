"""Which library serves a language. None is loaded until it is asked about a word."""

import re
import threading
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

from storygen.language.lexicons.protocols import Dictionary, Morpheme
from storygen.language.lexicons.pymorphy import Pymorphy
from storygen.language.lexicons.simplemma import Simplemma, dictionary_code
from storygen.language.tags import Language

# The modules that each extra installs. An extra is named after its language.
_EXTRAS = {"ja": ("fugashi", "unidic_lite"), "ko": ("kiwipiepy",), "zh": ("rjieba",)}
# Files in this folder, imported on use since each loads a large model.
_ANALYSERS = {"ja": "fugashi", "ko": "kiwi", "zh": "jieba"}
_ONE_THREAD = threading.Lock()
# The analysers take quadratic time on long runs of one kind of character, so they get the text in pieces.
_PIECE = re.compile(r".{1,1000}\Z|.{1,1000}[。！？\n]|.{1,1000}\s|.{1,1000}", re.DOTALL)


def dictionary_for(code: str) -> Dictionary | None:
    if code == "ru":
        return Pymorphy()
    source = dictionary_code(code)
    return Simplemma(code, source) if source else None


def has_analyser(code: str) -> bool:
    return code in _EXTRAS and all(find_spec(module) for module in _EXTRAS[code])


def analyse(text: str, code: str) -> list[Morpheme] | None:
    """None where the language has no analyser, or its extra is not installed."""
    if not has_analyser(code):
        return None
    analyser = import_module(f"storygen.language.lexicons.{_ANALYSERS[code]}")
    with _ONE_THREAD:
        return [
            replace(each, start=piece.start() + each.start, end=piece.start() + each.end)
            for piece in _PIECE.finditer(text)
            for each in analyser.morphemes(piece[0])
        ]


def notice(language: Language) -> str | None:
    """The one line that says why forms in this language cannot be verified."""
    code = language.code
    if dictionary_code(code) or has_analyser(code):
        return None
    if code in _EXTRAS:
        return (
            f"Forms in {language.name} are only marked probable. To verify them, add the extra storygen[{code}]: "
            f'run pip install ".[{code}]" in the source folder.'
        )
    return f"There is no dictionary for {language.name}: a form spelt differently from your list is marked probable."
