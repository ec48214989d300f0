"""A story as text to read: styled and wrapped on a terminal, plain with `**word**` elsewhere."""

from dataclasses import dataclass
from typing import Literal

from storygen.cli.streams import inert, one_line
from storygen.core.story import Span, Story

Role = Literal["plain", "title", "warning", "aside", "word", "verified", "probable", "missing"]
Runs = list[tuple[str, Role]]

HARD_WORDS_SHOWN = 25
PROBABLE_MARK = "(?)"


@dataclass(frozen=True)
class View:
    before: list[Runs]
    """Paragraphs above the glossary."""
    glossary: list[tuple[Runs, Runs, Runs]]
    """Each listed word, its forms and its meaning."""
    after: list[Runs]


def view_of(story: Story, *, translation: bool) -> View:
    before: list[Runs] = [[(one_line(warning), "warning")] for warning in story.warnings]
    if story.title:
        before.append([(one_line(story.title), "title")])
    paragraphs = [[_run(text, span) for text, span in runs] for runs in story.paragraphs()]
    translated: list[Runs] = [[(one_line(text), "aside")] for text in story.translation if translation]
    if len(translated) == len(paragraphs):
        before += [block for pair in zip(paragraphs, translated, strict=True) for block in pair]
    else:
        before += paragraphs + translated
    return View(before, _glossary(story) if story.text else [], _readability(story))


def as_plain_text(view: View) -> str:
    """Unwrapped, one paragraph a line, for other programs to read."""
    rows = [
        f"- {_plain(word)}: {_plain(forms, marks=False)}" + (f" = {_plain(meaning)}" if meaning else "")
        for word, forms, meaning in view.glossary
    ]
    return "\n\n".join(filter(None, [*map(_plain, view.before), "\n".join(rows), *map(_plain, view.after)]))


def _plain(runs: Runs, *, marks: bool = True) -> str:
    # A model's own asterisks must not pass for a checked highlight.
    wrappers = {"verified": "**{}**", "probable": f"**{{}}**{PROBABLE_MARK}"} if marks else {}
    return "".join(wrappers.get(role, "{}").format(text.replace("**", r"\*\*")) for text, role in runs)


def _run(text: str, span: Span | None) -> tuple[str, Role]:
    return inert(text), span.verdict if span else "plain"


def _glossary(story: Story) -> list[tuple[Runs, Runs, Runs]]:
    rows = []
    for word in story.words:
        forms: Runs = []
        for text, verdict in dict.fromkeys((span.text, span.verdict) for span in story.spans if span.word == word.word):
            forms += [(", ", "plain"), (one_line(text), verdict)]
            forms += [(" (probable)", "aside")] if verdict == "probable" else []
        meaning: Runs = [(one_line(word.definition), "aside")] if word.definition else []
        name: Runs = [(one_line(word.word), "word")]
        rows.append((name, forms[1:] or [("missing", "missing")], meaning))
    return rows


def _readability(story: Story) -> list[Runs]:
    if story.readability is None:
        return []
    hard = story.readability.hard_words
    line = f"You should know about {story.readability.known_percent:.0f}% of the other words."
    if hard:
        more = f" and {len(hard) - HARD_WORDS_SHOWN} more" if len(hard) > HARD_WORDS_SHOWN else ""
        line += f" Perhaps new: {', '.join(hard[:HARD_WORDS_SHOWN])}{more}."
    return [[(one_line(line), "aside")]]
