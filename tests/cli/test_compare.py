import json

import pytest

from storygen.tasks.compare import Rate
from tests.scripted import GOOD, LACKING, WORDS, chat, chat_text, error


@pytest.fixture
def compare(storygen, server):
    return lambda *flags: storygen("compare", "--lang", "es", *server.flags, *flags, stdin="\n".join(WORDS))


def test_counts_totals_and_kept_replies(compare, server, storygen, tmp_path):
    bare = chat(GOOD.partition("\n")[2])
    server.answer(chat(), bare, chat(json.dumps(GOOD)[1:-1]), chat(LACKING), chat_text(GOOD), error(400, "No"), chat())
    result = compare("-m", "other", "--runs", "6", "--no-force", "--price", "1,2", "--out", "raw", "-f", "json")
    first, second = json.loads(result.stdout)["models"]

    counts = ("runs", "errors", "function_calls", "xml_declarations", "double_escaped", "complete")
    assert [first[key] for key in counts] == [6, 1, 4, 3, 1, 4]
    assert [second[key] for key in counts] == [6, 0, 6, 6, 0, 6]
    assert (first["input_tokens"], first["output_tokens"], first["cost_usd"]) == (1500, 1000, 0.0035)
    assert result.returncode == 3
    assert [body["tool_choice"] for body in server.bodies] == ["auto"] * 12
    kept = sorted((tmp_path / "raw").iterdir())
    assert storygen("check", *kept, "--lang", "es", "-f", "json").stdout.count('"ok": true') == 10


def test_the_table_shows_intervals_and_an_unknown_cost(compare):
    result = compare("--runs", "20", "--jobs", "4")
    assert result.returncode == 0
    assert "20/20 = 100% (84-100%)" in result.stdout
    assert "unknown" in result.stdout


def test_a_refused_key_ends_that_models_trial(compare, server):
    server.answer(error(401, "Who?"))
    result = compare("--runs", "20")
    assert (result.returncode, len(server.requests), "Who?" in result.stderr) == (3, 1, True)


def test_wilson_interval():
    assert Rate(11, 20).interval() == pytest.approx((0.3421, 0.7418), abs=1e-4)
    assert Rate(0, 0).interval() is None
