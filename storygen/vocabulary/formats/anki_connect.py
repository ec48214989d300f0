"""Cards from a running Anki, through its AnkiConnect add-on."""

import os
from typing import Any

from storygen.core.errors import InputError, ModelError
from storygen.models.transport import post_json
from storygen.vocabulary.cleaning import tidy
from storygen.vocabulary.formats.anki_notes import Note, read_notes
from storygen.vocabulary.limits import MAX_TEXT_BYTES, check_rows
from storygen.vocabulary.reading import Reading

_DEFAULT_URL = "http://127.0.0.1:8765"
_VERSION = 6
_TIMEOUT_SECONDS = 30
# Each card comes with its rendered sides and style sheet.
_CARDS_PER_REQUEST = 200


def read(query: str, reading: Reading) -> None:
    url = os.environ.get("ANKI_CONNECT_URL") or _DEFAULT_URL
    notes: dict[int, Note] = {}
    names: dict[str, list[str]] = {}
    try:
        ids = _ask(url, "findCards", query=query)
        if not ids:
            raise InputError(f"No card in Anki matches {query!r}. Try that search in Anki's Browse window.")
        check_rows(f"The Anki search {query!r}", len(ids))
        for start in range(0, len(ids), _CARDS_PER_REQUEST):
            # A card deleted in the meantime comes back empty.
            for card in filter(None, _ask(url, "cardsInfo", cards=ids[start : start + _CARDS_PER_REQUEST])):
                fields = sorted(card["fields"].items(), key=lambda field: field[1]["order"])
                kind = str(card.get("modelName"))
                names[kind] = [name for name, _ in fields]
                notes.setdefault(card["note"], Note(len(notes) + 1, kind, [str(f["value"]) for _, f in fields]))
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(f"What answers at {url} is not AnkiConnect. Check ANKI_CONNECT_URL.") from error
    read_notes(notes.values(), names, reading, html=True)


def _ask(url: str, action: str, **params: object) -> list[Any]:
    body = {"action": action, "version": _VERSION, "params": params}
    try:
        answer = post_json(url, body, timeout=_TIMEOUT_SECONDS, max_bytes=MAX_TEXT_BYTES)
    except ModelError as error:
        raise InputError(
            f"No answer from Anki at {url}. Start Anki with the AnkiConnect add-on, or set ANKI_CONNECT_URL."
        ) from error
    if cause := tidy(str(answer.get("error") or ""))[:200]:
        raise InputError(f"Anki refused the request: {cause}. Check the search and AnkiConnect's settings.")
    if not isinstance(answer["result"], list):
        raise TypeError
    return answer["result"]
