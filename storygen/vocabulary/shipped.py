"""The starter lists that come with storygen."""

from pathlib import Path

from storygen.core.resources import shipped
from storygen.vocabulary.wordlist import ReadOptions

# Their layout is known, so no dictionary is loaded to find it out.
SHIPPED_OPTIONS = ReadOptions(column=1, separator="none")


def shipped_lists(code: str | None = None) -> dict[str, Path]:
    """By full name, such as `es/starter`; only one language's where its code is given."""
    paths = sorted(shipped("wordlists").glob(f"{code or '*'}/*.txt"))
    return {f"{path.parent.name}/{path.stem}": path for path in paths}
