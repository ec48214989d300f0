"""What a reader makes of a dictionary's files."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from storygen.core.errors import InputError

MAX_UNPACKED_BYTES = 3_000_000_000
MAX_ENTRIES = 20_000_000


class Row(NamedTuple):
    term: str
    reading: str = ""
    meanings: tuple[str, ...] = ()
    lemma: str = ""
    """For an inflected form, which has no meanings of its own."""


@dataclass(frozen=True)
class Source:
    title: str
    rows: Iterator[Row]
    credit: str = ""
    lang: str | None = None
    native: str | None = None


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} is over the limit of {limit // 1_000_000:,} MB unpacked. Use a smaller dictionary.")
