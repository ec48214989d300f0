"""HTTP. Every request has a deadline and a cap on its answer, and no redirect is followed."""

import json
import queue
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, dropwhile
from typing import Any
from urllib.parse import urlsplit

import httpx
from sseclient import SSEClient

from storygen.core.errors import InputError, ModelError
from storygen.core.workers import start_thread

CONNECT_SECONDS = 10
# Each token of a stream comes in an envelope of its own.
STREAM_OVERHEAD = 20
Listener = Callable[[str], None]


class Unreachable(ModelError):
    """No connection could be made."""


class BrokenConnection(ModelError):
    """The connection ended before the answer did."""


class DeadlinePassed(ModelError):
    """The answer did not arrive in time."""


class Oversized(ModelError):
    """The answer was over the limit."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    text: str
    was_streamed: bool = False


class Transport:
    """Shared connections to one address."""

    def __init__(self, url: str, *, timeout: float, max_bytes: int, headers: Mapping[str, str] | None = None) -> None:
        try:
            self._url = httpx.URL(url)
            host = self._url.host
            parts = urlsplit(url)
            valid = self._url.scheme in ("http", "https") and host.encode("idna") and parts.port != 0
        except (httpx.InvalidURL, ValueError):
            valid = False
        if not valid:
            raise InputError("The server's address is no web address. It should look like http://localhost:8080/v1.")

        # Without a password or query, which may hold a key.
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._timeout = timeout
        self._max_bytes = max_bytes
        try:
            self._client = httpx.Client(
                headers={"content-type": "application/json", "accept-encoding": "identity", **(headers or {})},
                timeout=httpx.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS)),
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
                # Loading certificates is slow, and plain HTTP needs none: it gets a context that trusts nobody.
                verify=self._url.scheme == "https" or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                trust_env=self._url.scheme == "https" or host not in ("localhost", "127.0.0.1", "::1"),
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            raise InputError("Cannot set up HTTP. Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE.") from error

    def post(self, body: Any, listener: Listener | None = None) -> Response:
        """If the answer turns out to be events, the listener gets the data of each, and the response has no text."""
        # httpx times each read, never the whole: a server that drips could hold it for ever.
        outcome: queue.SimpleQueue[Response | Exception] = queue.SimpleQueue()

        def exchange() -> None:
            try:
                outcome.put(self._exchange(json.dumps(body).encode(), listener))
            except Exception as error:
                outcome.put(error)

        start_thread(exchange)
        try:
            result = outcome.get(timeout=self._timeout)
        except queue.Empty:
            raise self._late() from None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._client.close()

    def _exchange(self, content: bytes, listener: Listener | None) -> Response:
        deadline = time.monotonic() + self._timeout
        try:
            with self._client.stream("POST", self._url, content=content) as response:
                status, headers = response.status_code, dict(response.headers)
                chunks = dropwhile(bytes.isspace, self._capped(response.iter_bytes(), deadline, STREAM_OVERHEAD))
                first = next(chunks, b"")
                # Some servers ignore `stream`, and some give the wrong content type.
                if listener and status == 200 and first.lstrip()[:1] in (b"d", b"e", b"i", b"r", b":"):
                    for event in SSEClient(chain([first], chunks)).events():
                        listener(event.data)
                    return Response(status, headers, "", was_streamed=True)
                received = b"".join(self._capped(chain([first], chunks), deadline))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Unreachable(
                f"Cannot reach {self.address}: {error}. Check the address, and that the server is running."
            ) from None
        except httpx.TimeoutException:
            raise self._late() from None
        except (httpx.HTTPError, UnicodeDecodeError):
            raise BrokenConnection(f"The connection to {self.address} broke off. Try again.") from None
        return Response(status, headers, received.decode(errors="replace"))

    def _capped(self, chunks: Iterator[bytes], deadline: float, overhead: int = 1) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > self._max_bytes * overhead:
                limit = f"{self._max_bytes / 1e6:g} MB"
                raise Oversized(f"The answer from {self.address} is over the limit of {limit}. Ask for less.")
            if time.monotonic() > deadline:
                raise self._late()
            yield chunk

    def _late(self) -> DeadlinePassed:
        return DeadlinePassed(f"{self.address} gave no answer within {self._timeout:g} s. Allow more with --timeout.")


def post_json(url: str, body: Any, *, timeout: float, max_bytes: int) -> Any:
    """One request, with no retry."""
    with closing(Transport(url, timeout=timeout, max_bytes=max_bytes)) as transport:
        response = transport.post(body)
    if response.status != 200:
        raise ModelError(f"{transport.address} answered with HTTP {response.status}. Check the address.")
    try:
        return json.loads(response.text)
    except (ValueError, RecursionError):
        raise ModelError(f"The answer from {transport.address} is not JSON. Check the address.") from None
