"""`storygen make`: one story."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from storygen.cli.exit_codes import Exit, verdict_on
from storygen.cli.options.common import DryRun, Strict, mention_support, studied_language
from storygen.cli.options.lists import ListOptions
from storygen.cli.options.output import Output
from storygen.cli.options.writing import LoopOptions, ModelName, ModelOptions, StoryOptions, settings_from
from storygen.cli.streams import emit_json, say
from storygen.core.errors import InputError

if TYPE_CHECKING:
    from storygen.core.story import Story
    from storygen.models.choice import Choice
    from storygen.writing.parts import Part
    from storygen.writing.settings import Settings


def make(
    *,
    sources: ListOptions,
    story_options: StoryOptions,
    pick: Annotated[
        int | None, typer.Option(metavar="N", help="Use the N words that you missed in a quiz or practised least.")
    ] = None,
    continues: Annotated[
        str | None, typer.Option("--continue", metavar="STORY", help="Write the next episode of a saved story.")
    ] = None,
    model: ModelName = None,
    model_options: ModelOptions,
    loop: LoopOptions,
    output: Output,
    save: Annotated[bool, typer.Option(help="Add the story to the saved ones.")] = True,
    strict: Strict = False,
    dry_run: DryRun = False,
) -> None:
    """Write a story that uses every word of a list.

    Example: storygen make words.txt --lang es --level A2 --native en
    """
    from storygen.cli.views.progress import PlainProgress, waiting
    from storygen.models.prices import stated_price
    from storygen.storage import library
    from storygen.writing.parts import plan_parts
    from storygen.writing.writer import write_story

    previous = library.find(continues, PlainProgress()) if continues else None
    if previous:
        story_options = _carried_over(previous, story_options)
    language = studied_language(story_options.lang)
    settings = settings_from(language, story_options, loop, sources.encoding)
    choice = model_options.choose(model, settings)
    price = stated_price(model_options.price)
    output.resolve()
    word_list = sources.read_merged(language)
    entries = word_list.entries
    if pick is not None:
        from storygen.study import practice

        saved = library.stories(language.code, PlainProgress())
        entries = tuple(practice.pick(entries, pick, language, saved, PlainProgress()))
    parts = plan_parts(entries, settings.length, (previous and previous.text) or "")
    if dry_run:
        _print_request(choice, parts, settings)
        return

    mention_support(language)
    with waiting() as progress, model_options.open(choice, progress, fall_back=True) as opened:
        outcome = write_story(
            opened, entries, settings, source=word_list.name, previous=previous, price=price, reporter=progress
        )
    story = outcome.story_or_raise()
    saved_or_not = _save(story) if save else ""
    output.deliver([story])
    output.remark_on(story)
    cost = "" if story.cost_usd is None else f" for ${story.cost_usd:.4f}"
    say(f"{story.model} took {progress.seconds:.1f} s{cost}. {saved_or_not or ''}")
    unsaved = Exit.BAD_INPUT if saved_or_not is None else Exit.OK
    raise typer.Exit(max(verdict_on(story, strict=strict), unsaved, Exit.MODEL_FAILED if outcome.error else Exit.OK))


def _carried_over(previous: "Story", options: StoryOptions) -> StoryOptions:
    if previous.text is None:
        raise InputError(f"Story {previous.id} has no text to continue. `storygen history` lists the others.")
    earlier = {key: value for key, value in previous.settings.items() if isinstance(value, str)}
    return replace(
        options,
        lang=options.lang or previous.lang,
        level=options.level or earlier.get("level"),
        native=options.native or earlier.get("native"),
    )


def _print_request(choice: "Choice", parts: "list[Part]", settings: "Settings") -> None:
    import json

    from storygen.writing.request import build_request

    emit_json(json.dumps(choice.body(build_request(parts[0], settings)), ensure_ascii=False, indent=2))
    if len(parts) > 1:
        say(f"This is the first of {len(parts)} parts. Each later request also holds the story so far.")
    if choice.name == "local:tiny":
        say("The tiny model gets this request only in `compare`. In `make` it writes sentence by sentence.")


def _save(story: "Story") -> str | None:
    """None where it failed: the story is still shown."""
    from storygen.storage import library

    try:
        library.save(story)
    except InputError as error:
        say(f"storygen: The story was not saved. {error}")
        return None
    return f"Saved as {story.id}."
