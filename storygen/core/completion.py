"""Continuing a text token by token, which stepwise writing needs and only an embedded model offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True, kw_only=True)
class Prompt:
    text: str
    """What the model continues."""
    dialogue: tuple[str, ...] = ()
    """If given: a system message, then the user's and the model's by turns. `text` is how the next answer begins."""
    max_tokens: int
    temperature: float
    seed: int
    grammar: str = ""
    """GBNF that the continuation must follow."""
    alternatives: int = 1


@dataclass(frozen=True)
class Token:
    text: str
    logprob: float
    alternatives: Mapping[str, float] = field(compare=False)
    """The likeliest tokens at this place, with their log-probabilities."""


@dataclass(frozen=True)
class Completion:
    tokens: tuple[Token, ...]
    input_tokens: int
    output_tokens: int


class Completer(Protocol):
    def complete(self, prompt: Prompt) -> Completion:
        """Raises ModelError."""
