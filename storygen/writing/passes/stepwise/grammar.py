"""GBNF for one sentence. It rules out markup and new names, and leaves the choice of words to the model."""

import regex

from storygen.language.text.tokens import is_unspaced
from storygen.writing.passes.stepwise.page import Page
from storygen.writing.passes.stepwise.splices import Splice

END_MARKS = ".!?。！？؟।։።။"
# Thai has no end mark: there the next cue or line ends a sentence.
BREAKS = "(\n"
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{L}*")


def sentence_grammar(page: Page, splice: Splice) -> str:
    """What may follow the cue and the splice's tokens."""
    forced = _literal(splice.forced) if splice.forced else ""
    if not page.style.starters:
        ends = _escape(END_MARKS + BREAKS)
        letter = rf"[^\x00-\x1f<>(){{}}\[\]*#_|\\\"“”«»「」{ends}]"
        gap = "[ ,]" if splice.word and not is_unspaced(page.language.code) else ""
        return f"root ::= {forced} ({gap} {letter}+){'?' if splice.word else ''} [{ends}]"
    starters = page.style.starters.split()
    no_names = {*starters, *" ".join(page.style.openings).split()}
    names = [name for name in _CAPITALISED.findall(page.story) if name not in no_names]
    listed = [word for word in page.words if not regex.fullmatch("[a-z ]+", word)]
    rest = " | ".join(["[a-z ,'-]", *(_literal(f" {word}") for word in dict.fromkeys([*names, *listed]))])
    if splice.tokens:
        return f'root ::= {forced} ([ ,] ({rest})+)? "."'
    return f'root ::= " " ({_any_of([*starters, *names])}) [ ,\'] ({rest})+ "."'


def _any_of(texts: list[str]) -> str:
    return " | ".join(map(_literal, dict.fromkeys(texts)))


def _literal(text: str) -> str:
    return f'"{_escape(text)}"'


def _escape(text: str) -> str:
    return "".join(f"\\U{ord(character):08x}" for character in text)
