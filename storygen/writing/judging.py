"""A reading, checked against its list, as a record."""

import time
from collections.abc import Sequence
from dataclasses import replace

from storygen.checking import check_draft
from storygen.core.chat import Model, Reply, Request
from storygen.core.story import PARAGRAPH_BREAK, Attempt, Draft, Entry, Finding, Story, Tag, Word
from storygen.replies.reading import Reading, read_reply
from storygen.replies.saved import read_saved
from storygen.storage.record import new_id, timestamp
from storygen.writing.settings import Settings, printable


def judge(reading: Reading, entries: Sequence[Entry], settings: Settings) -> Story:
    """The record without its source, model and attempts."""
    story = Story(
        id=new_id(),
        created=timestamp(),
        source=None,
        lang=settings.language.tag,
        model=None,
        settings=settings.recorded(),
        text=None,
        words=tuple(Word(entry.word, entry.glosses, None, "missing") for entry in entries),
        findings=reading.findings,
    )
    if reading.draft is None:
        return story

    checked = check_draft(reading.draft, entries, settings.language)
    meanings = reading.notes.meanings
    # `essen` and `Essen` may both be listed, so case is ignored only for keys that are no listed word.
    listed = {entry.word for entry in entries}
    loose = {word.casefold(): meaning for word, meaning in meanings.items() if word not in listed}
    story = replace(
        story,
        title=reading.notes.title,
        text=reading.draft.text,
        translation=reading.notes.translation,
        words=tuple(replace(w, meaning=meanings.get(w.word) or loose.get(w.word.casefold())) for w in checked.words),
        spans=checked.spans,
        rejected=checked.rejected,
        misspelled=checked.misspelled,
        findings=reading.findings + checked.findings,
    )
    return _with_readability(story, settings)


def judge_saved(text: str, entries: Sequence[Entry] | None, settings: Settings, source: str | None) -> Story:
    """A reply made elsewhere. Without a list, the words that it tags are the list."""
    reading, reply = read_saved(text)
    if entries is None:
        tags = reading.draft.tags if reading.draft else ()
        entries = [Entry(word, word) for word in dict.fromkeys(tag.word for tag in tags)]
    story = replace(judge(reading, entries, settings), source=source and printable(source))
    if reply is None:
        return story
    model = reply.raw.get("model")
    model = printable(model[:200]) if isinstance(model, str) else None
    return replace(story, model=model, attempts=(_attempt(reply, reading, None),))


def unreadable(reason: str, entries: Sequence[Entry], settings: Settings, source: str) -> Story:
    return replace(judge(Reading(None, (Finding("no-story", reason),)), entries, settings), source=printable(source))


def ask(model: Model, request: Request) -> tuple[Reply, Reading, Attempt]:
    started = time.monotonic()
    reply = model.send(request)
    seconds = round(time.monotonic() - started, 3)
    reading = read_reply(reply)
    return reply, reading, _attempt(reply, reading, seconds)


def join(readings: Sequence[Reading]) -> Reading:
    """The parts of one story as one reading."""
    text = ""
    tags: list[Tag] = []
    for draft in filter(None, (reading.draft for reading in readings)):
        text += PARAGRAPH_BREAK if text else ""
        tags += [Tag(tag.word, tag.start + len(text), tag.end + len(text)) for tag in draft.tags]
        text += draft.text
    notes = [reading.notes for reading in readings]
    return Reading(
        Draft(text, tuple(tags)) if text else None,
        tuple(finding for reading in readings for finding in reading.findings),
        notes=replace(
            notes[0],
            title=next((each.title for each in notes if each.title), None),
            meanings={word: meaning for each in notes for word, meaning in each.meanings.items()},
            translation=tuple(paragraph for each in notes for paragraph in each.translation),
        ),
    )


def _attempt(reply: Reply, reading: Reading, seconds: float | None) -> Attempt:
    return Attempt(reading.call is not None, reading.xml_declaration, seconds, reply.input_tokens, reply.output_tokens)


def _with_readability(story: Story, settings: Settings) -> Story:
    if story.text is None or (settings.level is None and settings.known is None):
        return story
    from storygen.checking.readability import assess

    readability = assess(story.text, story.spans, settings.language, known=settings.known_words, level=settings.level)
    story = replace(story, readability=readability)
    if readability is None or settings.min_known is None or readability.known_percent >= settings.min_known:
        return story
    message = (
        f"The reader should know {readability.known_percent:g}% of the other words, under {settings.min_known:g}%."
    )
    return replace(story, findings=(*story.findings, Finding("hard-words", message)))
