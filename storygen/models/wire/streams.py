"""Each wire format's events, put together again as the response that would have come in one piece."""

import json
from abc import ABC, abstractmethod
from contextlib import suppress

from storygen.core.chat import Json
from storygen.models.wire.fields import as_object, as_objects, as_text


class Stream(ABC):
    def __init__(self) -> None:
        self.is_closed = False
        """Its closing event has come. Without one, the stream broke off."""
        self.error: object = None

    def receive(self, data: str) -> None:
        if data.strip() == "[DONE]":
            self.is_closed = self.is_closed or isinstance(self, ChatCompletions)
            return
        with suppress(ValueError, RecursionError):
            event = as_object(json.loads(data))
            is_error = event.get("type") == "error"
            error = event.get("error") or as_object(event.get("x_groq")).get("error") or (is_error and event)
            self.error = self.error or error
            self._add(event)

    @staticmethod
    def asked(body: Json, *, with_extras: bool) -> Json:
        return {**body, "stream": True}

    @abstractmethod
    def response(self) -> Json:
        """As far as it has come."""

    @abstractmethod
    def _add(self, event: Json) -> None: ...


class ChatCompletions(Stream):
    def __init__(self) -> None:
        super().__init__()
        self._message: Json = {}
        self._calls: dict[str, Json] = {}
        self._response: Json = {}
        self._finish: object = None

    @staticmethod
    def asked(body: Json, *, with_extras: bool) -> Json:
        return {**body, "stream": True, **({"stream_options": {"include_usage": True}} if with_extras else {})}

    def response(self) -> Json:
        message = {**self._message, **({"tool_calls": list(self._calls.values())} if self._calls else {})}
        return {**self._response, "choices": [{"message": message, "finish_reason": self._finish}]}

    def _add(self, event: Json) -> None:
        self._response |= {key: value for key, value in (event | as_object(event.get("x_groq"))).items() if value}
        for choice in as_objects(event.get("choices"))[:1]:
            self._finish = choice.get("finish_reason") or self._finish
            self.error = self.error or choice.get("error")
            delta = dict(as_object(choice.get("delta")))
            for call in as_objects(delta.pop("tool_calls", None)):
                # Gemini gives no index: a new id starts a new call.
                key = call.pop("index", None)
                known = (name for name, each in self._calls.items() if each.get("id") == call.get("id"))
                if key is None:
                    key = next(known, call["id"]) if call.get("id") else next(reversed(self._calls), 0)
                _grow(self._calls.setdefault(str(key), {}), call)
            _grow(self._message, delta)


class Responses(Stream):
    def __init__(self) -> None:
        super().__init__()
        self._items: dict[str, Json] = {}
        self._whole: Json = {}

    def response(self) -> Json:
        return {**self._whole, "output": self._whole.get("output") or list(self._items.values())}

    def _add(self, event: Json) -> None:
        kind, index = as_text(event.get("type")).removeprefix("response."), str(event.get("output_index"))
        if kind in ("completed", "incomplete", "failed"):
            self._whole, self.is_closed = as_object(event.get("response")), True
            self.error = self.error or self._whole.get("error") or (kind == "failed" and "The response failed")
        elif kind.startswith("output_item."):
            self._items[index] = as_object(event.get("item"))
        elif kind == "function_call_arguments.delta":
            _grow(self._items.setdefault(index, {"type": "function_call"}), {"arguments": event.get("delta")})
        elif kind == "output_text.delta":
            item = self._items.setdefault(index, {"type": "message"})
            item["content"] = as_objects(item.get("content")) or [{"type": "output_text"}]
            _grow(item["content"][-1], {"text": event.get("delta")})


class Messages(Stream):
    def __init__(self) -> None:
        super().__init__()
        self._message: Json = {}
        self._usage: Json = {}
        self._blocks: dict[str, Json] = {}

    @staticmethod
    def asked(body: Json, *, with_extras: bool) -> Json:
        """Without this flag a call's input is held back until it is whole."""
        tools = [{**tool, "eager_input_streaming": True} for tool in body.get("tools", ()) if with_extras]
        return {**body, "stream": True, **({"tools": tools} if tools else {})}

    def response(self) -> Json:
        # The input stays text, since it may be cut short or invalid.
        blocks = [
            {**each, "input": each.get("partial_json") or each.get("input")} if each.get("type") == "tool_use" else each
            for each in self._blocks.values()
        ]
        return {**self._message, "content": blocks, "usage": self._usage}

    def _add(self, event: Json) -> None:
        kind, index, delta = event.get("type"), str(event.get("index")), as_object(event.get("delta"))
        if kind in ("message_start", "message_delta"):
            self._message |= as_object(event.get("message")) | delta
            usage = as_object(event.get("usage") or self._message.get("usage"))
            self._usage |= {key: count for key, count in usage.items() if count is not None}
        elif kind == "content_block_start":
            self._blocks[index] = as_object(event.get("content_block"))
        elif kind == "content_block_delta":
            _grow(self._blocks.setdefault(index, {}), delta)
        self.is_closed |= kind == "message_stop"


def _grow(whole: Json, piece: Json) -> None:
    """Texts are joined, and of what names a thing the first is kept."""
    for key, value in piece.items():
        earlier = whole.get(key)
        if isinstance(earlier, dict) and isinstance(value, dict):
            _grow(earlier, value)
        elif isinstance(earlier, str) and isinstance(value, str) and key not in ("role", "id", "type", "name"):
            whole[key] = earlier + value
        elif not earlier and (value is not None or key not in whole):
            whole[key] = value
