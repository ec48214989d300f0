"""The templates in assets/. Every value is made printable and then escaped."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from storygen.core.story import Story
from storygen.export import outline
from storygen.study.cloze import MASK, Cloze, language_of

ASSETS = Path(__file__).with_name("assets")


def fill(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


def direction(text: str | None) -> str:
    """By most letters, where `dir="auto"` goes by the first: a Hebrew story may open with a Latin name."""
    kinds = Counter(map(unicodedata.bidirectional, text or ""))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def collection_title(stories: Sequence[Story]) -> str:
    if len(stories) == 1:
        return outline.heading(stories[0])
    names = list(dict.fromkeys(language_of(story.lang).name for story in stories))
    if len(names) > 3:
        return f"Stories in {len(names)} languages"
    return f"Stories in {' and '.join(filter(None, [', '.join(names[:-1]), names[-1]]))}" if names else "No stories"


def _finalize(value: object) -> object:
    return outline.printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ASSETS),
        autoescape=True,
        finalize=_finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        Cloze=Cloze,
        MASK=MASK,
        collection_title=collection_title,
        direction=direction,
        language_of=language_of,
        outline=outline,
    )
    return environment
