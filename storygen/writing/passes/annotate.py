"""What goes beside a finished story, each asked for on its own. Most requests start with the story, read once."""

import re
from dataclasses import replace

from storygen.checking import check_draft
from storygen.checking.readability import hard_words
from storygen.core.story import PARAGRAPH_BREAK, Draft, Question
from storygen.language.matching.forms import read_passage
from storygen.language.tags import Language
from storygen.language.text.sentences import sentence_ranges
from storygen.language.text.tokens import count_words, words_of
from storygen.replies.prose import plain_answer
from storygen.replies.study_notes import MAX_LABEL_LENGTH, MAX_SUMMARY_LENGTH
from storygen.writing.manuscript import Manuscript
from storygen.writing.requests import TOKENS_PER_WORD, note_request, question_request

_MOST_HARD_WORDS = 6
_SHORTEST_EVIDENCE = 6
_THEN = " Then: "
_MEANING = re.compile(r"^\W*(.+?)\W*\s*[=:]\s*(.+)$", re.MULTILINE)
_QUESTION_AND_ANSWER = re.compile(
    r"(?:^|\n)(?:[^:：\n]{1,20}[:：]\s*)?([^\n]+?[?？؟;])\s*\n+(?:[^:：\n]{1,20}[:：]\s*)?([^\n]+)"
)


def title_and_translation(manuscript: Manuscript) -> None:
    if manuscript.settings.native is None:
        return
    manuscript.tell("translating", of_whole=True)
    for number, reading in manuscript.kept.items():
        paragraphs = reading.draft.text.split(PARAGRAPH_BREAK) if reading.draft else []
        if paragraphs:
            text = "\n".join(paragraphs)
            room = TOKENS_PER_WORD * count_words(text, manuscript.settings.language.code)
            lines = tuple(_ask(manuscript, "translation", room, story=text).splitlines())
            manuscript.kept[number] = replace(reading, notes=replace(reading.notes, translation=lines))
    title = _ask(manuscript, "title", 24).partition("\n")[0].rpartition(": ")[2]
    _note(manuscript, title=title.strip("\"'«»“”„. ")[:MAX_LABEL_LENGTH] or None)


def meanings(manuscript: Manuscript) -> None:
    settings = manuscript.settings
    if settings.native is None:
        return
    story = manuscript.whole()
    words = [word.word for word in story.words if not word.glosses and word.status != "missing"]
    words += hard_words(story, settings.language)[:_MOST_HARD_WORDS] if settings.asks_hard_words else []
    if words:
        manuscript.tell("looking up meanings", of_whole=True)
        answer = _ask(manuscript, "meanings", 16 * len(words), words="\n".join(words))
        _note(manuscript, meanings={word: meaning[:MAX_LABEL_LENGTH] for word, meaning in _MEANING.findall(answer)})


def questions(manuscript: Manuscript) -> None:
    """storygen picks each sentence, so that the evidence is never made up."""
    settings, text, found = manuscript.settings, manuscript.text, list[Question]()
    code, wanted = settings.language.code, settings.questions or 0
    sentences = [text[start:end] for start, end in sentence_ranges(text, settings.language)]
    telling = [sentence for sentence in sentences if count_words(sentence, code) >= _SHORTEST_EVIDENCE]
    spread = [telling[index * len(telling) // wanted] for index in range(wanted)] if telling else []
    for sentence in list(dict.fromkeys([*spread, *telling]))[: 2 * wanted]:
        if len(found) == wanted:
            break
        manuscript.tell(f"writing question {len(found) + 1} of {wanted}", of_whole=True)
        earlier = sentences[: sentences.index(sentence)]
        before = " ".join(dict.fromkeys([*earlier[:1], *earlier[-1:]]))  # The opening names the people.
        request = question_request(before, sentence, settings)
        pair = _QUESTION_AND_ANSWER.search(plain_answer(manuscript.ask(request, "notes")))
        if (
            pair
            and _is_sound(pair[1], pair[2], sentence, settings.language)
            and not _names_a_stranger(f"{pair[1]} {pair[2]}", text, settings.language)
            and all(pair[1] != q.question for q in found)
        ):
            found.append(Question(pair[1].strip(), pair[2].strip(), sentence))
            _note(manuscript, questions=tuple(sorted(found, key=lambda each: text.find(each.evidence))))


def summary(manuscript: Manuscript) -> None:
    """Asked to merge summaries, a small model invents. So the first episode's is kept, and those of the last two."""
    if manuscript.settings.series:
        manuscript.tell("summing up", of_whole=True)
        latest = " ".join(_ask(manuscript, "summary", 60).split())[: MAX_SUMMARY_LENGTH // 3 - len(_THEN)]
        first, *later = manuscript.part.summary.split(_THEN)
        summaries = filter(None, [first[: MAX_SUMMARY_LENGTH // 3], *later[-1:], latest])
        _note(manuscript, summary=_THEN.join(summaries) or None)


def _is_sound(question: str, answer: str, sentence: str, language: Language) -> bool:
    """Its words exist, and most of what the answer adds to the question stands in the sentence."""
    if answer.rstrip().endswith(("?", "？")) or check_draft(Draft(f"{question} {answer}"), [], language).misspelled:
        return False
    new = set(words_of(answer, language.code)) - set(words_of(question, language.code))
    return bool(new) and 2 * len(new.intersection(words_of(sentence, language.code))) >= len(new)


def _names_a_stranger(question: str, story: str, language: Language) -> bool:
    words = read_passage(question, language).vocables()
    return any(word.is_name and question[word.start : word.end] not in story for word in words)


def _ask(manuscript: Manuscript, task: str, room: int, *, story: str = "", **values: str) -> str:
    request = note_request(task, story or manuscript.text, room, manuscript.settings, **values)
    return plain_answer(manuscript.ask(request, "notes"))


def _note(manuscript: Manuscript, **notes: object) -> None:
    manuscript.keep(replace(manuscript.best, notes=replace(manuscript.best.notes, **notes)))  # type: ignore[arg-type]
