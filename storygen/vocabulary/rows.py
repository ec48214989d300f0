"""What one step hands to the next: a source gives tables of rows, and a table gives cards."""

from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def text(self) -> str:
        return " ".join(self.cells)


class Table(NamedTuple):
    """Rows, with as much as their format tells about them. The rest is guessed."""

    rows: list[Row]
    names: list[str] | None = None
    """The columns' names, or an empty list, where every row is data. None where titles or a header may be there."""
    word_first: bool = False
    """Each row is known to be a word, then its glosses."""
    sheet: str = ""


class Card(NamedTuple):
    """An entry as it was typed, not yet parsed."""

    line: int
    text: str
    glosses: tuple[str, ...] = ()
    reading: str = ""
