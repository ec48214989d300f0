"""`storygen today`: the day's episode."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from storygen.cli.exit_codes import verdict_on
from storygen.cli.options.groups import WORDS, flag
from storygen.cli.options.order import SERIES, WRITING, Continue, DryRun, Pick, Save, Strict
from storygen.cli.options.output import Shown
from storygen.cli.streams import emit, say
from storygen.cli.views.delivery import print_request, write
from storygen.cli.views.progress import PlainProgress
from storygen.core.story import Story
from storygen.tasks.order import Order
from storygen.tasks.settings import local_now
from storygen.tasks.today import open_day
from storygen.writing.parts import MAX_WORDS


def today(
    *,
    order: Annotated[Order, WRITING | SERIES],
    size: Annotated[int | None, flag(WORDS, "--size", "N", "Words a day, at most (8).", min=1, max=MAX_WORDS)] = None,
    again: Annotated[bool, flag(WORDS, "--again", None, "Write another story today.")] = False,
    pick: Pick = None,
    continues: Continue = None,
    output: Shown,
    save: Save = True,
    strict: Strict = False,
    dry_run: DryRun = False,
) -> None:
    """The lists and settings are remembered for each language, so from the second day no flag is needed.

    Example: storygen today words.txt --lang es --native en
    """
    reporter = PlainProgress(quiet=output.quiet)
    output.check(order.lang)
    with open_day(
        order, local_now(), reporter, size=size, again=again, remember=not dry_run, pick=pick, continues=continues
    ) as day:
        output.spare(day.files)
        if day.commission and dry_run:
            print_request(day.commission)
            return
        if day.commission:
            story, code = write(day.commission, output, save=save, strict=strict)
        elif day.story:
            story, code = day.story, verdict_on(day.story, strict=strict)
            output.deliver([story])
            output.remark_on(story)
            output.mention(f"This is today's story, {story.id}. --again writes another.")
        else:
            then = f"The next word is due on {day.next_due}." if day.next_due else "Add words to your list."
            is_read = output.path is None and output.format in (None, "text") and not output.quiet
            (emit if is_read else output.mention)(f"Nothing is due today, and no word is new. {then}")
            return
    if output.is_drawn and sys.stdin.isatty() and story.spans and not output.quiet:
        _offer_quiz(story)
    raise typer.Exit(code)


def _offer_quiz(story: Story) -> None:
    with suppress(EOFError):
        if input("Take the quiz now? [Y/n] ").strip().lower() in ("", "y", "yes"):
            import_module("storygen.cli.views.quizzing").run_quiz(story, word_bank=False, clears_screen=True)
            return
    say("`storygen quiz` starts it later. Only an answer moves a word on.")
