"""Words that the learner says they know."""

from collections.abc import Iterable

from storygen.core.reporter import SILENT, Reporter
from storygen.language.tags import Language, primary_code
from storygen.storage.practice_log import DECLARATIONS, Declaration
from storygen.storage.record import timestamp
from storygen.study.practice import word_key


def known_words(language: Language, reporter: Reporter = SILENT) -> dict[str, str]:
    """By `word_key`, in the order in which they were added."""
    lines = (line for line in DECLARATIONS.read(reporter) if primary_code(line.lang) == language.code)
    latest = {word_key(line.word, language): line for line in lines}
    return {key: line.word for key, line in latest.items() if line.known}


def declare(words: Iterable[str], language: Language, *, known: bool) -> list[str]:
    """Gives the words for which this is a change."""
    before, now = known_words(language), timestamp()
    changed = list({key: word for word in words if ((key := word_key(word, language)) in before) != known}.values())
    if changed:
        DECLARATIONS.append(Declaration(at=now, lang=language.tag, word=word, known=known) for word in changed)
    return changed
