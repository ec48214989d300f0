"""Running a declared function's command: no shell, a time limit and a cap on its output."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress

from storygen.core.chat import Json

MAX_OUTPUT_BYTES = 16_000
POLL_SECONDS = 0.02


class CommandFailed(Exception):
    """Its message goes to the model, so it never holds what the command wrote to stderr."""


def run_command(command: Sequence[str], arguments: Json, *, timeout: float) -> str:
    # Files, since a pipe can block us on a child that reads nothing or on a grandchild that lives on.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        stdin.write(json.dumps(arguments).encode())
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise CommandFailed(f"its command could not be started ({getattr(error, 'strerror', error)})") from None
        try:
            _watch(process, stdout.fileno(), timeout)
        finally:
            _end(process)
        stdout.seek(0)
        return stdout.read(MAX_OUTPUT_BYTES).decode(errors="replace").strip()


def _watch(process: subprocess.Popen[bytes], output: int, timeout: float) -> None:
    deadline = time.monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_SECONDS)
        if os.fstat(output).st_size > MAX_OUTPUT_BYTES:
            raise CommandFailed(f"it printed more than {MAX_OUTPUT_BYTES:,} bytes")
        if process.returncode == 0:
            return
        if process.returncode is not None:
            raise CommandFailed(f"it ended with exit code {process.returncode}")
        if time.monotonic() > deadline:
            raise CommandFailed(f"it took more than {timeout:g} s")


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
