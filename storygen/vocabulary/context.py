"""What every step knows of the list being read, and where it reports what it skips and guesses."""

from dataclasses import dataclass, field
from functools import cached_property

from storygen.language.tags import Language
from storygen.vocabulary.clues.cleaning import tidy
from storygen.vocabulary.clues.conventions import Conventions, conventions_of
from storygen.vocabulary.limits import MAX_ENTRY_CHARACTERS
from storygen.vocabulary.wordlist import ReadOptions, Skipped


@dataclass
class ListContext:
    name: str
    language: Language
    options: ReadOptions
    skipped: list[Skipped] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)

    @cached_property
    def conventions(self) -> Conventions:
        return conventions_of(self.language)

    def skip(self, line: int, text: str, reason: str) -> None:
        self.skipped.append(Skipped(self.name, line, tidy(text[:MAX_ENTRY_CHARACTERS]), reason))

    def note(self, message: str, *, topic: str = "") -> None:
        """Only the first note on a topic is kept, so that one example stands for all."""
        self.notes.setdefault(f"{self.name}: {topic or message}", f"{self.name}: {message}")
