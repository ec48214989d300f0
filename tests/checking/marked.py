"""Trial sentences, written `WORD :: text`, with marks that say what must happen:

    [form]   the model tagged it, and it keeps its highlight
    {form}   the model tagged it, and it loses its highlight
    <form>   the model left it untagged, and it is found

Nothing else may be highlighted. Where a line has several words, a mark names its own: `[form=word]`.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from storygen.checking import check_draft
from storygen.core.story import Draft, Entry, Tag
from storygen.language.tags import resolve_language
from storygen.vocabulary import from_words

TRIALS = Path(__file__).parent / "trials"
_MARK = re.compile(r"([\[{<])([^=\]}>]+)(?:=([^\]}>]+))?[\]}>]")


@dataclass(frozen=True)
class Trial:
    lang: str
    words: tuple[str, ...]
    draft: Draft
    expected: tuple[Tag, ...]

    def check(self):
        return check_draft(self.draft, [Entry(word, word) for word in self.words], resolve_language(self.lang))

    def highlights(self):
        """What is highlighted and what should be, each as the letters of every word."""
        found = [Tag(span.word, *part) for span in self.check().spans for part in span.parts]
        return self._letters(found), self._letters(self.expected)

    def _letters(self, tags):
        letters = {}
        for tag in sorted(tags, key=lambda tag: tag.start):
            letters[tag.word] = letters.get(tag.word, "") + re.sub(r"[\s-]", "", self.draft.text[tag.start : tag.end])
        return letters


def parse(line, lang):
    listed, _, marked = line.rpartition(" :: ")
    words = listed.split("; ") if listed else []
    text, tags, expected, position = "", [], [], 0
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()] + mark[2]
        position = mark.end()
        words += [mark[3]] if mark[3] else []
        tag = Tag(mark[3] or words[0], len(text) - len(mark[2]), len(text))
        tags += [tag] if mark[1] != "<" else []
        expected += [tag] if mark[1] != "{" else []
    return Trial(lang, tuple(dict.fromkeys(words)), Draft(text + marked[position:], tuple(tags)), tuple(expected))


def read_trials(path):
    """The lines of a file that is named after its language, but for comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [(line, path.name.partition(".")[0]) for line in lines if line and not line.startswith("#")]


# The verdicts that are right for each kind of hard case. The first two kinds are tagged, and the others are not.
EXPECTED = {
    "invented": [None],
    "uninflected": [None, "probable"],
    "homograph": [None, "probable"],
    "right": ["verified"],
}


def check_case(case):
    """`word` is an entry as a list has it, and `marked` a sentence with the use in brackets."""
    language = resolve_language(case["lang"])
    (entry,) = from_words([case["word"]], language).entries
    draft = parse(f"{entry.word} :: {case['marked']}", case["lang"]).draft
    is_tagged = case["kind"] in ("invented", "uninflected")
    return check_draft(draft if is_tagged else Draft(draft.text), [entry], language), draft.tags


def verdict_on(case):
    checked, tags = check_case(case)
    touched = (s for s in checked.spans for start, end in s.parts for t in tags if start < t.end and t.start < end)
    return next((span.verdict for span in touched), None)
