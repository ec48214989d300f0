"""Everything that shapes a story, apart from its words and its model."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, cast, get_args

from storygen.checking.readability import KnownWords
from storygen.core.chat import MethodName
from storygen.core.errors import InputError
from storygen.language.levels import Level, read_level
from storygen.language.tags import Language, resolve_language
from storygen.storage.config import Config
from storygen.writing.context import ContextFunction, switch_on
from storygen.writing.templates import Prompt, load_prompt

DEFAULT_REPAIRS = 2
MAX_REPAIRS = 10
MIN_LENGTH, MAX_LENGTH = 10, 2000
MAX_TEXT_LENGTH = 2000
MAX_QUESTIONS = 20
MAX_SERIES_LENGTH = 100


@dataclass(frozen=True, kw_only=True)
class Settings:
    language: Language
    prompt: Prompt
    native: Language | None
    level: Level | None
    topic: str | None
    length: int | None
    repairs: int
    force: bool
    seed: int | None
    known: tuple[str, ...] | None
    min_known: float | None
    functions: tuple[ContextFunction, ...]
    method: MethodName | None = None
    """None leaves it to the model."""
    questions: int | None = None
    grammar: str | None = None
    audience: str | None = None
    series: str | None = None
    today: date | None = None
    """The local day of which this is the episode."""
    variant: int = 0
    """From 0: which of several stories on the same words. It is not recorded, and neither is what follows."""
    asks_hard_words: bool = False
    """No dictionary can gloss them."""
    learned: tuple[str, ...] = ()
    """Words that count as known beside `known`, from the learner's own record."""

    @cached_property
    def known_words(self) -> KnownWords | None:
        words = (*(self.known or ()), *self.learned)
        return KnownWords(words, self.language) if words else None

    @property
    def variant_line(self) -> str:
        """Each later story on the same words gets a plot of its own and, without a topic, a place."""
        plots, places = (self.prompt.fill(f"variants.{key}").split("; ") for key in ("plots", "places"))
        place = "" if self.topic else f", {places[self.variant % len(places)]}"
        return f"{plots[self.variant % len(plots)]}{place}" if self.variant else ""

    def method_for(self, best: MethodName) -> MethodName:
        """`best` is the model's own choice. Functions are offered only beside the story's."""
        return self.method or ("call" if self.functions and best == "prose" else best)

    def recorded(self) -> dict[str, Any]:
        """For the record's `settings`: those that differ from the default."""
        values = {
            "level": self.level and self.level.name,
            "topic": self.topic,
            "length": self.length,
            "native": self.native and self.native.tag,
            "prompt": None if self.prompt.name == "story" else printable(self.prompt.name),
            "repairs": None if self.repairs == DEFAULT_REPAIRS else self.repairs,
            "force": None if self.force else False,
            "seed": self.seed,
            "min_known": self.min_known,
            "functions": [function.declaration.name for function in self.functions] or None,
            "method": self.method,
            "questions": self.questions,
            "grammar": self.grammar,
            "audience": self.audience,
            "series": self.series,
            "today": self.today and self.today.isoformat(),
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
    learned: Sequence[str] = (),
    min_known: float | None = None,
    functions: Sequence[str] = (),
    method: str = "auto",
    questions: int | None = None,
    grammar: str | None = None,
    audience: str | None = None,
    series: str | None = None,
) -> Settings:
    """Checks each value. The native language and the level fall back on the configuration."""
    native = native or config.native
    level = level or config.level
    _check_range("--length", length, MIN_LENGTH, MAX_LENGTH)
    _check_range("--repairs", repairs, 0, MAX_REPAIRS)
    _check_range("--seed", seed, 0, 2**31 - 1)
    _check_range("--min-known", min_known, 0, 100)
    _check_range("--questions", questions, 0, MAX_QUESTIONS)
    if method not in ("auto", *get_args(MethodName)):
        raise InputError(f"Unknown method {method!r}. Choose from auto, {', '.join(get_args(MethodName))}.")
    if functions and method in ("prose", "stepwise"):
        raise InputError(f"--method {method} calls no function. Drop --function, or use --method call.")
    if series is not None and not series.strip():
        raise InputError("A series needs a name. Give one, such as --series mystery.")
    if min_known is not None and known is None and level is None and not learned:
        raise InputError("--min-known needs to know the reader. Add --known LIST or --level.")
    template = load_prompt(prompt)
    return Settings(
        language=language,
        prompt=template,
        native=resolve_language(native) if native else None,
        level=None if level is None else read_level(level),
        topic=_text("--topic", topic),
        length=length,
        repairs=repairs,
        force=force,
        seed=seed,
        known=None if known is None else tuple(known),
        learned=tuple(learned),
        min_known=min_known,
        functions=switch_on(functions, config, template),
        method=None if method == "auto" else cast(MethodName, method),
        questions=questions or None,
        grammar=_text("--grammar", grammar),
        audience=_text("--audience", audience),
        series=_text("--series", series and series.strip(), MAX_SERIES_LENGTH),
    )


def _text(flag: str, text: str | None, longest: int = MAX_TEXT_LENGTH) -> str | None:
    if text and len(text) > longest:
        raise InputError(f"{flag} is over {longest} characters. Shorten it.")
    return printable(text) if text else None


def printable(text: str) -> str:
    """A command-line argument or a file name may hold bytes that are no text, and a record may not."""
    return text.encode(errors="replace").decode()


def _check_range(flag: str, value: float | None, lowest: int, highest: int) -> None:
    if value is not None and not lowest <= value <= highest:
        raise InputError(f"{flag} cannot be {value}. Give a number from {lowest} to {highest}.")
