"""Everything that shapes a story, apart from its words and its model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from storygen.core.errors import InputError
from storygen.language.tags import Language, resolve_language
from storygen.storage.config import Config
from storygen.writing.context import ContextFunction, switch_on
from storygen.writing.templates import Prompt, load_prompt

if TYPE_CHECKING:
    from storygen.checking.readability import KnownWords

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
DEFAULT_REPAIRS = 2
MAX_REPAIRS = 10
MIN_LENGTH, MAX_LENGTH = 10, 2000
MAX_TOPIC_LENGTH = 2000


@dataclass(frozen=True, kw_only=True)
class Settings:
    language: Language
    prompt: Prompt
    native: Language | None
    level: str | None
    topic: str | None
    length: int | None
    repairs: int
    force: bool
    seed: int | None
    known: tuple[str, ...] | None
    min_known: float | None
    functions: tuple[ContextFunction, ...]

    @cached_property
    def known_words(self) -> "KnownWords | None":
        if self.known is None:
            return None
        from storygen.checking.readability import KnownWords

        return KnownWords(self.known, self.language)

    def recorded(self) -> dict[str, Any]:
        """For the record's `settings`: those that differ from the default."""
        values = {
            "level": self.level,
            "topic": self.topic,
            "length": self.length,
            "native": self.native and self.native.tag,
            "prompt": None if self.prompt.name == "story" else printable(self.prompt.name),
            "repairs": None if self.repairs == DEFAULT_REPAIRS else self.repairs,
            "force": None if self.force else False,
            "seed": self.seed,
            "min_known": self.min_known,
            "functions": [function.declaration.name for function in self.functions] or None,
        }
        return {key: value for key, value in values.items() if value is not None}


def resolve_settings(
    language: Language,
    config: Config,
    *,
    native: str | None = None,
    level: str | None = None,
    topic: str | None = None,
    length: int | None = None,
    prompt: str | None = None,
    repairs: int = DEFAULT_REPAIRS,
    force: bool = True,
    seed: int | None = None,
    known: Sequence[str] | None = None,
    min_known: float | None = None,
    functions: Sequence[str] = (),
) -> Settings:
    """Checks each value. The native language and the level fall back on the configuration."""
    native = native or config.native
    level = checked_level(level or config.level)
    _check_range("--length", length, MIN_LENGTH, MAX_LENGTH)
    _check_range("--repairs", repairs, 0, MAX_REPAIRS)
    _check_range("--seed", seed, 0, 2**31 - 1)
    _check_range("--min-known", min_known, 0, 100)
    if topic and len(topic) > MAX_TOPIC_LENGTH:
        raise InputError(f"The topic is over {MAX_TOPIC_LENGTH} characters. Shorten it, or use --prompt FILE.")
    if min_known is not None and known is None and level is None:
        raise InputError("--min-known needs to know the reader. Add --known LIST or --level.")
    template = load_prompt(prompt)
    return Settings(
        language=language,
        prompt=template,
        native=resolve_language(native) if native else None,
        level=level,
        topic=printable(topic) if topic else None,
        length=length,
        repairs=repairs,
        force=force,
        seed=seed,
        known=None if known is None else tuple(known),
        min_known=min_known,
        functions=switch_on(functions, config, template),
    )


def checked_level(level: str | None) -> str | None:
    if level is not None and level.upper() not in LEVELS:
        raise InputError(f"Unknown level {level!r}. Choose from {', '.join(LEVELS)}.")
    return level and level.upper()


def printable(text: str) -> str:
    """A command-line argument or a file name may hold bytes that are no text, and a record may not."""
    return text.encode(errors="replace").decode()


def _check_range(flag: str, value: float | None, lowest: int, highest: int) -> None:
    if value is not None and not lowest <= value <= highest:
        raise InputError(f"{flag} cannot be {value}. Give a number from {lowest} to {highest}.")
