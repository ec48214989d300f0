"""The `storygen` program: its commands, and errors turned into exit codes.

A command's file is loaded only when it is called, which keeps starting quick.
"""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from storygen.cli.exit_codes import Exit, exit_code_for
from storygen.cli.options.groups import GroupedHelp, with_option_groups
from storygen.cli.streams import emit, explain, prepare_streams, say
from storygen.core.errors import StorygenError

COMMANDS = {
    "make": "Write a story that uses every word of a list.",
    "today": "Write the day's episode, around the words that are due.",
    "quiz": "Fill in a story's blanks, and answer its questions.",
    "progress": "Show how you stand with your words.",
    "known": "Keep the words that you know already.",
    "show": "Show a saved story again.",
    "history": "List the saved stories, newest first.",
    "edit": "Correct a saved story in your editor.",
    "export": "Turn stories into a page, worksheet, deck, book or recording.",
    "lookup": "Give a word's dictionary form and meanings.",
    "dictionary": "Get and keep dictionaries.",
    "words": "Show how a word list is read.",
    "check": "Check a story that was made elsewhere.",
    "batch": "Write many stories into a folder.",
    "compare": "Compare models on single requests.",
    "models": "Show, get or remove models.",
}

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


@app.callback(invoke_without_command=True)
def storygen(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Short stories that use the words you want to remember, with every highlight checked.

    Try: storygen make starter --lang es
    """
    if version:
        emit(f"storygen {import_module('importlib.metadata').version('storygen')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        emit(context.get_help())
        raise typer.Exit(Exit.BAD_INPUT)


def main() -> NoReturn:
    # httpx would import its own command line, with click and pygments, which takes longer than checking a story.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    # Starting up makes many objects and no garbage.
    gc.set_threshold(100_000)
    prepare_streams()
    terminated = []

    def terminate(*_: object) -> None:
        terminated.append(True)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, terminate)
    code = int(_run())
    gc.freeze()  # Spares Python a last collection as it ends.
    sys.exit(int(Exit.TERMINATED) if terminated else code)


def _add(name: str, summary: str) -> None:
    """A command's file holds a function of its name, or a table of `SUBCOMMANDS`."""
    if name not in sys.argv[1:3] and "_STORYGEN_COMPLETE" not in os.environ:
        app.command(name, help=summary)(lambda: None)
        return
    module = import_module(f"storygen.cli.commands.{name}")
    if hasattr(module, "SUBCOMMANDS"):
        app.add_typer(group := typer.Typer(help=summary), name=name)
        for subname, command in module.SUBCOMMANDS.items():
            group.command(subname, cls=GroupedHelp)(with_option_groups(command))
    else:
        command = getattr(module, name)
        text = "\n\n".join([summary, *(line.strip() for line in (command.__doc__ or "").split("\n\n"))])
        app.command(name, cls=GroupedHelp, help=text)(with_option_groups(command))


def _run() -> int:
    try:
        for name, summary in COMMANDS.items():
            _add(name, summary)
        return app(prog_name="storygen", standalone_mode=False) or Exit.OK
    except StorygenError as error:
        say(f"storygen: {error}")
        return exit_code_for(error)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "storygen")
        say(f"storygen: {error.format_message()} (See `{command} --help`.)")
        return Exit.BAD_INPUT
    except OSError as error:
        say(f"storygen: {explain(error)}")
        sys.stdout = None  # Or Python would fail on it again as it ends.
        return Exit.BAD_INPUT
    except RuntimeError as error:
        if isinstance(error, typer.Abort):
            return Exit.INTERRUPTED
        if "new thread" not in str(error):
            raise
        say("storygen: The system refuses another thread. Lower --jobs, or raise the limit on processes.")
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
