import json
import resource
import signal
import threading
from collections import Counter

import pytest

from storygen import check_reply
from tests.scripted import asked_words, chat, chat_text, error, obliging, user_text, using, xml

WORDS = ["sol", "luna", "mar", "pan", "gato", "perro", "casa", "mesa", "libro", "flor", "agua", "tren"]


@pytest.fixture
def command(server, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    server.answer(obliging)
    return ["batch", "words.txt", "--lang", "es", "--out", "out", "--words-per-story", "2", *server.flags]


@pytest.fixture
def batch(storygen, command):
    return lambda *flags: storygen(*command, *flags)


@pytest.fixture
def records(tmp_path):
    return lambda: {path.stem: json.loads(path.read_bytes()) for path in sorted((tmp_path / "out").glob("*.json"))}


def first_words(server):
    return [asked_words(body)[0] for body in server.bodies]


def test_a_list_becomes_records_and_a_second_run_buys_nothing(batch, server, records, tmp_path, storygen):
    check_reply(using(WORDS), "es")  # Idle connections would expire while the dictionary is first built.
    result = batch("--format", "json", "--jobs", "2")
    assert result.returncode == 0
    assert [word["word"] for record in records().values() for word in record["words"]] == WORDS
    assert sorted(map(json.loads, result.stdout.splitlines()), key=str) == sorted(records().values(), key=str)
    assert len({request.port for request in server.requests}) <= 2

    again = batch("--format", "md", "-o", "out/book.html")
    assert (again.returncode, len(server.requests), "6 done before" in again.stderr) == (0, 6, True)
    assert len(list((tmp_path / "out").glob("*.md"))) == 6
    assert "tren" in (tmp_path / "out" / "book.html").read_text(encoding="utf-8")
    assert storygen("history").stdout == ""


def test_a_changed_list_or_setting_is_new_work(batch, server, records, tmp_path):
    batch()
    (tmp_path / "words.txt").write_text("\n".join([*WORDS[:-1], "tren - train"]))
    assert "1 other record" in batch().stderr
    assert len(server.requests) == 7
    assert "7 other records" in batch("--level", "B1").stderr
    batch("--count", "2")
    assert len(server.requests) == len(records()) == 19


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_goes_on_where_it_was(batch, command, start_storygen, server, records, stop):
    server.answer(obliging, obliging, obliging, server.hang)
    process = start_storygen(*command, "--jobs", "2")
    server.wait_for(5)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == (-9 if stop == signal.SIGKILL else 128 + stop)
    before = records()

    server.answer(obliging)
    assert batch().returncode == 0
    assert (len(before), len(server.requests), len(records())) == (3, 3, 6)
    assert before.items() <= records().items()


def test_a_full_disk_stops_the_run_before_anything_is_bought(batch, command, start_storygen, server, records):
    process = start_storygen(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert "Cannot write" in process.communicate(timeout=60)[1]
    assert (process.returncode, server.requests, records()) == (2, [], {})
    assert batch().returncode == 0


def test_a_damaged_record_is_written_again_and_an_unmoved_one_is_kept(batch, server, records, tmp_path):
    batch()
    first, second, *_ = (tmp_path / "out" / f"{name}.json" for name in records())
    first.write_text("{")
    second.rename(tmp_path / "out" / ".work" / f"{second.stem}.partial")
    server.answer(obliging)
    assert (batch().returncode, first_words(server), len(records())) == (0, ["sol"], 6)


def test_two_runs_share_the_work(command, start_storygen, server, records):
    both_running = threading.Barrier(2)

    def meet(body):
        both_running.wait(60)
        return obliging(body)

    server.answer(meet, meet, obliging)
    processes = [start_storygen(*command, "--jobs", "1") for _ in range(2)]
    assert [process.wait(120) for process in processes] == [0, 0]
    assert sorted(first_words(server)) == sorted(WORDS[::2])
    assert len(records()) == 6


def test_shards_cover_the_job_once(batch, server):
    for shard in ("1/4", "2/4", "3/4", "4/4"):
        result = batch("--shard", shard)
        assert (result.returncode, "other record" in result.stderr) == (0, False)
    assert Counter(first_words(server)) == Counter(WORDS[::2])
    assert batch("--shard", "0/4").returncode == 2


def test_an_incomplete_story_is_done_unless_asked_again(batch, server, records):
    server.answer(chat(xml("Hace [sol|sol].")), obliging)
    assert batch("--jobs", "1", "--repairs", "0").returncode == 1
    server.answer(chat_text("No."))
    assert (batch("--repairs", "0").returncode, server.requests) == (1, [])
    batch("--repairs", "0", "--redo-incomplete")
    assert next(iter(records().values()))["text"] == "Hace sol."
    server.answer(obliging)
    assert (batch("--repairs", "0", "--redo-incomplete").returncode, first_words(server)) == (0, ["sol"])


def test_one_failure_does_not_stop_the_rest(batch, server, records):
    server.answer(lambda body: error(400, "Not this one") if "mar" in asked_words(body) else obliging(body))
    result = batch()
    assert (result.returncode, len(records())) == (3, 5)
    assert "Failed: words-0002-" in result.stderr


def test_a_billing_error_stops_the_run(batch, server, records):
    server.answer(obliging, error(429, "Out of credit", type="insufficient_quota"))
    result = batch("--jobs", "1")
    assert (result.returncode, len(server.requests), len(records())) == (3, 2, 1)
    assert result.stderr.count("Out of credit") == 1


def test_a_rate_limit_holds_every_worker(batch, server):
    def after_the_limit_is_known(body):
        threading.Event().wait(0.7)
        return obliging(body)

    def limit(_):
        server.wait_for(2)
        return error(429, "Slow down", {"retry-after": "2"})

    server.answer(limit, after_the_limit_is_known, obliging)
    assert batch("--jobs", "2").returncode == 0
    assert min(request.at for request in server.requests[2:]) - server.requests[0].at >= 2


def usage(output_tokens):
    return lambda body: obliging(body) | {"usage": {"prompt_tokens": 300, "completion_tokens": output_tokens}}


def test_a_budget_is_a_ceiling_though_later_stories_are_dearer(batch, server, records):
    assert batch("--max-cost", "1").returncode == 2
    server.answer(usage(10), lambda body: usage(body["max_tokens"])(body))
    result = batch("--price", "10,100", "--max-cost", "1.2", "--jobs", "32", "--count", "8")
    assert (result.returncode, "Stopped at --max-cost" in result.stderr) == (1, True)
    assert 0.6 < sum(record["cost_usd"] for record in records().values()) <= 1.2


@pytest.mark.parametrize("kind", ["time-out", "oversized", "uncounted"])
def test_what_reports_no_tokens_is_not_free(batch, server, kind):
    uncounted = lambda body: obliging(body) | {"usage": None}  # noqa: E731
    server.answer({"time-out": server.hang, "oversized": chat("x" * 1_100_000), "uncounted": uncounted}[kind])
    result = batch("--price", "1000,1", "--max-cost", "2", "--timeout", "1" if kind == "time-out" else "60")
    assert len(server.requests) == 2
    assert "cost about $" in result.stderr


def test_a_word_added_at_the_top_is_the_only_new_work(batch, server, records, tmp_path):
    batch("--count", "2")
    for number, new in enumerate([["nube"], ["río", "nube"]], 1):
        (tmp_path / "words.txt").write_text("\n".join([*new, *WORDS[:-1]]))
        server.answer(obliging)
        assert batch("--count", "2", "-o", "all.jsonl").returncode == 0
        assert [asked_words(body) for body in server.bodies] == [new[:1]] * 2
        assert len((tmp_path / "all.jsonl").read_text("utf-8").splitlines()) == len(records()) == 12 + 2 * number
    server.answer(obliging)
    batch("--words-per-story", "7")
    assert sorted(len(asked_words(body)) for body in server.bodies) == [6, 7]


def test_copies_get_different_plots_and_pick_narrows_the_list(batch, server):
    batch("--count", "5", "--pick", "2")
    assert set(first_words(server)) == {"sol"}
    assert len({user_text(body) for body in server.bodies}) == 5


def test_quiet_prints_only_problems_and_a_book_takes_its_title(batch, server, tmp_path):
    result = batch("--quiet", "-o", "book.html", "--title", "Mi libro")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert "<title>Mi libro</title>" in (tmp_path / "book.html").read_text("utf-8")
    server.answer(error(400, "Not this one"))
    assert "Not this one" in batch("--quiet", "--topic", "rain").stderr


def test_a_newer_record_is_left_alone_and_one_with_no_story_is_not_done(batch, server, records, tmp_path):
    server.answer(obliging, chat_text("No."), obliging)
    batch("--jobs", "1", "--repairs", "0")
    first = tmp_path / "out" / f"{next(iter(records()))}.json"
    first.write_text('{"schema": 2}')
    server.answer(obliging)
    assert "newer storygen" in batch("--repairs", "0").stderr
    assert (first_words(server), first.read_text()) == (["mar"], '{"schema": 2}')


def test_two_runs_redo_a_story_once(batch, command, start_storygen, server):
    def lacking(_):
        threading.Event().wait(0.5)
        return chat(xml("Hoy hace mucho [sol|sol] en el pueblo."))

    server.answer(lacking)
    batch("--repairs", "0", "--jobs", "6")
    server.answer(lacking)
    processes = [start_storygen(*command, "--repairs", "0", "--redo-incomplete", "--jobs", "1") for _ in range(2)]
    assert [process.wait(120) for process in processes] == [1, 1]
    assert len(server.requests) == 6


def test_dry_run_sends_and_writes_nothing(batch, server, tmp_path):
    plan = json.loads(batch("--dry-run", "--price", "1,1", "--format", "json").stdout)
    assert (plan["stories"], plan["left"]) == (6, 6)
    assert plan["cost_usd"] == pytest.approx((plan["input_tokens"] + plan["output_tokens"]) / 1e6, rel=0.01)
    assert not server.requests
    assert not (tmp_path / "out").exists()
