"""A loaded model, as both a chat.Model and a Completer."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, cycle

from storygen.core.chat import Json, Reply, Request
from storygen.core.completion import Completion, Prompt, Token
from storygen.models.embedded import calls
from storygen.models.embedded.catalogue import is_weak, model_name
from storygen.models.embedded.runtime import CHAT_SLOT, SLOTS, TEXT_SLOT, Runtime
from storygen.models.wire import chat_completions

_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}
# Looks back a short way only: a repair has to copy most of the story before it.
_NO_LOOPS = {"dry_multiplier": 0.8, "dry_allowed_length": 12, "dry_penalty_last_n": 96}
# llama.cpp takes the largest 32-bit seed to mean "at random".
_SEEDS = 2**31
# No token is drawn that has under a tenth of the best one's chance.
_MIN_P = 0.1


def request_body(spec: str, request: Request) -> Json:
    body = {**chat_completions.body(model_name(spec), request), "max_tokens": request.max_tokens, **_NO_THINKING}
    return body if request.seed is None else {**body, "seed": request.seed % _SEEDS}


class EmbeddedModel:
    def __init__(self, spec: str, runtime: Runtime) -> None:
        self.name = model_name(spec)
        self.weak = is_weak(spec)
        self._spec = spec
        self._runtime = runtime

    def body(self, request: Request) -> Json:
        return request_body(self._spec, request)

    def send(self, request: Request) -> Reply:
        body = self.body(request)
        # Without a seed nothing has to repeat, and a repair can build on the prompt that the model has already read.
        with self._runtime.turn if request.seed is None else self.session():
            chunks = self._runtime.run({**calls.constrained(body), **_NO_LOOPS, "id_slot": CHAT_SLOT})
        return chat_completions.parse(calls.response(chunks, body))

    @contextmanager
    def session(self) -> Iterator[None]:
        with self._runtime.turn:
            # Rounding depends on what the cache holds and where, so every slot's share is overwritten.
            for slot in SLOTS:
                self._runtime.run({"prompt": ".", "max_tokens": 1, "cache_prompt": False, "id_slot": slot})
            yield

    def complete(self, prompt: Prompt) -> Completion:
        chunks = self._runtime.run(_completion_body(prompt))
        tokens = tuple(token for chunk in chunks for choice in chunk["choices"] for token in _tokens(choice))
        usage = chunks[-1]["usage"]
        return Completion(tokens, usage["prompt_tokens"], usage["completion_tokens"])

    def close(self) -> None:
        self._runtime.close()


def _completion_body(prompt: Prompt) -> Json:
    body: Json = {
        "max_tokens": prompt.max_tokens,
        "temperature": prompt.temperature,
        "min_p": _MIN_P,
        "seed": prompt.seed % _SEEDS,
        "grammar": prompt.grammar,
        "n_probs": prompt.alternatives,
    }
    if not prompt.dialogue:
        return {**body, "prompt": prompt.text, "id_slot": TEXT_SLOT}
    roles = chain(["system"], cycle(["user", "assistant"]))
    texts = (*prompt.dialogue, prompt.text)
    messages = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False) if text]
    return {**body, "messages": messages, "id_slot": CHAT_SLOT, **_NO_THINKING}


def _tokens(choice: Json) -> Iterator[Token]:
    for token in (choice.get("logprobs") or {}).get("content", ()):
        if token["token"]:  # the end of a turn has no text
            likeliest = {other["token"]: other["logprob"] for other in token["top_logprobs"]}
            yield Token(token["token"], token["logprob"], likeliest)
