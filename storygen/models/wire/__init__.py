"""Wire formats: one file each, turning a Request into a body and a response into a Reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from storygen.core.chat import Json, Reply, Request
from storygen.models.wire import chat_completions, messages, responses, streams


@dataclass(frozen=True)
class Wire:
    path: str
    body: Callable[[str, Request], Json]
    recognises: Callable[[Json], bool]
    parse: Callable[[Json], Reply]
    stream: Callable[[], streams.Stream]
    limit_field: str = "max_tokens"
    key_header: str = "authorization"
    key_prefix: str = "Bearer "
    headers: Mapping[str, str] = field(default_factory=dict)


WIRES = {
    "chat-completions": Wire(
        chat_completions.PATH,
        chat_completions.body,
        chat_completions.recognises,
        chat_completions.parse,
        streams.ChatCompletions,
    ),
    "responses": Wire(
        responses.PATH, responses.body, responses.recognises, responses.parse, streams.Responses, "max_output_tokens"
    ),
    "messages": Wire(
        messages.PATH,
        messages.body,
        messages.recognises,
        messages.parse,
        streams.Messages,
        key_header="x-api-key",
        key_prefix="",
        headers=messages.HEADERS,
    ),
}
