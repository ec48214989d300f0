"""What `prompts/stepwise.toml` holds, which also explains each key."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from string import Template

from storygen.core.chat import Json
from storygen.core.resources import shipped


@dataclass(frozen=True)
class Style:
    examples: Sequence[Sequence[Sequence[str]]] = ()
    props: str = ""
    links: Sequence[str] = ("…",)
    ending: str = "…"
    names: Mapping[str, str] = field(default_factory=dict)
    openings: Sequence[str] = ("",)
    aims: Sequence[str] = ("",)
    subjects: Sequence[str] = ("",)
    starters: str = ""
    people: Sequence[str] = ()
    group: str = ""
    signs_of_a_group: str = ""


def style_for(code: str) -> Style:
    return Style(**_wording()["english"]) if code == "en" else Style()


def say(key: str, **values: str) -> str:
    return Template(_wording()[key]).substitute(values)


@cache
def _wording() -> Json:
    return tomllib.loads((shipped("prompts") / "stepwise.toml").read_text(encoding="utf-8"))
