"""What `prompts/prose.toml` and the worked examples in `prompts/examples/` hold."""

import tomllib
from dataclasses import dataclass
from functools import cache
from string import Template

import msgspec

from storygen.core.resources import shipped
from storygen.writing.templates import flatten


@dataclass(frozen=True)
class Examples:
    names: tuple[str, ...] = ()
    """Left to itself, a model calls everyone the same."""
    stories: tuple[tuple[str, str], ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()
    rewrites: tuple[tuple[str, str], ...] = ()
    questions: tuple[tuple[str, str], ...] = ()


@cache
def examples_for(code: str) -> Examples:
    path = shipped("prompts") / "examples" / f"{code}.toml"
    return msgspec.toml.decode(path.read_bytes(), type=Examples) if path.is_file() else Examples()


def wording(key: str, /, **values: object) -> str:
    return Template(_texts()[key]).safe_substitute(values)


@cache
def _texts() -> dict[str, str]:
    return flatten(tomllib.loads((shipped("prompts") / "prose.toml").read_text(encoding="utf-8")))
