import os
import subprocess
import sys

import pytest

from tests.scripted import GOOD


def shell(line, tmp_path):
    command = ["bash", "-c", f'storygen() {{ "$0" -m storygen "$@"; }}; {line}', sys.executable]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, check=False)


@pytest.mark.parametrize("line", ["check -l en <&-", "words - -l en <&-", "words starter -l en >&-", "make -l en <&-"])
def test_a_closed_stream_is_one_line(tmp_path, line):
    result = shell(f"storygen {line}", tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_the_work_goes_on_without_stderr(tmp_path, server, redirect):
    result = shell(f"storygen make -w llave -l es {' '.join(server.flags)} {redirect}", tmp_path)
    assert (result.returncode, result.stdout[:5]) == (0, "Marta")


def test_a_deeply_nested_configuration_is_one_line(storygen, home):
    (home / "config.toml").write_text("a = " + "[" * 5000)
    result = storygen("check", "-l", "es", stdin=GOOD)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_a_batch_gets_by_without_threads(storygen, server, tmp_path):
    refuse = (
        'import threading\ndef start(_): raise RuntimeError("can\'t start new thread")\nthreading.Thread.start = start'
    )
    (tmp_path / "sitecustomize.py").write_text(refuse)
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])}
    result = storygen("batch", "-w", "llave", "-l", "es", "--out", "out", *server.flags, env=env)
    assert (result.returncode, len(server.requests)) == (0, 1)


def test_a_file_that_cannot_be_written_costs_nothing(storygen, server):
    result = storygen("make", "-w", "llave", "-l", "es", "-o", "/proc/story.md", *server.flags)
    assert (result.returncode, server.requests) == (2, [])


def test_help_comes_in_groups(storygen):
    headings = [
        line for line in storygen("make", "--help").stdout.splitlines() if line.endswith(":") and line[0] != " "
    ]
    assert headings[:5] == ["Arguments:", "Words:", "Story:", "Model:", "Output:"]
