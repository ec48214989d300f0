"""`storygen make`: one story."""

from typing import Annotated

import typer

from storygen.cli.options.order import SERIES, WRITING, Continue, DryRun, Pick, Save, Strict, or_piped
from storygen.cli.options.output import Shown
from storygen.cli.views.delivery import print_request, write
from storygen.cli.views.progress import PlainProgress
from storygen.tasks.make import commission
from storygen.tasks.order import Order


def make(
    *,
    order: Annotated[Order, WRITING | SERIES],
    pick: Pick = None,
    continues: Continue = None,
    output: Shown,
    save: Save = True,
    strict: Strict = False,
    dry_run: DryRun = False,
) -> None:
    """Example: storygen make words.txt --lang es --level A2 --native en"""
    job = commission(or_piped(order), PlainProgress(quiet=output.quiet), pick=pick, continues=continues)
    output.check(job.settings.language.tag)
    output.spare(order.files)
    if dry_run:
        print_request(job)
        return
    raise typer.Exit(write(job, output, save=save, strict=strict)[1])
