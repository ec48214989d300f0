"""A model behind HTTP: retries, and going on without what the server refuses."""

import re
from dataclasses import replace
from typing import Literal

from storygen.core.chat import MAX_REPLY_BYTES, Json, Reply, Request
from storygen.core.errors import AccessError, ModelError
from storygen.core.reporter import Reporter
from storygen.models.choice import ServerChoice
from storygen.models.faults import Fault, decode, find_fault
from storygen.models.pacing import LONGEST_WAIT_SECONDS, Pacer, backoff
from storygen.models.transport import BrokenConnection, DeadlinePassed, Transport, Unreachable
from storygen.models.wire import WIRES

Feature = Literal["forcing", "tools", "limit"]

# A request that ran out of time may have been charged, and a server that has never answered is most likely not there.
RETRIES_AFTER_DEADLINE = 1
RETRIES_BEFORE_FIRST_CONTACT = 2
# A shorter key is a placeholder such as "none", which a story may well hold.
SHORTEST_SECRET = 8

_GOING_ON = {
    "forcing": "refuses a forced call, so the choice is left to it",
    "tools": "has no tools, so it is asked for plain XML",
    "limit": "refuses the limit on its answer, so none is sent",
}


class ServerModel:
    def __init__(self, choice: ServerChoice, *, timeout: float, retries: int, reporter: Reporter) -> None:
        self.name = choice.name
        self._choice = choice
        self._wire = wire = WIRES[choice.provider.wire]
        self._key = choice.provider.key()
        headers = {**wire.headers, **({wire.key_header: wire.key_prefix + self._key} if self._key else {})}
        self._transport = Transport(choice.provider.url(), timeout=timeout, max_bytes=MAX_REPLY_BYTES, headers=headers)
        self._retries = retries
        self._reporter = reporter
        self._pacer = Pacer()
        self._refused: set[Feature] = set()
        self._has_answered = False

    def send(self, request: Request) -> Reply:
        try:
            return self._send(request)
        except AccessError as error:
            self._pacer.stop_all(str(error))
            raise

    def close(self) -> None:
        self._pacer.stop_all("The run was stopped.")
        self._transport.close()

    def _send(self, request: Request) -> Reply:
        failures = 0
        wait = 0.0
        while True:
            self._pacer.wait(wait)
            refused = frozenset(self._refused)
            try:
                result = self._post(self._body(request, refused))
            except (Unreachable, BrokenConnection, DeadlinePassed) as error:
                wait = self._wait_after_silence(error, failures)
            else:
                if isinstance(result, Reply):
                    return result
                if self._give_way(result, request, refused):
                    wait = 0
                    continue
                wait = self._wait_after_fault(result, failures)
            failures += 1
            self._reporter.status(f"{self.name} failed; retry {failures} of {self._retries}")

    def _body(self, request: Request, refused: frozenset[Feature]) -> Json:
        if "forcing" in refused:
            request = replace(request, force=False)
        if "tools" in refused:
            request = replace(request, functions=(), user=f"{request.user}\n\n{request.without_functions}")
        return self._choice.body(request, limited="limit" not in refused)

    def _post(self, body: Json) -> Reply | Fault:
        response = self._transport.post(body)
        self._has_answered = True
        if len(self._key) >= SHORTEST_SECRET:
            echoed = re.escape(self._key).replace("/", r"\\?/")
            response = replace(response, text=re.sub(echoed, "[key]", response.text))
        content = decode(response)
        if fault := find_fault(response, content):
            return Reply(text=fault.reason, stop="refused") if fault.is_filtered else fault
        if not (isinstance(content, dict) and self._wire.recognises(content)):
            raise ModelError(f"The answer from {self._transport.address} is no model's reply. Check the address.")
        return self._wire.parse(content)

    def _give_way(self, fault: Fault, request: Request, refused: frozenset[Feature]) -> bool:
        """Gives up one feature that the fault blames, for this request and all later ones."""
        if fault.is_billing or fault.is_authentication:
            return False
        about_tools = fault.objects_to(r"tool|function|forc(e|ing)")
        # Once a call has come back, the model does have tools.
        may_lack_tools = bool(request.functions) and not any(turn.answers for turn in request.turns)
        blamed: dict[Feature, bool] = {
            "limit": fault.objects_to(r"max_\w*tokens|maximum context length")
            and self._choice.provider.wire != "messages",
            "forcing": about_tools and request.force and not fault.has_no_tools and "tools" not in refused,
            "tools": (about_tools or fault.has_no_tools) and may_lack_tools,
        }
        feature = next((feature for feature in blamed if blamed[feature] and feature not in refused), None)
        if feature and feature not in self._refused:
            self._refused.add(feature)
            self._reporter.warn(f"{self.name} {_GOING_ON[feature]}.")
        return feature is not None

    def _wait_after_silence(self, error: ModelError, failures: int) -> float:
        allowed = self._retries
        if isinstance(error, DeadlinePassed):
            allowed = min(allowed, RETRIES_AFTER_DEADLINE)
        elif isinstance(error, Unreachable) and not self._has_answered:
            allowed = min(allowed, RETRIES_BEFORE_FIRST_CONTACT)
        if failures >= allowed:
            raise (AccessError if isinstance(error, Unreachable) else ModelError)(str(error))
        return backoff(failures)

    def _wait_after_fault(self, fault: Fault, failures: int) -> float:
        said = f"{self.name} failed with HTTP {fault.status}: {fault.reason}."
        if fault.is_billing:
            raise AccessError(f"{said} Add credit with the provider, or choose another --model.")
        if fault.is_authentication:
            provider = self._choice.provider
            variable = provider.key_variable() or next(iter(provider.key_variables), "the endpoint's key_variable")
            raise AccessError(f"{said} Check {variable}.")
        if 300 <= fault.status < 400:
            raise AccessError(f"{self._transport.address} redirects, which is never followed. Give the final address.")
        if fault.status in (404, 405):
            raise AccessError(f"{said} Check the model's name, and the address {self._transport.address}.")
        if not fault.is_passing:
            raise ModelError(f"{said} Change the request, or choose another --model.")

        wait = max(fault.retry_after or 0, backoff(failures if fault.retry_after is None else 0))
        if wait > LONGEST_WAIT_SECONDS:
            raise AccessError(f"{said} It asks for a wait of {wait:.0f} s: run this again then.")
        if fault.status == 429 or fault.retry_after:
            self._pacer.hold_all(wait)
        if failures >= self._retries:
            raise ModelError(f"{said} Try again later, or allow more --retries.")
        return wait
