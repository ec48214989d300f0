"""Drawing a story on a terminal."""

import re

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from storygen.cli.views.story import Role, Runs, View

COMFORTABLE_WIDTH = 72
MARGIN = 2

# Verified and probable differ in more than colour, for NO_COLOR and for readers who cannot tell the two.
_STYLES: dict[Role, str] = {
    "plain": "",
    "title": "bold",
    "warning": "yellow",
    "aside": "dim",
    "word": "",
    "verified": "bold cyan",
    "probable": "italic underline yellow",
    "missing": "bold red",
}
_IDEOGRAPHIC = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003ffff"
_NEVER_FIRST = "、。，．！？：；）」』】》〉”’»…ー々ゃゅょっャュョッ,.!?:;)\u3099\u309a"
_NEVER_LAST = "（「『【《〈“‘«¿¡("
# After a space, and around any ideograph, unless punctuation would be left stranded.
_BREAK = re.compile(
    f"(?:(?<= )(?<!« )|(?<=[{_IDEOGRAPHIC}])|(?=[{_IDEOGRAPHIC}]))(?<![{_NEVER_LAST}])(?![ {_NEVER_FIRST}])"
)


def draw(view: View, console: Console) -> None:
    width = max(10, min(COMFORTABLE_WIDTH, console.width - 2 * MARGIN))
    blocks: list[Text | Table] = [_wrapped(_text(runs), width) for runs in view.before]
    if view.glossary:
        table = Table.grid(padding=(0, 2, 0, 0))
        # Rich takes an empty column's room from its neighbour.
        columns = [cells for column in zip(*view.glossary, strict=True) if any(cells := list(map(_text, column)))]
        for _ in columns:
            table.add_column(overflow="fold")
        for row in zip(*columns, strict=True):
            table.add_row(*row)
        blocks.append(table)
    blocks += [_wrapped(_text(runs), width) for runs in view.after]
    for block in blocks:
        console.print(Padding(block, (1, 0, 0, MARGIN), expand=False), width=width + MARGIN)
    console.print()


def _text(runs: Runs) -> Text:
    return Text.assemble(*((text, _STYLES[role]) for text, role in runs))


def _wrapped(text: Text, width: int) -> Text:
    """Rich breaks only at spaces, which Chinese and Japanese do not have."""
    plain = text.plain
    breaks: list[int] = []
    line_start = fitting = 0
    for position in [*(match.start() for match in _BREAK.finditer(plain)), len(plain)]:
        if cell_len(plain[line_start:position].rstrip()) > width and fitting > line_start:
            breaks.append(line_start := fitting)
        fitting = position
    lines = text.divide(breaks)
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)
