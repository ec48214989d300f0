"""What the model reads: worked examples as a dialogue, then the story so far, each sentence after its cue."""

from collections.abc import Iterator, Sequence

from storygen.language.tags import Language
from storygen.language.text.sentences import sentence_ranges
from storygen.writing.passes.stepwise.wording import say, style_for

# In characters. These keep the page within the model's context, in any script.
_MAX_STORY = 1200
_MAX_HEADING = 300


class Page:
    def __init__(self, words: Sequence[str], language: Language, so_far: str, topic: str | None) -> None:
        self.language = language
        self.style = style_for(language.code)
        self.words = words
        self.story = so_far
        self.dialogue = (say("system"), *_examples(), _request(words, language, topic))
        self._lines = [f" {_short(so_far[start:end])}" for start, end in sentence_ranges(so_far, language)]

    def add(self, cue: str, sentence: str) -> None:
        self._lines.append(_line(cue, sentence))
        self.story += f" {sentence}"

    def up_to(self, cue: str) -> str:
        if len("".join(self._lines)) > _MAX_STORY:
            # Half goes at once, since the model has to read the rest again after each cut.
            while len("".join(self._lines[1:])) > _MAX_STORY // 2:
                del self._lines[0]
        return say("answer", sentences="".join(self._lines) + say("cue", words=cue))

    def without_cues(self) -> str:
        return say("plain_story", story=self.story[-_MAX_STORY:].strip())


def _examples() -> Iterator[str]:
    for story in style_for("en").examples:
        yield _request(sorted(word for cue, _ in story[:-1] for word in cue.split(", ")), Language("en", "English"))
        yield say("answer", sentences="".join(_line(cue, sentence) for cue, sentence in story))


def _request(words: Sequence[str], language: Language, topic: str | None = None) -> str:
    return say(
        "request",
        words=_short(", ".join(words)),
        language="" if language.code == "en" else say("in_language", language=language.name),
        topic=say("about", topic=_short(topic)) if topic else "",
    )


def _line(cue: str, sentence: str) -> str:
    return f"{say('cue', words=cue)} {sentence}"


def _short(text: str) -> str:
    return " ".join(text.split())[:_MAX_HEADING]
