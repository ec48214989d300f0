"""The `storygen` program: its commands, and errors turned into exit codes.

Command files import what is heavy inside their function, so that `--help` stays quick.
"""

import gc
import io
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from storygen.cli.exit_codes import Exit, exit_code_for
from storygen.cli.options.groups import with_option_groups
from storygen.cli.streams import emit, say
from storygen.core.errors import StorygenError

COMMANDS = ("make", "check", "words", "batch", "compare", "history", "show", "export", "quiz", "models")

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

    Try: storygen make starter --lang en
    """
    if version:
        from importlib import metadata

        emit(f"storygen {metadata.version('storygen')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        emit(context.get_help())
        raise typer.Exit(Exit.BAD_INPUT)


def main() -> NoReturn:
    # httpx would import its own command line, with click and pygments, which takes longer than checking a story.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    # Starting up makes many objects and no garbage.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Only the command that is run has to be loaded.
    for name in [name for name in COMMANDS if name in sys.argv[1:2]] or COMMANDS:
        app.command(name)(with_option_groups(getattr(import_module(f"storygen.cli.commands.{name}"), name)))
    code = int(_run())
    gc.freeze()  # Spares Python a last collection as it ends.
    sys.exit(code)


def _run() -> int:
    try:
        return app(prog_name="storygen", standalone_mode=False) or Exit.OK
    except StorygenError as error:
        say(f"storygen: {error}")
        return exit_code_for(error)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "storygen")
        say(f"storygen: {error.format_message()} (See `{command} --help`.)")
        return Exit.BAD_INPUT
    except OSError as error:
        say(f"storygen: Cannot use {error.filename or 'the output'}: {error.strerror}. Check the path and the disk.")
        sys.stdout = None  # Or Python would fail on it again as it ends.
        return Exit.BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return Exit.INTERRUPTED
