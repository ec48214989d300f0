"""What a batch tells: its plan, its progress and its summary."""

import json
from collections import Counter

from storygen.cli.exit_codes import Exit, exit_code_for, verdict_on
from storygen.cli.options.output import Output
from storygen.cli.streams import emit, emit_json, one_line, say
from storygen.cli.views.progress import PlainProgress
from storygen.core.story import Price
from storygen.storage.batch_folder import Folder
from storygen.tasks.batch.budget import Budget, Estimate, estimate
from storygen.tasks.batch.plan import Plan
from storygen.tasks.batch.run import Result, Run, left_to_do
from storygen.writing.settings import Settings

NAMED_AT_MOST = 20


def print_plan(
    plan: Plan,
    folder: Folder,
    settings: Settings,
    model: str,
    price: Price | None,
    *,
    redo_incomplete: bool,
    format: str | None,
) -> None:
    stories, left, total = sum(1 for _ in plan), 0, Estimate()
    for job in left_to_do(plan, folder, redo_incomplete=redo_incomplete):
        left += 1
        total += estimate(job, settings)
    cost = round(total.cost(price), 6) if price else None
    if format == "json":
        counts = {"model": model, "stories": stories, "done": stories - left, "left": left, "requests": total.requests}
        tokens = {"input_tokens": total.input_tokens, "output_tokens": total.output_tokens, "cost_usd": cost}
        emit_json(json.dumps(counts | tokens))
        return
    emit(one_line(f"{stories:,} stories by {model} in {folder.path}: {stories - left:,} done, {left:,} to write."))
    emit(
        f"Estimate before repairs and thinking: {total.requests:,} requests, {total.input_tokens:,} tokens in, "
        f"{total.output_tokens:,} out, " + ("cost unknown (add --price IN,OUT)." if cost is None else f"${cost:.4f}.")
    )


class Tally:
    """Keeps counts and a few names, never the stories."""

    def __init__(self, plan: Plan, progress: PlainProgress, stream: Output | None, *, strict: bool) -> None:
        self._plan = plan
        self._total = sum(1 for _ in plan)
        self._progress = progress
        self._stream = stream
        self._strict = strict
        self._states: Counter[str] = Counter()
        self._incomplete = 0
        self._named: dict[str, list[str]] = {"failed": [], "incomplete": [], "weak": []}
        self._code = Exit.OK
        self._show_progress()

    def add(self, result: Result) -> None:
        story = result.story
        self._states[result.state] += 1
        if result.error:
            self._code = max(self._code, exit_code_for(result.error))
            self._name("failed", f"Failed: {result.job.name}: {result.error}")
        elif story and not story.ok:
            self._incomplete += 1
            lacks = f"lacks {', '.join(story.missing)}" if story.text else "no story could be read"
            self._name("incomplete", f"Incomplete: {result.job.name}: {lacks}")
        if story:
            self._code = max(self._code, verdict_on(story, strict=self._strict))
            if not self._named["weak"]:
                self._named["weak"] += [finding.message for finding in story.findings if finding.code == "weak-model"]
        self._show_progress()
        if story and self._stream and result.state != "found":
            self._stream.deliver([story])

    def summarise(self, run: Run, folder: Folder, budget: Budget | None) -> Exit:
        for line in (line for lines in self._named.values() for line in lines):
            if not (run.error and line.endswith(str(run.error))):  # That one is said last, once.
                say(line)
        states = self._states
        left = self._total - states.total()
        counts = {"done before": states["found"], "failed": states["failed"], "left": left}
        details = "".join(f", {count:,} {label}" for label, count in counts.items() if count)
        say(f"{self._total:,} stories in {folder.path}: {states['written']:,} written{details}.")
        if self._incomplete:
            say(f"{self._incomplete:,} of them lack words. --redo-incomplete tries those again.")
        if earlier := folder.other_records(job.name for job in self._plan.all_jobs()):
            say(f"Kept {earlier:,} other record{'s' * (earlier > 1)} there, of an earlier list or setting.")
        if budget:
            say(f"This run cost {'about ' if budget.guessed else ''}${budget.spent:.4f}.")
        if run.over_budget:
            say("Stopped at --max-cost: one more story could exceed it. Run again to go on.")
        elif left or states["failed"]:
            say("Run the same command again to do what is left.")
        return max(self._code, Exit.INCOMPLETE if left else Exit.OK)

    def _name(self, kind: str, line: str) -> None:
        if len(self._named[kind]) < NAMED_AT_MOST:
            self._named[kind].append(line)
        elif kind == "failed":
            say(line)

    def _show_progress(self) -> None:
        troubles = {"incomplete": self._incomplete, "failed": self._states["failed"]}
        label = "Stories" + "".join(f", {count:,} {kind}" for kind, count in troubles.items() if count)
        self._progress.count(label, self._states.total(), self._total)
