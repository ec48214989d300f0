"""What the formats share. A response's fields may be absent, null or of the wrong type."""

import json
from typing import Any

from storygen.core.chat import Json, Turn


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_objects(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def as_count(value: Any) -> int | None:
    return value if type(value) is int and 0 <= value < 10**12 else None


def as_arguments(value: Any) -> str:
    """Arguments come as JSON text or as an object."""
    return value if isinstance(value, str) else json.dumps(value or {}, ensure_ascii=False)


def joined_text(blocks: Any, kind: str, key: str = "text") -> str:
    return "".join(as_text(block.get(key)) for block in as_objects(blocks) if block.get("type") == kind)


def plain_replay(turn: Turn) -> list[Json]:
    # Some providers refuse an empty message, and some chat templates two user messages in a row.
    return [{"role": "assistant", "content": turn.reply.text.strip() or "…"}, {"role": "user", "content": turn.message}]
