import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from storygen.core.reporter import SILENT
from storygen.models.embedded import open_embedded
from storygen.models.embedded.catalogue import TINY


@pytest.fixture(scope="session")
def tiny():
    model = open_embedded("tiny", "en", timeout=None, reporter=SILENT)
    yield model
    model.close()


@pytest.fixture
def tiny_file(tiny):
    return TINY.path


class Hub(ThreadingHTTPServer):
    """Serves `content` under every name, unless told to refuse, to stall, or to stop halfway."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.content = bytes(range(256)) * 8192
        self.status = 200
        self.stall = self.pause_halfway = self.corrupt = False
        self.claimed_size = None
        self.release = threading.Event()
        self.starts = []

    def handle_error(self, request, address):
        """Clients hang up on purpose."""


class HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        if hub.stall:
            hub.release.wait()
        self.send_response(hub.status)
        self.send_header("ETag", hashlib.sha256(hub.content).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("X-HF-Warning", "rate; Log in for faster downloads")
        self.send_header("Content-Length", str(hub.claimed_size or len(hub.content)))
        self.end_headers()

    def do_GET(self):
        hub = self.server
        if "/resolve/" not in self.path:
            return self.send_error(404)
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")[0])
        hub.starts.append(start)
        rest = hub.content[start:][:: -1 if hub.corrupt else 1]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(rest)))
        self.end_headers()
        self.wfile.write(rest[: len(rest) // 2])
        if hub.pause_halfway:
            hub.release.wait()
        return self.wfile.write(rest[len(rest) // 2 :])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.release.set()
        server.shutdown()


PRELUDE = """
import sys
from storygen.core.errors import StorygenError
from storygen.models.embedded import *
from storygen.core.reporter import Reporter

class Printer(Reporter):
    def warn(self, message): print("warn", message, flush=True)
    def status(self, message): print("status", message, flush=True)
    def download(self, name, done, total): print("download", done, total, flush=True)

def load(spec, code="en"):
    return open_embedded(spec, code, timeout=None, reporter=Printer())

try:
    exec(sys.argv[1])
except StorygenError as error:
    print(type(error).__name__, error)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.fixture
def start(hub, tmp_path):
    """Runs code in a new process that has an empty cache and knows only the test's hub."""
    processes = []

    def run(code, **variables):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        own = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "XDG_CACHE_HOME": str(tmp_path)}
        process = subprocess.Popen(
            [sys.executable, "-c", PRELUDE, code],
            env={**inherited, **own, "NO_PROXY": "127.0.0.1", **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=tmp_path,
        )
        processes.append(process)
        return process

    yield run
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def run(start):
    """The lines that the code prints. Nothing may reach stderr."""

    def finish(code, **variables):
        output, errors = start(code, **variables).communicate(timeout=300)
        assert errors == ""
        return output.splitlines()

    return finish


@pytest.fixture
def tiny_on_disk(tiny_file, tmp_path):
    copy = tmp_path.joinpath("storygen", *tiny_file.parts[-5:])
    copy.parent.mkdir(parents=True)
    copy.symlink_to(tiny_file)
    return copy
