"""Flags that commands share, and `--help` in groups.

A parameter annotated `Annotated[SomeDataclass, FLAGS]` stands for those of the class's fields that `FLAGS` names.
"""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand

from storygen.cli.exit_codes import Exit

Flags = dict[str, Any]

WORDS, STORY, MODEL, OUTPUT, SHEETS, SOUND = "Words", "Story", "Model", "Output", "Worksheet", "Sound"
_HEADINGS = ("Arguments", WORDS, STORY, MODEL, OUTPUT, SHEETS, SOUND, "Options")


def flag(group: str, names: str, metavar: str | None, help: str, **more: Any) -> Any:
    return typer.Option(*names.split(), metavar=metavar, help=help, rich_help_panel=group, **more)


def only(flags: Flags, *names: str) -> Flags:
    return {name: flags[name] for name in names}


class GroupedHelp(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _HEADINGS}
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
                rows[getattr(parameter, "rich_help_panel", None) or usual].append(row)
        for heading in filter(rows.get, _HEADINGS):
            with formatter.section(heading):
                formatter.write_dl(rows[heading])


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    groups: dict[str, tuple[type, Flags]] = {}
    flat: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        match get_args(parameter.annotation):
            case (kind, dict(flags)):
                groups[name], own = (kind, flags), inspect.signature(kind).parameters
                flat += [own[key].replace(annotation=Annotated[own[key].annotation, flags[key]]) for key in flags]
            case _:
                flat.append(parameter)

    @wraps(command)
    def run(**values: Any) -> None:
        for name, (kind, flags) in groups.items():
            values[name] = kind(**{key: values.pop(key) for key in flags})
        try:
            command(**values)
        except BrokenPipeError:
            # Typer would end with 1, which here means that a story is not ok.
            sys.stdout = None
            raise typer.Exit(Exit.PIPE_CLOSED) from None

    run.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run
