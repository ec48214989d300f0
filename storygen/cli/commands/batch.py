"""`storygen batch`: many stories, resumable."""

import gc
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from storygen.cli.options.common import DryRun, Strict, mention_support, studied_language
from storygen.cli.options.lists import ListOptions
from storygen.cli.options.output import Output, checked_format, format_names
from storygen.cli.options.writing import LoopOptions, ModelName, ModelOptions, StoryOptions, settings_from
from storygen.core.errors import InputError


def batch(
    *,
    sources: ListOptions,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the records.")],
    story_options: StoryOptions,
    words_per_story: Annotated[int, typer.Option(metavar="N", help="Cut each list into groups of N.")] = 10,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="Stories for each group.")] = 1,
    jobs: Annotated[int, typer.Option("--jobs", "-j", metavar="N", min=1, max=256, help="Requests at a time.")] = 4,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Do only share I of N, from 1.")] = None,
    redo_incomplete: Annotated[
        bool, typer.Option("--redo-incomplete", help="Try again where words are missing, and keep the better story.")
    ] = False,
    max_cost: Annotated[float | None, typer.Option(metavar="USD", min=0, help="This run's budget.")] = None,
    model: ModelName = None,
    model_options: ModelOptions,
    loop: LoopOptions,
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            "-f",
            metavar="FORMAT",
            autocompletion=format_names,
            help="Also write md, xml, html, csv, apkg or epub beside each record; json or text go to stdout. Repeats.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also gather all the stories in one file.")
    ] = None,
    worksheet: Annotated[bool, typer.Option("--worksheet", help="Make the -o file sheets to print.")] = False,
    strict: Strict = False,
    dry_run: DryRun = False,
) -> None:
    """Write many stories into a folder. Run it again to do what is left.

    Example: storygen batch words.txt --lang es --out stories --jobs 8
    """
    from storygen.cli.views.batch_report import Tally, print_plan
    from storygen.cli.views.progress import waiting
    from storygen.models.choice import EmbeddedChoice
    from storygen.models.prices import listed_price, stated_price
    from storygen.storage.batch_folder import Folder
    from storygen.tasks.batch.budget import Budget
    from storygen.tasks.batch.plan import Plan
    from storygen.tasks.batch.run import Run

    language = studied_language(story_options.lang)
    settings = settings_from(language, story_options, loop, sources.encoding)
    choice = model_options.choose(model, settings)
    price = stated_price(model_options.price) or listed_price(choice)
    if max_cost is not None and price is None:
        raise InputError(f"--max-cost needs a price, and none is known for {choice.name}. Add --price IN,OUT.")
    wanted = [checked_format(name) for names in formats or [] for name in names.split(",")]
    streamed = next((name for name in ("json", "text") if name in wanted), None)
    gathered = _gathered(output, out, worksheet=worksheet)
    folder = Folder(out, [name for name in wanted if name not in ("json", "text")])
    lists = sources.read_each(language)

    def plan_for(model_name: str) -> Plan:
        return Plan(lists, settings, model_name, words_per_story=words_per_story, count=count, shard=shard)

    plan = plan_for(choice.name)
    if dry_run:
        print_plan(plan, folder, settings, choice.name, price, redo_incomplete=redo_incomplete, format=streamed)
        return

    mention_support(language)
    folder.prepare()
    gc.set_threshold(2_000)  # The setting that speeds up starting would let a long run's garbage pile up.
    budget = Budget(price, max_cost, settings) if price else None
    with ExitStack() as stack:
        progress = stack.enter_context(waiting())
        opened = stack.enter_context(model_options.open(choice, progress, fall_back=language.code == "en"))
        # After a fall-back the names differ, so that the tiny model's stories never pass for the default's.
        plan = plan_for(opened.name)
        tally = Tally(plan, progress, Output(format=streamed) if streamed else None, strict=strict)
        run = Run(
            folder,
            opened,
            settings,
            tally.add,
            jobs=1 if isinstance(choice, EmbeddedChoice) else jobs,
            budget=budget,
            redo_incomplete=redo_incomplete,
            reporter=progress,
        )
        try:
            run.complete(plan)
        finally:
            stack.close()
            code = tally.summarise(run, folder, budget)
    if gathered and (stories := [story for job in plan if (story := folder.read(job.name))]):
        gathered.deliver(stories)
    if run.error:
        raise run.error
    raise typer.Exit(code)


def _gathered(path: Path | None, folder: Path, *, worksheet: bool) -> Output | None:
    if path is None:
        if worksheet:
            raise InputError("--worksheet needs a file to write. Add -o sheets.html.")
        return None
    inside = path.parent.resolve() == folder.resolve()
    if inside and path.suffix == ".json":
        raise InputError(f"Only records may be .json files in {folder}. Put {path.name} elsewhere, or call it .jsonl.")
    # The batch's own folder may not exist yet.
    Output(output=Path(path.name) if inside else path, worksheet=worksheet).resolve()
    return Output(output=path, worksheet=worksheet)
