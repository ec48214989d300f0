"""Text files: deciding whether one is a table or a typed list."""

import json
import re

from storygen.core.errors import InputError
from storygen.vocabulary.cleaning import with_plain_line_breaks, without_unseen
from storygen.vocabulary.formats import delimited, typed
from storygen.vocabulary.limits import check_rows
from storygen.vocabulary.reading import Reading
from storygen.vocabulary.source import Source

_DOCUMENT = re.compile(r"\s*(?:<\?xml|<!doctype|<html|\{\\rtf|%PDF-|\['[^'\n]*', ')", re.I)
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[\w-]* *$", re.M)
_EXCEL_SEPARATOR = re.compile(r'"?sep=(.)"?\n')


def read(source: Source, reading: Reading) -> None:
    text = without_unseen(source.text)
    text = text if "\t" in text or '"' in text else with_plain_line_breaks(text)
    check_rows(source.name, text.count("\n"))
    if _DOCUMENT.match(text) or _is_json(text):
        raise InputError(f"{source.name} is a document or data file, not a word list. Save it as plain text or CSV.")
    text = unfenced(text, reading)
    separator = reading.options.separator
    if declared := _EXCEL_SEPARATOR.match(text):
        text, separator = text[declared.end() - 1 :], separator or declared[1]
    is_table_file = source.path.suffix.lower() in (".csv", ".tsv")
    separator = delimited.separator_named(separator) if separator else delimited.guess(text, is_table_file, reading)
    if separator:
        delimited.read(text, separator, reading)
    else:
        typed.read(text, reading)


def _is_json(text: str) -> bool:
    if not text.lstrip().startswith(("[", "{")):
        return False
    try:
        json.loads(text.partition("\n")[0] if text.startswith('{"') and "}\n{" in text else text)
    except (ValueError, RecursionError):
        return False
    return True


def unfenced(text: str, reading: Reading) -> str:
    """A code block is the list where it holds most lines, as in a pasted chat answer; else it is an aside."""
    pieces = _FENCE.split(text)
    if len(pieces) < 3:
        return text
    inside, outside = (sum(bool(line) for piece in pieces[side::2] for line in piece.split("\n")) for side in (1, 0))
    line = 1
    for index, piece in enumerate(pieces):
        if index % 2 != (inside >= outside):
            for number, aside in enumerate(piece.split("\n"), line):
                if aside.strip():
                    reading.skip(number, aside, "beside the list")
            pieces[index] = "\n" * piece.count("\n")
        line += piece.count("\n")
    return "".join(pieces)
