"""The options of the commands that ask a model: `make`, `batch` and `compare`."""

from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from storygen.cli.options.common import Known, Lang, Level, MinKnown, known_words
from storygen.cli.streams import say

if TYPE_CHECKING:
    from storygen.core.chat import Model
    from storygen.core.reporter import Reporter
    from storygen.language.tags import Language
    from storygen.models.choice import Choice
    from storygen.writing.settings import Settings

MODEL_HELP = "local (the default), local:tiny, local:FILE.gguf, or PROVIDER:NAME. See `storygen models`."
ModelName = Annotated[str | None, typer.Option("--model", "-m", metavar="MODEL", help=MODEL_HELP)]


@dataclass(frozen=True)
class StoryOptions:
    lang: Lang = None
    level: Level = None
    topic: Annotated[str | None, typer.Option(metavar="TEXT", help="What the story is about.")] = None
    length: Annotated[int | None, typer.Option(metavar="WORDS", help="About how long the story is.")] = None
    native: Annotated[
        str | None, typer.Option(metavar="LANG", help="Your own language: adds a title, meanings and a translation.")
    ] = None
    prompt: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="story (the default), dialogue, or your own template.")
    ] = None
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a story, where the model allows.")] = None
    force: Annotated[bool, typer.Option(help="Force the model to call the function.")] = True


@dataclass(frozen=True)
class LoopOptions:
    repairs: Annotated[int, typer.Option(metavar="N", help="Repair requests for each part of a story.")] = 2
    known: Known = None
    min_known: MinKnown = None
    function: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Let the model call get_todays_date, or a function from config.toml."),
    ] = None


@dataclass(frozen=True)
class ModelOptions:
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="A Chat Completions server, such as http://localhost:8080/v1.")
    ] = None
    legacy_functions: Annotated[
        bool, typer.Option("--legacy-functions", help="Send the 2023 `functions` form instead of `tools`.")
    ] = False
    retries: Annotated[int, typer.Option(metavar="N", min=0, help="Further tries after a network fault.")] = 5
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", min=0.01, max=86400, help="Deadline for each request (300 for a server)."),
    ] = None
    price: Annotated[str | None, typer.Option(metavar="IN,OUT", help="USD per million tokens.")] = None

    def choose(self, name: str | None, settings: "Settings") -> "Choice":
        from storygen.models.choice import ServerChoice, choose_model
        from storygen.storage.config import load_config

        choice = choose_model(name, self.base_url, load_config(), legacy_functions=self.legacy_functions)
        if settings.seed is not None and isinstance(choice, ServerChoice) and not choice.provider.takes_seed:
            say(f"{choice.name} takes no seed, so --seed is not sent.")
        return choice

    def open(self, choice: "Choice", reporter: "Reporter", *, fall_back: bool) -> "closing[Model]":
        from storygen.models.choice import open_model

        model = open_model(choice, fall_back=fall_back, timeout=self.timeout, retries=self.retries, reporter=reporter)
        return closing(model)


def settings_from(language: "Language", story: StoryOptions, loop: LoopOptions, encoding: str | None) -> "Settings":
    from storygen.storage.config import load_config
    from storygen.writing.settings import resolve_settings

    return resolve_settings(
        language,
        load_config(),
        native=story.native,
        level=story.level,
        topic=story.topic,
        length=story.length,
        prompt=story.prompt,
        seed=story.seed,
        force=story.force,
        repairs=loop.repairs,
        known=known_words(loop.known, language, encoding),
        min_known=loop.min_known,
        functions=loop.function or (),
    )
