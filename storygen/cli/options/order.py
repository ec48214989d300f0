"""The flags that fill in an `Order`, with the usual ones first in each group."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from storygen.cli.options.groups import MODEL, OUTPUT, STORY, WORDS, Flags, flag
from storygen.cli.streams import has_piped_input
from storygen.language.levels import CEFR
from storygen.tasks.order import Order

_LIST = "A file (text, CSV, JSON, xlsx, Anki, an e-reader's), a shipped list's name, or - for piped input."
LANG: Flags = {
    "lang": flag(WORDS, "--lang -l", "LANG", "The language you study: a tag (es, pt-BR) or an English name.")
}
READING: Flags = {
    "column": flag(WORDS, "--column", "COLUMN", "The column or Anki field with the words: its number or name."),
    "separator": flag(WORDS, "--separator", "TEXT", "What stands between columns: any text, tab, space or none."),
    "encoding": flag(WORDS, "--encoding", "NAME", "The encoding of a list that is not UTF-8, such as cp1252."),
}
LISTS: Flags = {
    "lists": typer.Argument(metavar="LIST", show_default=False, help=_LIST),
    **LANG,
    "word": flag(WORDS, "--word -w", "WORD", 'One entry, such as llave or "la llave - key". Repeat for more.'),
    "anki": flag(WORDS, "--anki", "SEARCH", 'Take cards from a running Anki, such as "deck:Spanish is:due".'),
    **READING,
}
LEVEL: Flags = {
    "level": flag(
        STORY, "--level", "LEVEL", "Yours: A1 to C2, N5 to N1, or HSK1 to HSK9.", autocompletion=lambda: CEFR
    ),
    "native": flag(STORY, "--native", "LANG", "Your own language, for meanings and a translation."),
}
PLOT: Flags = {
    **LEVEL,
    "topic": flag(STORY, "--topic", "TEXT", "What the story is about."),
    "length": flag(STORY, "--length", "WORDS", "About how long the story is."),
    "questions": flag(STORY, "--questions", "N", "Add N questions on the story."),
    "grammar": flag(STORY, "--grammar", "TEXT", 'Grammar to use, such as "the imperfect". It is not checked.'),
    "audience": flag(STORY, "--audience", "TEXT", 'Who reads it, such as "12-year-olds". It is not checked.'),
    "prompt": flag(STORY, "--prompt", "NAME|FILE", "story (the default), dialogue, or your own template."),
}
KNOWN: Flags = {
    "known": flag(STORY, "--known", "LIST", "Words that you already have, to tell how readable the story is."),
    "min_known": flag(STORY, "--min-known", "PERCENT", "A story is too hard if you know fewer of its other words."),
}
SERIES: Flags = {"series": flag(STORY, "--series", "NAME", "Write the next episode of this series, or start it.")}
ASKING: Flags = {
    "base_url": flag(MODEL, "--base-url", "URL", "A Chat Completions server, such as http://localhost:8080/v1."),
    "method": flag(MODEL, "--method", "METHOD", "auto (the default), call, prose or stepwise."),
    "seed": flag(MODEL, "--seed", "N", "Repeat a story, where the model allows."),
    "price": flag(MODEL, "--price", "IN,OUT", "USD per million tokens."),
    "timeout": flag(MODEL, "--timeout", "SECONDS", "For each request (300 for a server).", min=0.01, max=86400),
    "retries": flag(MODEL, "--retries", "N", "Further tries after a network fault (5).", min=0),
    "force": flag(MODEL, "--force/--no-force", None, "Force the model to call the function (the default)."),
    "legacy_functions": flag(MODEL, "--legacy-functions", None, "Send the 2023 `functions` form instead of `tools`."),
}
WRITING: Flags = {
    **LISTS,
    **PLOT,
    **KNOWN,
    "model": flag(MODEL, "--model -m", "MODEL", "local (the default) or PROVIDER:NAME. See `storygen models`."),
    "repairs": flag(MODEL, "--repairs", "N", "Repair requests for each part of a story (2)."),
    **ASKING,
    "function": flag(MODEL, "--function", "NAME", "Let the model call get_todays_date, or a function of config.toml."),
}

Pick = Annotated[
    int | None, flag(WORDS, "--pick", "N", "Use the N words that you missed in a quiz or practised least.")
]
Continue = Annotated[str | None, flag(STORY, "--continue", "STORY", "Write the next episode of a saved story.")]
Save = Annotated[bool, flag(OUTPUT, "--save/--no-save", None, "Add the story to the saved ones.")]
Strict = Annotated[bool, flag(OUTPUT, "--strict", None, "Exit with 1 also for a probable word or a mended reply.")]
DryRun = Annotated[bool, flag(MODEL, "--dry-run", None, "Send nothing, and print what would be done.")]
TextOrJson = Annotated[Literal["text", "json"], flag(OUTPUT, "--format -f", None, "How to print it.")]


def or_piped(order: Order) -> Order:
    """Piped input is the list where no other is named."""
    return replace(order, lists=["-"]) if not order.has_words and has_piped_input() else order
