"""The loop: ask, check, have the model repair, and keep the best."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from storygen.core.chat import Model, Request, Turn
from storygen.core.completion import Completer
from storygen.core.errors import ModelError
from storygen.core.reporter import SILENT, Reporter
from storygen.core.story import Attempt, Entry, Finding, Price, Story, total_cost
from storygen.language.tags import Language
from storygen.replies.reading import Reading, read_text
from storygen.writing import context
from storygen.writing.judging import ask, join, judge
from storygen.writing.parts import Part, plan_parts
from storygen.writing.repair import complaints, merit, repair_turn
from storygen.writing.request import build_request
from storygen.writing.settings import Settings, printable

MAX_CONTEXT_ROUNDS = 4
MAX_CALLS_A_ROUND = 8
# Threads gain nothing by checking at once, and lose much: every pattern match hands the interpreter to another.
_JUDGING = threading.Lock()


@dataclass(frozen=True)
class Outcome:
    """A model that fails midway leaves both: what was written, and the error."""

    story: Story | None
    error: ModelError | None = None
    attempts: tuple[Attempt, ...] = ()

    def story_or_raise(self) -> Story:
        if self.story is None:
            raise self.error or ModelError("No story was written. Try again.")
        return self.story


def write_story(
    model: Model,
    entries: Sequence[Entry],
    settings: Settings,
    *,
    source: str | None = None,
    previous: Story | None = None,
    price: Price | None = None,
    reporter: Reporter = SILENT,
) -> Outcome:
    writer = _Writer(model, settings, reporter)
    error = None
    try:
        for part in plan_parts(entries, settings.length, (previous and previous.text) or ""):
            writer.write(part)
    except ModelError as failure:
        error = failure
    attempts = tuple(writer.attempts)
    if error and not writer.text:
        return Outcome(None, error, attempts)

    story = writer.judged(join(writer.kept), entries)
    findings = list(story.findings)
    if isinstance(model, Completer) and model.weak:
        findings.append(_weak_model(settings.language))
    if error:
        findings.append(Finding("model-failed", f"The model failed before the story was finished: {error}"))
    story = replace(
        story,
        source=source and printable(source),
        model=printable(model.name),
        settings={**story.settings, **({"continues": previous.id} if previous else {})},
        findings=tuple(findings),
        attempts=attempts,
        cost_usd=total_cost(attempts, price),
    )
    return Outcome(story, error, attempts)


class _Writer:
    """`kept` is always the best so far, so that a failed request loses nothing."""

    def __init__(self, model: Model, settings: Settings, reporter: Reporter) -> None:
        self.kept: list[Reading] = []
        self.attempts: list[Attempt] = []
        self._model = model
        self._settings = settings
        self._reporter = reporter
        self._judged: list[tuple[object, Story]] = []

    def judged(self, reading: Reading, entries: Sequence[Entry]) -> Story:
        """A story in one part has been judged already when it is finished."""
        key = (reading.draft, reading.findings, reading.notes, list(entries))
        story = next((story for known, story in self._judged if known == key), None)
        if story is None:
            with _JUDGING:
                story = judge(reading, entries, self._settings)
            self._judged.append((key, story))
        return story

    @property
    def text(self) -> str:
        draft = join(self.kept).draft if self.kept else None
        return draft.text if draft else ""

    def write(self, part: Part) -> None:
        part = replace(part, so_far=self.text)
        model = self._model
        if not isinstance(model, Completer):
            self._converse(part)
        elif model.weak:
            self._write_stepwise(model, part)
        elif (best := self._converse(part)).text is None or best.has_finding("wrong-language"):
            self._write_stepwise(model, part)
            del self.kept[-2]
        elif best.missing:
            missing = [entry for entry in part.entries if entry.word in best.missing]
            self._write_stepwise(model, replace(part, entries=missing, so_far=self.text), whole=False)

    def _converse(self, part: Part) -> Story:
        settings = self._settings
        request = build_request(part, settings)
        place = len(self.kept)
        best: Story | None = None
        repairs = rounds = 0
        while True:
            self._tell(part, f"repairing the story ({repairs} of {settings.repairs})" if repairs else "writing")
            reply, reading, attempt = ask(self._model, request)
            if reply.calls and not (reading.call or reading.draft) and rounds < MAX_CONTEXT_ROUNDS:
                self.attempts.append(replace(attempt, kind="context", part=part.number))
                rounds += 1
                request = self._answer_calls(request, Turn(reply), last=rounds == MAX_CONTEXT_ROUNDS)
                continue

            self.attempts.append(replace(attempt, kind="repair" if repairs else "story", part=part.number))
            story = self.judged(reading, part.entries)
            if best is None or merit(story) > merit(best):
                best = story
                self.kept[place:] = [reading]
            lines = complaints(story, settings)
            if not lines or repairs == settings.repairs:
                return best
            repairs += 1
            room = request.max_tokens * 3 // 2 if reply.stop == "truncated" else request.max_tokens
            turns = (*request.turns, repair_turn(reply, reading, lines, settings))
            request = replace(request, turns=turns, max_tokens=room)

    def _answer_calls(self, request: Request, turn: Turn, *, last: bool) -> Request:
        offered = [function for function in self._settings.functions if function.declaration in request.functions]
        calls = turn.reply.calls[:MAX_CALLS_A_ROUND]
        answers = tuple(context.answer(call, offered, self._settings.prompt, self._reporter) for call in calls)
        functions = request.functions[:1] if last else request.functions
        return replace(request, turns=(*request.turns, replace(turn, answers=answers)), functions=functions)

    def _write_stepwise(self, model: Completer, part: Part, *, whole: bool = True) -> None:
        from storygen.writing.stepwise import write_stepwise

        settings = self._settings
        self._tell(part, "writing sentence by sentence")
        started = time.monotonic()
        written = write_stepwise(
            model,
            part.entries,
            settings.language,
            so_far=part.so_far or part.previous,
            topic=settings.topic,
            length=part.length if whole and settings.length else None,
            seed=settings.seed,
            reporter=self._reporter,
        )
        reading = read_text(written.xml)
        seconds = round(time.monotonic() - started, 3)
        tokens = written.input_tokens, written.output_tokens
        self.attempts.append(Attempt(False, reading.xml_declaration, seconds, *tokens, "stepwise", part.number))
        self.kept.append(reading)

    def _tell(self, part: Part, activity: str) -> None:
        parts = part.number + part.parts_left
        self._reporter.status(f"{self._model.name} is {activity}" + (f", part {part.number} of {parts}" * (parts > 1)))


def _weak_model(language: Language) -> Finding:
    better = "For better stories use --model local or a hosted model: see `storygen models`."
    if language.code == "en":
        return Finding("weak-model", f"A tiny model wrote this, so it may read oddly or hold mistakes. {better}")
    return Finding(
        "weak-model",
        f"Do not learn from this text: a tiny model wrote it, and it cannot write {language.name}. {better}",
    )
