"""JSON: one record a line."""

import re
from collections.abc import Sequence
from pathlib import Path

from storygen.core.story import Story
from storygen.export.options import ExportOptions
from storygen.storage.record import MAX_RECORD_BYTES, from_json, to_json

# JSON allows these raw, but some readers end a line at them and some terminals obey them.
_BETTER_ESCAPED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def render(stories: Sequence[Story], options: ExportOptions) -> bytes:
    lines = "".join(f"{to_json(story)}\n" for story in stories)
    return _BETTER_ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", lines).encode()


def read(path: Path) -> list[Story]:
    """What `render` wrote, and nothing for any other file."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_RECORD_BYTES:
            return []
        return [from_json(line) for line in path.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError):
        return []
