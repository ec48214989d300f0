"""The story as plain text, in which storygen finds the words itself."""

from dataclasses import replace
from difflib import get_close_matches

from storygen.core.chat import Request
from storygen.core.story import PARAGRAPH_BREAK, AttemptKind, Draft, Span, Story
from storygen.language.text.sentences import sentence_ranges
from storygen.language.text.tokens import count_words, is_unspaced
from storygen.replies.prose import read_prose_reply
from storygen.replies.reading import Reading
from storygen.writing.judging import merit
from storygen.writing.manuscript import Manuscript
from storygen.writing.passes import proofread, weave
from storygen.writing.requests import prose_request

# As shares of the length that was asked for.
_SHORTEST, _LONGEST = 0.7, 1.5
_WORDS_FOR_ONE_MORE = 12
_SHORTEST_SEQUEL = 25
_SAME_SENTENCE = 0.7


def draft(manuscript: Manuscript) -> None:
    manuscript.tell("writing")
    reading = _ask(manuscript, prose_request(manuscript.part, manuscript.settings), "story")
    manuscript.offer(_trimmed(reading, manuscript))


def fill_in(manuscript: Manuscript) -> None:
    """Starts again, since a story that is made to go on often loses its sense. Only the last try adds to it."""
    settings, part = manuscript.settings, manuscript.part
    for number in range(1, settings.repairs + 1):
        story = manuscript.judged(manuscript.best)
        is_sound = story.text and not story.has_finding("not-a-story", "wrong-language", "hard-words")
        if story.has_finding("refused") or (is_sound and not story.missing and not _is_short(story, manuscript)):
            return
        manuscript.tell(f"repairing the story ({number} of {settings.repairs})")
        if is_sound and (number == settings.repairs or not story.missing):
            reading = proofread.mended(_with_new_ending(story, manuscript, number), manuscript)
        else:
            hard = story.readability.hard_words if story.readability and story.has_finding("hard-words") else ()
            request = prose_request(part, settings, retry=number, avoid=hard, stress=story.missing if is_sound else ())
            reading = weave.woven(proofread.mended(_ask(manuscript, request, "repair"), manuscript), manuscript)
        reading = _trimmed(reading, manuscript)
        if _rank(reading, manuscript) > _rank(manuscript.best, manuscript):
            manuscript.keep(reading)


def _with_new_ending(story: Story, manuscript: Manuscript, retry: int) -> Reading:
    settings, part, text = manuscript.settings, manuscript.part, story.text or ""
    sentences = sentence_ranges(text, settings.language)
    used_before = {span.word for span in story.spans if span.parts[0][0] < sentences[-1][0]}
    keeps_ending = len(sentences) < 3 or any(span.word not in used_before for span in story.spans)
    kept = text if keeps_ending else text[: sentences[-2][1]]
    missing = [entry for entry in part.entries if entry.word in story.missing]
    left = part.length - count_words(kept, settings.language.code)
    length = max(left, _WORDS_FOR_ONE_MORE * len(missing), min(_SHORTEST_SEQUEL, part.length // 2))
    rest = replace(part, entries=missing, length=length, so_far=kept, previous="", summary="")
    joint = "" if is_unspaced(settings.language.code) else " "
    sequel = _ask(manuscript, prose_request(rest, settings, retry=retry), "repair", after=kept + joint)
    new = _without_repeats(sequel.draft.text, kept, manuscript) if sequel.draft else ""
    return replace(manuscript.best, draft=Draft(kept + joint + new if new else text))


def _ask(manuscript: Manuscript, request: Request, kind: AttemptKind, after: str = "") -> Reading:
    so_far = manuscript.part.so_far
    reading = read_prose_reply(manuscript.ask(request, kind, shown_after=(so_far and so_far + PARAGRAPH_BREAK) + after))
    if reading.draft and so_far and (text := _without_repeats(reading.draft.text, so_far, manuscript)):
        return replace(reading, draft=Draft(text))
    return reading


def _without_repeats(text: str, earlier: str, manuscript: Manuscript) -> str:
    """Asked to go on, a model often tells part of the story again."""
    language = manuscript.settings.language
    told = [earlier[start:end] for start, end in sentence_ranges(earlier, language)]
    listed = [span.parts[0][0] for span in _new_uses(text, earlier, manuscript)]
    pieces, position = [], 0
    for start, end in sentence_ranges(text, language):
        is_needed = any(start <= place < end for place in listed)
        if is_needed or not get_close_matches(text[start:end], told, 1, _SAME_SENTENCE):
            pieces.append(text[position:end])
        position = end
    return "".join(pieces).strip()


def _new_uses(text: str, earlier: str, manuscript: Manuscript) -> list[Span]:
    now, before = (manuscript.judged(Reading(Draft(each), ())) for each in (text, earlier))
    return [span for span in now.spans if span.word in before.missing]


def _trimmed(reading: Reading, manuscript: Manuscript) -> Reading:
    """A model that runs on past the length loses its last sentences, but none that holds a listed word."""
    language, story = manuscript.settings.language, manuscript.judged(reading)
    text, longest = story.text or "", _LONGEST * manuscript.part.length
    if count_words(text, language.code) <= longest:
        return reading
    needed = max(
        (min(span.parts[-1][1] for span in story.spans if span.word == each.word) for each in story.spans), default=0
    )
    ends = [end for _, end in sentence_ranges(text, language) if end >= needed]
    fitting = [end for end in ends if count_words(text[:end], language.code) <= longest]
    return replace(reading, draft=Draft(text[: (fitting or ends[:1])[-1]]))


def _is_short(story: Story, manuscript: Manuscript) -> bool:
    return count_words(story.text or "", manuscript.settings.language.code) < _SHORTEST * manuscript.part.length


def _rank(reading: Reading, manuscript: Manuscript) -> tuple[float, ...]:
    story = manuscript.judged(reading)
    written = count_words(story.text or "", manuscript.settings.language.code)
    return (*merit(story), min(written, _SHORTEST * manuscript.part.length))
