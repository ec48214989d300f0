"""Share of true forms kept, and of wrong words accepted: python tests/benchmarks/forms.py FOLDER [--errors]

FOLDER holds LANG.jsonl, each line with `kind` (`form` for a true form), `word`, `sentence`, `start` and `end`.
Odd lines are the tuning half, and even lines are held out. --errors lists the tuning half's mistakes only.
"""

import argparse
import json
from pathlib import Path

from storygen.checking import check_draft
from storygen.core.story import Draft, Entry, Tag
from storygen.language.tags import resolve_language


def verdict(case, language, *, tagged):
    word, start, end = case["word"], case["start"], case["end"]
    draft = Draft(case["sentence"], (Tag(word, start, end),) if tagged else ())
    spans = check_draft(draft, [Entry(word, word)], language).spans
    return next((span.verdict for span in spans for first, last in span.parts if first < end and start < last), None)


def share(verdicts):
    return f"{sum(map(bool, verdicts))}/{len(verdicts)}"


def report(name, half, cases, *, errors):
    language = resolve_language(name)
    true = [case for case in cases if case["kind"] == "form"]
    wrong = [case for case in cases if case["kind"] != "form"]
    kept, accepted, found, misfound = (
        [verdict(case, language, tagged=tagged) for case in part] for tagged in (True, False) for part in (true, wrong)
    )
    print(
        f"{name} {half:8}  tagged: true {share(kept)} ({kept.count('verified')} verified), wrong {share(accepted)}"
        f"  untagged: true {share(found)}, wrong {share(misfound)}"
    )
    for case, result in zip(true + wrong, kept + accepted, strict=True):
        if errors and bool(result) != (case["kind"] == "form"):
            print("   ", case["kind"], case["word"], case["sentence"][case["start"] : case["end"]])


def false_alarms(name, cases):
    """The treebank's own typos count too."""
    sentences = list(dict.fromkeys(case["sentence"] for case in cases))
    checked = [check_draft(Draft(sentence), [], resolve_language(name)) for sentence in sentences]
    alarms = [each.text for one in checked for each in one.misspelled]
    others = [finding.code for one in checked for finding in one.findings if finding.code != "misspelled"]
    print(f"{name} misspelled: {len(alarms)} in {len(' '.join(sentences).split())} words:", *alarms, *others)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--errors", action="store_true")
parser.add_argument("--only", default="*", help="a pattern of languages")
arguments = parser.parse_args()
for path in sorted(arguments.folder.glob(f"{arguments.only}.jsonl")):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    report(path.stem, "tuning", cases[::2], errors=arguments.errors)
    report(path.stem, "held out", cases[1::2], errors=False)
    false_alarms(path.stem, cases)
