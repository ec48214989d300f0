"""Works each missing word into a sentence that is there already, so that the story keeps its plot and its ending."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from storygen.core.story import Draft, Entry
from storygen.language.text.sentences import sentence_ranges
from storygen.replies.prose import plain_answer
from storygen.replies.reading import Reading
from storygen.writing.judging import merit
from storygen.writing.manuscript import Manuscript
from storygen.writing.requests import weaving_request

_MOST_WORDS = 3
_LEAST_LIKENESS = 0.4
_NUMBERED = re.compile(r"^(\d{1,3})\. +(.+)", re.MULTILINE)


def missing_words(manuscript: Manuscript) -> None:
    manuscript.offer(woven(manuscript.best, manuscript))


def woven(reading: Reading, manuscript: Manuscript) -> Reading:
    story = manuscript.judged(reading)
    if story.text and manuscript.settings.repairs and not story.is_no_story and len(story.missing) <= _MOST_WORDS:
        for entry in manuscript.part.entries:
            if entry.word in manuscript.judged(reading).missing:
                reading = _with_word(entry, reading, manuscript) or reading
    return reading


def _with_word(entry: Entry, reading: Reading, manuscript: Manuscript) -> Reading | None:
    before = manuscript.judged(reading)
    text, settings = before.text or "", manuscript.settings
    ranges = dict(enumerate(sentence_ranges(text, settings.language), start=1))
    manuscript.tell(f"working in “{entry.word}”")
    request = weaving_request([text[start:end] for start, end in ranges.values()], entry, settings)
    answer = _NUMBERED.search(plain_answer(manuscript.ask(request, "proofread")))
    if answer is None or int(answer[1]) not in ranges:
        return None
    start, end = ranges[int(answer[1])]
    if SequenceMatcher(None, text[start:end], answer[2]).ratio() < _LEAST_LIKENESS:
        return None
    rewritten = replace(reading, draft=Draft(text[:start] + answer[2] + text[end:]))
    after = manuscript.judged(rewritten)
    is_verified = any(word.word == entry.word and word.status == "verified" for word in after.words)
    is_better = is_verified and len(after.misspelled) <= len(before.misspelled) and merit(after) > merit(before)
    return rewritten if is_better else None
