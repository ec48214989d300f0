"""What is worth another request, how to ask for it, and which attempt to keep."""

import json
from dataclasses import replace

from storygen.core.chat import STORY_FUNCTION, STORY_PARAMETER, Answer, Reply, Turn
from storygen.core.story import Story
from storygen.replies.reading import Reading
from storygen.writing.request import as_data
from storygen.writing.settings import Settings, printable

MAX_REPLAYED_CHARACTERS = 20_000
MAX_HARD_WORDS_NAMED = 30


def complaints(story: Story, settings: Settings) -> list[str]:
    """Empty where nothing needs the model. A false tag on a word that is also truly used just loses its highlight."""
    prompt = settings.prompt
    if story.has_finding("refused"):
        return []
    if story.text is None:
        return [prompt.fill("repair.truncated" if story.has_finding("truncated") else "repair.unreadable")]

    lines = []
    if story.has_finding("wrong-language"):
        lines.append(prompt.fill("repair.wrong_language", language=settings.language.name))
    lines += [
        prompt.fill("repair.falsely_tagged", form=as_data(rejected.text), word=as_data(rejected.word))
        for rejected in dict.fromkeys(story.rejected)
        if rejected.word in story.missing
    ]
    if story.missing:
        lines.append(prompt.fill("repair.missing", words=as_data(story.missing)))
    if story.readability and story.has_finding("hard-words"):
        hard_words = story.readability.hard_words[:MAX_HARD_WORDS_NAMED]
        lines.append(prompt.fill("repair.hard_words", words=as_data(hard_words)))
    return lines


def repair_turn(reply: Reply, reading: Reading, lines: list[str], settings: Settings) -> Turn:
    lines = [*lines, settings.prompt.fill("repair.again")]
    reply = replace(reply, text=reply.text[:MAX_REPLAYED_CHARACTERS])
    if reading.call is None:
        return Turn(reply, message="\n".join(lines))
    # Servers refuse a replayed call whose JSON is invalid, so it is written anew from what could be read.
    xml = reading.arguments.get(STORY_PARAMETER, "")[:MAX_REPLAYED_CHARACTERS]
    arguments = {STORY_PARAMETER: xml, **reading.notes.as_arguments()}
    call = replace(reading.call, name=STORY_FUNCTION, arguments=printable(json.dumps(arguments, ensure_ascii=False)))
    return Turn(reply, (Answer(call, "\n".join(lines)),))


def merit(story: Story) -> tuple[float, ...]:
    """Higher is better."""
    too_hard = story.readability if story.has_finding("hard-words") else None
    return (
        story.text is not None,
        not story.has_finding("wrong-language"),
        -len(story.missing),
        too_hard.known_percent if too_hard else 100,
        -len(story.rejected),
        sum(word.status == "verified" for word in story.words),
    )
