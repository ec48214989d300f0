"""`storygen compare`: how reliably models hand a story over."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from storygen.cli.exit_codes import Exit
from storygen.cli.options.common import DryRun, mention_support, studied_language
from storygen.cli.options.lists import ListOptions
from storygen.cli.options.writing import LoopOptions, ModelOptions, StoryOptions, settings_from
from storygen.cli.streams import emit_json, say
from storygen.core.errors import InputError

if TYPE_CHECKING:
    from storygen.tasks.compare import Trial


def compare(
    *,
    sources: ListOptions,
    story_options: StoryOptions,
    model: Annotated[
        list[str] | None, typer.Option("--model", "-m", metavar="MODEL", help="A model to try. Repeat for more.")
    ] = None,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="Requests for each model.")] = 20,
    jobs: Annotated[int, typer.Option("--jobs", "-j", metavar="N", min=1, max=256, help="Requests at a time.")] = 1,
    model_options: ModelOptions,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the raw replies here, for `check`.")] = None,
    format: Annotated[Literal["text", "json"], typer.Option("--format", "-f", help="How to print it.")] = "text",
    dry_run: DryRun = False,
) -> None:
    """Compare models on single requests, with no repairs.

    Example: storygen compare words.txt --lang es -m openai:gpt-6-luna -m ollama:gemma4 --runs 20
    """
    import json

    from storygen.cli.views.progress import waiting
    from storygen.models.choice import EmbeddedChoice
    from storygen.models.prices import listed_price, stated_price
    from storygen.storage.files import make_folder
    from storygen.tasks.compare import Trial, reply_path, run_trial
    from storygen.writing.parts import WORDS_PER_PART, plan_parts
    from storygen.writing.request import build_request

    language = studied_language(story_options.lang)
    settings = settings_from(language, story_options, LoopOptions(), None)
    names: list[str | None] = [*model] if model else [None]
    choices = [model_options.choose(name, settings) for name in names]
    price = stated_price(model_options.price)
    entries = sources.read_merged(language).entries
    if len(entries) > WORDS_PER_PART:
        raise InputError(f"One request holds at most {WORDS_PER_PART} words, not {len(entries):,}. Shorten the list.")
    (part,) = plan_parts(entries, settings.length)
    if dry_run:
        for choice in choices:
            emit_json(json.dumps(choice.body(build_request(part, settings)), ensure_ascii=False))
        return

    mention_support(language)
    folder = make_folder(out) if out else None
    trials: list[Trial] = []
    try:
        with waiting() as progress, ExitStack() as stack:
            # Every key is checked before any request is paid for.
            opened = [
                stack.enter_context(model_options.open(choice, progress, fall_back=language.code == "en"))
                for choice in choices
            ]
            for position, (choice, each) in enumerate(zip(choices, opened, strict=True), 1):
                trials.append(Trial(each.name, price or listed_price(choice)))
                run_trial(
                    trials[-1],
                    each,
                    part,
                    settings,
                    runs=runs,
                    jobs=1 if isinstance(choice, EmbeddedChoice) else jobs,
                    keep_as=partial(reply_path, folder, position, each.name) if folder else None,
                    advance=lambda: progress.count(trials[-1].model, sum(t.runs for t in trials), runs * len(choices)),
                )
    finally:
        if trials:
            _report(trials, format)
    raise typer.Exit(max(_verdict(trial) for trial in trials))


def _verdict(trial: "Trial") -> Exit:
    if trial.errors:
        return Exit.MODEL_FAILED
    return Exit.OK if all(story.ok for story in trial.stories) else Exit.INCOMPLETE


def _report(trials: "list[Trial]", format: str) -> None:
    import json

    if format == "json":
        emit_json(json.dumps({"models": [trial.summary() for trial in trials]}, ensure_ascii=False))
    else:
        from storygen.cli.views.comparison_table import print_table

        print_table(trials)
    for trial in trials:
        if trial.errors:
            say(f"{trial.model}: {len(trial.errors)} of {trial.runs} requests failed. {trial.errors[-1]}")
