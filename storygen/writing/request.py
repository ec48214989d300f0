"""Building the `passXMLStory` request."""

import json

from storygen.core.chat import STORY_FUNCTION, STORY_PARAMETER, Function, Json, Request
from storygen.writing.parts import Part
from storygen.writing.settings import Settings

# Long prompts lower accuracy, and some servers have a context of 4,000 tokens.
MAX_CONTEXT_CHARACTERS = 5000
MAX_SENSE_CHARACTERS = 200
# Generous, since some scripts take several tokens a word.
TOKENS_PER_WORD = 5
TOKENS_PER_TAG = 40


def as_data(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def build_request(part: Part, settings: Settings) -> Request:
    prompt = settings.prompt
    # What the functions tell is in the story after its first part.
    context = tuple(function.declaration for function in settings.functions) if part.number == 1 else ()
    senses = {entry.word: "; ".join(entry.glosses)[:MAX_SENSE_CHARACTERS] for entry in part.entries if entry.glosses}
    values = {
        "language": settings.language.name,
        "length": part.length,
        "words": as_data([entry.word for entry in part.entries]),
        "senses": as_data(senses) if senses else "",
        "level": settings.level or "",
        "topic": as_data(settings.topic) if settings.topic else "",
        "previous": _excerpt(part.previous),
        "so_far": _excerpt(part.so_far),
        "parts_left": part.parts_left or "",
        "native": settings.native.name if settings.native else "",
        "functions": ", ".join(function.name for function in context),
    }
    used = {*prompt.variables("system"), *prompt.variables("user")}
    lines = [f"lines.{name}" for name in values if values[name] and name not in used]
    keys = ["user", *(key for key in lines if key in prompt.texts), "call.ask"]
    texts = 2 if settings.native else 1
    return Request(
        system=prompt.fill("system", **values),
        user="\n".join(prompt.fill(key, **values) for key in keys),
        functions=(_story_function(settings), *context),
        force=settings.force,
        max_tokens=256 + texts * (TOKENS_PER_WORD * part.length + TOKENS_PER_TAG * len(part.entries)),
        seed=settings.seed,
        without_functions=prompt.fill("call.without_functions", format=prompt.fill("call.format")),
    )


def _story_function(settings: Settings) -> Function:
    def describe(key: str) -> str:
        native = settings.native.name if settings.native else ""
        return settings.prompt.fill(f"call.{key}", language=settings.language.name, native=native)

    text = {"type": "string"}
    properties: Json = {STORY_PARAMETER: {**text, "description": describe("format")}}
    if settings.native:
        meaning = {"type": "object", "properties": {"word": text, "meaning": text}, "required": ["word", "meaning"]}
        properties["title"] = {**text, "description": describe("title")}
        properties["meanings"] = {"type": "array", "items": meaning, "description": describe("meanings")}
        properties["translation"] = {"type": "array", "items": text, "description": describe("translation")}
    schema = {"type": "object", "properties": properties, "required": [STORY_PARAMETER]}
    return Function(STORY_FUNCTION, describe("description"), schema)


def _excerpt(text: str) -> str:
    """The opening names the characters, and the end is what must be continued."""
    if len(text) > MAX_CONTEXT_CHARACTERS:
        text = f"{text[: MAX_CONTEXT_CHARACTERS // 3]} … {text[-2 * MAX_CONTEXT_CHARACTERS // 3 :]}"
    return as_data(text) if text else ""
