"""Has the model correct each sentence that the check finds fault with, with the list out of sight.

It is shown no others: it seldom finds what the check cannot, and it spoils some that were sound.
"""

from dataclasses import replace
from difflib import SequenceMatcher

from storygen.checking import check_draft
from storygen.core.story import Draft, Entry, Story, Tag
from storygen.language.rules import rules_for
from storygen.language.tags import Language
from storygen.language.text.sentences import sentence_ranges
from storygen.replies.prose import read_prose_reply
from storygen.replies.reading import Reading
from storygen.writing.judging import merit
from storygen.writing.manuscript import Manuscript
from storygen.writing.requests import proofreading_request

_MOST_SENTENCES = 4
# A correction keeps this much of its sentence. Anything further from it says something else.
_LEAST_LIKENESS = 0.75


def mend(manuscript: Manuscript) -> None:
    manuscript.offer(mended(manuscript.best, manuscript))


def mended(reading: Reading, manuscript: Manuscript) -> Reading:
    settings, story = manuscript.settings, manuscript.judged(reading)
    if not (story.text and settings.repairs) or story.is_no_story:
        return reading
    if not rules_for(settings.language.code).spelling_is_checked:  # There, every form is in doubt.
        return reading
    text = story.text
    faulty = [
        (start, end, hint)
        for start, end in sentence_ranges(text, settings.language)
        if (hint := _fault(story, start, end, settings.language)) is not None
    ]
    for start, end, hint in reversed(faulty[:_MOST_SENTENCES]):
        manuscript.tell("proofreading")
        sentence = text[start:end]
        if (sentence, hint) in manuscript.proofread:
            continue
        manuscript.proofread.append((sentence, hint))
        answer = read_prose_reply(manuscript.ask(proofreading_request(sentence, hint, settings), "proofread")).draft
        if answer and SequenceMatcher(None, sentence, answer.text[: 2 * len(sentence)]).ratio() >= _LEAST_LIKENESS:
            corrected = replace(reading, draft=Draft(text[:start] + answer.text + text[end:]))
            if merit(manuscript.judged(corrected)) > merit(manuscript.judged(reading)):
                reading, text = corrected, text[:start] + answer.text + text[end:]
                manuscript.reporter.text(f"{manuscript.part.so_far}\n\n{text}".strip())
    return reading


def _fault(story: Story, start: int, end: int, language: Language) -> str | None:
    """None for a sound sentence. Otherwise the listed word that it nearly holds, or nothing."""
    sentence = (story.text or "")[start:end]
    for word in story.words:
        if word.status == "missing" and _nearly_holds(sentence, word.as_entry(), language):
            return word.word
    is_misspelled = any(start <= each.start < end for each in story.misspelled)
    has_doubt = any(span.verdict == "probable" and start <= span.parts[0][0] < end for span in story.spans)
    return "" if is_misspelled or has_doubt else None


def _nearly_holds(sentence: str, entry: Entry, language: Language) -> bool:
    """`acordó de` for `acordarse de`: a tag would have earned it the benefit of the doubt."""
    return bool(check_draft(Draft(sentence, (Tag(entry.word, 0, len(sentence)),)), [entry], language).spans)
