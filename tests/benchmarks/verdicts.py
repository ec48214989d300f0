"""How often the check is right on hard cases: python -m tests.benchmarks.verdicts FILE.jsonl [--errors]

Each line has `kind`, `lang`, `word` and `marked`, a sentence with the use in brackets.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from tests.checking.marked import EXPECTED, verdict_on

cases = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
right, total = Counter(), Counter()
for case in cases:
    verdict = verdict_on(case)
    for key in (case["kind"], f"{case['kind']} {case['lang']}"):
        total[key] += 1
        right[key] += verdict in EXPECTED[case["kind"]]
    if "--errors" in sys.argv and verdict not in EXPECTED[case["kind"]]:
        print(case["kind"], verdict, case["word"], case["marked"], sep=" | ")
for kind in EXPECTED:
    languages = (f"{key.split()[1]} {right[key]}/{total[key]}" for key in total if key.startswith(f"{kind} "))
    print(f"{kind:12}{right[kind]}/{total[kind]} = {right[kind] / total[kind]:.1%}  ({', '.join(languages)})")
