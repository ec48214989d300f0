"""The quiz in the terminal."""

import io
import sys
from contextlib import suppress
from importlib import import_module

from rich.text import Text

from storygen.cli.streams import console, is_terminal, one_line, say
from storygen.core.errors import InputError
from storygen.core.story import Story
from storygen.export.outline import PROBABLE_NOTE, notices, printable
from storygen.storage import practice_log
from storygen.study.cloze import MASK, Piece, unaccented
from storygen.study.quiz import Outcome, Question, Quiz

_WIDTH = 88
_FEEDBACK: dict[Outcome, tuple[str, str]] = {
    "right": ("✓ Right:", "green"),
    "accent": ("~ Mind the accents:", "yellow"),
    "wrong-form": ("~ Right word, wrong form. The story has:", "yellow"),
    "wrong-word": ("✗ Wrong word. The story has:", "red"),
    "skipped": ("– Skipped. The story has:", "dim"),
}


def run_quiz(story: Story, *, word_bank: bool) -> None:
    quiz = Quiz(story)
    if not quiz.questions:
        reasons = " ".join(notices(story))
        raise InputError(f"Story {story.id} has no words to ask. {reasons} Choose another from `storygen history`.")
    _prepare_input()
    session = _Session(quiz)
    session.introduce(word_bank=word_bank)
    try:
        for question in quiz.questions:
            session.ask(question)
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        session.sum_up()
        raise
    session.sum_up()


class _Session:
    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._console = console()
        self._numbers = {question.span: number for number, question in enumerate(quiz.questions, start=1)}
        self._outcomes: dict[str, Outcome] = {}
        self._is_saving = True

    def introduce(self, *, word_bank: bool) -> None:
        """The title waits until the end: it often holds an answer."""
        self._show(Text(f"Fill in the blanks · {self._quiz.language.name}", "bold"))
        for warning in dict.fromkeys(self._quiz.story.warnings):
            self._show(Text(f"Warning: {one_line(warning)}", "bold red"))
        for paragraph in self._quiz.paragraphs:
            self._show(Text(), self._passage(paragraph))
        if any(piece.word and piece.span not in self._numbers for pieces in self._quiz.paragraphs for piece in pieces):
            self._show(Text(), Text(f"{MASK} hides a word that would give an answer away.", "dim"))
        if word_bank:
            words = sorted((question.word.word for question in self._quiz.questions), key=unaccented)
            self._show(Text(), Text.assemble(("Word bank: ", "bold"), one_line(" · ".join(words))))
        self._show(Text(), Text("Type each word as the sentence needs it. Enter alone skips; Ctrl-C stops.", "dim"))

    def ask(self, question: Question) -> None:
        counter = f"{self._numbers[question.span]}/{len(self._numbers)}  "
        self._show(Text(), Text.assemble((counter, "bold"), self._passage(question.sentence, question)))
        self._show(Text.assemble(("Hint: ", "dim"), one_line(question.hint)))
        if len(question.span.parts) > 1:
            self._show(Text(f"It has {len(question.span.parts)} parts: type them in order.", "dim"))
        if question.span.verdict == "probable":
            self._show(Text(f"The answer is only probable: {PROBABLE_NOTE}.", "yellow"))

        answer = input("> ")
        if not sys.stdin.isatty():
            print(one_line(answer)[:_WIDTH])
        outcome = self._outcomes[question.word.word] = self._quiz.grade(question, answer)
        self._save(question, outcome)

        verdict, style = _FEEDBACK[outcome]
        form, word = one_line(question.span.text), one_line(question.word.word)
        self._show(Text.assemble((verdict, style), " ", (form, "bold"), f" ({word})" if word != form else ""))

    def sum_up(self) -> None:
        story = self._quiz.story
        missed = [word for word, outcome in self._outcomes.items() if outcome != "right"]
        left = len(self._numbers) - len(self._outcomes)
        score = f"{len(self._outcomes) - len(missed)} of {len(self._outcomes)} right"
        self._show(Text(), Text(f"{score}, {left} not answered." if left else f"{score}.", "bold"))
        if missed:
            follow_up = " Missed words come first in the next --pick." if self._is_saving else ""
            self._show(Text(f"To practise: {one_line(', '.join(missed))}.{follow_up}"))
        if story.title and not left:
            self._show(Text(f"The story was “{one_line(story.title)}”.", "dim"))
        for notice in notices(story):
            self._show(Text(f"Warning: {one_line(notice)}", "yellow"))

    def _save(self, question: Question, outcome: Outcome) -> None:
        """After each answer, so that no way of leaving loses one."""
        if self._is_saving:
            try:
                practice_log.record_answer(self._quiz.story, question.word.word, outcome)
            except InputError as error:
                self._is_saving = False
                say(f"{error} The quiz goes on, but its results are not kept.")

    def _passage(self, pieces: list[Piece], asked: Question | None = None) -> Text:
        text = Text()
        for piece in pieces:
            if piece.word is None or piece.word in self._outcomes:
                text.append(printable(piece.text))
            elif piece.span and piece.span in self._numbers:
                doubt = "?" if piece.span.verdict == "probable" else ""
                style = "bold cyan" if asked is None or asked.span == piece.span else "dim"
                text.append(f"__{self._numbers[piece.span]}{doubt}__", style)
            else:
                text.append(MASK, "dim")
        return text

    def _show(self, *lines: Text) -> None:
        for line in lines:
            self._console.print(line, width=_WIDTH, soft_wrap=not is_terminal(sys.stdout))


def _prepare_input() -> None:
    if not sys.stdin:
        raise InputError("The quiz has no input to read. Run it in a terminal, or pipe the answers in.")
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and edits lines itself.
            import_module("readline")
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
