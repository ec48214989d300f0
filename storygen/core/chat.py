"""A conversation with a model, in no provider's format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

STORY_FUNCTION = "passXMLStory"
STORY_PARAMETER = "xmlString"
MAX_REPLY_BYTES = 1_000_000

Json = dict[str, Any]


@dataclass(frozen=True)
class Function:
    name: str
    description: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True)
class Call:
    """`arguments` is JSON text as the model wrote it, so it may be invalid."""

    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: tuple[Call, ...] = ()
    stop: Literal["done", "truncated", "refused", "discarded"] = "done"
    input_tokens: int | None = None
    output_tokens: int | None = None
    raw: Json = field(default_factory=dict)
    """The provider's whole response: a replay must carry its unknown fields back."""


@dataclass(frozen=True)
class Answer:
    """What goes back to the model for one of its calls. The call is replayed, so its arguments must be clean JSON."""

    call: Call
    result: str


@dataclass(frozen=True)
class Turn:
    """An earlier reply and our response: answers to its calls or, where none can be replayed, a plain message."""

    reply: Reply
    answers: tuple[Answer, ...] = ()
    message: str = ""


@dataclass(frozen=True)
class Request:
    system: str
    user: str
    functions: tuple[Function, ...] = ()
    turns: tuple[Turn, ...] = ()
    force: bool = True
    max_tokens: int = 2048
    """Room for the answer itself. A wire format that must send a limit adds room for thinking."""
    seed: int | None = None
    without_functions: str = ""
    """Added to `user` when the model turns out to have no tools."""


class Model(Protocol):
    @property
    def name(self) -> str:
        """As the record shows it, such as `openai:gpt-6-luna` or `local:tiny`."""

    def send(self, request: Request) -> Reply:
        """Safe to call from several threads. Raises ModelError."""

    def close(self) -> None: ...
