"""Regular expressions that are compiled on first use. Compiling them all would take a quarter of a run."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, text: str, flags: int) -> None:
        self._source = text, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(re.compile(*self._source), name))
        return value


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Lazy(text, flags))
