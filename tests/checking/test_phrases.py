"""Words and expressions in sentences. The cases are model-labelled."""

import json
from pathlib import Path

import pytest

from storygen.checking import check_draft
from storygen.core.story import Draft, Entry, Tag
from storygen.language.tags import resolve_language

LINES = (Path(__file__).parents[1] / "data" / "phrases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in LINES], ids=lambda case: f"{case['word']}: {case['sentence']}"
)
def test_highlights(case):
    word, text, tagged = case["word"], case["sentence"], case.get("tagged")
    tags = (Tag(word, text.index(tagged), text.index(tagged) + len(tagged)),) if tagged else ()
    checked = check_draft(Draft(text, tags), [Entry(word, word)], resolve_language(case["lang"]))
    assert [piece for span in checked.spans for piece in span.text.replace("…", "").split()] == case["parts"]
    assert bool(checked.rejected) == bool(tagged and not case["parts"])
    assert "wrong-language" not in [finding.code for finding in checked.findings]
