"""An Anki package in the older format, which every version opens: a cloze card a word, a deck a language."""

import io
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile
from zlib import crc32

import genanki

from storygen.core.story import Story
from storygen.export.options import ExportOptions
from storygen.export.outline import PROBABLE_NOTE, notices, printable
from storygen.export.templating import ASSETS, direction
from storygen.study.cloze import Cloze, Piece, best_uses, language_of

# Anki updates a note only while its type keeps this id and these fields. To change the fields, take a new id.
_NOTE_TYPE_ID = 1_798_219_604
_FIELDS = ("Text", "Hint", "Word", "Meaning", "Title", "Warning", "Notes")

# HTML, then Anki's own syntax: {{c1::cloze}}, [sound:file], [latex].
_AS_TEXT = str.maketrans(
    {character: f"&#{ord(character)};" for character in '&<>"{}:[]'}
    # MathJax reads \( after entities are decoded, but not across a tag.
    | {"\\": "<span>&#92;</span>"}
)


def render(stories: Sequence[Story], options: ExportOptions) -> bytes:
    note_type = _note_type()
    decks: dict[str, genanki.Deck] = {}
    notes = {note.guid: (story, note) for story in stories for note in _notes(story, note_type)}
    for position, (story, note) in enumerate(notes.values()):
        name = f"storygen::{language_of(story.lang).name}"
        note.due = position
        decks.setdefault(name, genanki.Deck((1 << 32) + crc32(name.encode()), name)).add_note(note)

    # genanki's own write_to_file leaves a temporary file behind.
    with closing(sqlite3.connect(":memory:")) as database:
        now = time.time()
        genanki.Package(list(decks.values())).write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        collection = database.serialize()
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return content.getvalue()


def _note_type() -> genanki.Model:
    front, back, css = ((ASSETS / "card" / name).read_text("utf-8") for name in ("front.html", "back.html", "card.css"))
    return genanki.Model(
        _NOTE_TYPE_ID,
        "storygen cloze",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Cloze", "qfmt": front, "afmt": back}],
        css=css,
        model_type=genanki.Model.CLOZE,
        sort_field_index=_FIELDS.index("Word"),
    )


def _notes(story: Story, note_type: genanki.Model) -> Iterator[genanki.Note]:
    tag = language_of(story.lang).tag
    attributes = f'lang="{tag}" dir="{direction(story.text)}"'
    whole = Cloze(story)
    for word, span in best_uses(story):
        cloze = whole.only(word)
        sentence = "".join(map(_clozed, cloze.sentence(span)))
        remarks = [notice for notice in notices(story) if notice not in story.warnings]
        if span.verdict == "probable":
            remarks.insert(0, f"Probable: {PROBABLE_NOTE}.")
        fields = {
            "Text": f'<div class="{span.verdict}" {attributes}>{sentence}</div>',
            "Hint": _text(cloze.hint(word, span)),
            "Word": _text(word.word),
            "Meaning": _text(word.definition),
            "Title": _text(story.title or ""),
            "Warning": "<br>".join(map(_text, dict.fromkeys(story.warnings))),
            "Notes": "<br>".join(map(_text, remarks)),
        }
        labels = [tag, span.verdict, *(["warning"] if story.warnings else [])]
        yield genanki.Note(
            note_type,
            [fields[name] for name in _FIELDS],
            tags=[f"storygen::{label}" for label in labels],
            # Not the story's id: `check` gives the same story a new one each time.
            guid=genanki.guid_for(story.lang, story.text, word.word),
        )


def _clozed(piece: Piece) -> str:
    return "{{c1::" + _text(piece.text) + "}}" if piece.word else _text(piece.text)


def _text(text: str) -> str:
    return printable(text).translate(_AS_TEXT)
