"""Which words need practice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from storygen.core.errors import InputError
from storygen.core.reporter import SILENT, Reporter
from storygen.core.story import Entry, Story
from storygen.language.tags import Language, primary_code
from storygen.storage.practice_log import ANSWERS


def missed_words(language: Language, reporter: Reporter = SILENT) -> set[str]:
    """The words whose latest answer was not right, spelled as `pick` compares them."""
    answers = (answer for answer in ANSWERS.read(reporter) if primary_code(answer.lang) == language.code)
    latest = {word_key(answer.word, language): answer.outcome for answer in answers}
    return {word for word, outcome in latest.items() if outcome != "right"}


def pick(
    entries: Sequence[Entry], count: int, language: Language, stories: Iterable[Story], reporter: Reporter = SILENT
) -> list[Entry]:
    """Words missed in the quiz first, then those that the fewest stories hold. The list's order settles ties."""
    if count < 1:
        raise InputError(f"Cannot pick {count} words. Pick 1 or more.")
    missed = missed_words(language, reporter)
    practised = Counter(
        word_key(word.word, language)
        for story in stories
        if primary_code(story.lang) == language.code
        for word in story.words
        if word.status != "missing"
    )

    def need(entry: Entry) -> tuple[bool, int]:
        key = word_key(entry.word, language)
        return key not in missed, practised[key]

    return sorted(entries, key=need)[:count]


def word_key(word: str, language: Language) -> str:
    """Lists differ in their capitals, but in German these tell words apart: `Essen`, `essen`."""
    return word if language.code == "de" else word.casefold()
