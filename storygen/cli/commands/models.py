"""`storygen models`: what is ready to use."""

from typing import Annotated, Literal

import typer

from storygen.cli.streams import emit, emit_json, one_line


def models(
    format: Annotated[Literal["text", "json"], typer.Option("--format", "-f", help="How to print it.")] = "text",
) -> None:
    """Show which models and providers are ready. Nothing is contacted."""
    import json

    from storygen.models.choice import default_model
    from storygen.models.embedded import on_disk
    from storygen.models.providers import EMBEDDED, all_providers
    from storygen.storage.config import config_path, load_config

    config = load_config()
    default = default_model(config) or EMBEDDED
    rows = []
    for local in on_disk():
        state = "on disk" if local.present else f"downloads {local.size_bytes / 1e6:,.0f} MB on first use"
        rows.append((local.name, local.present, f"{local.description}; {state}"))
    for name, provider in all_providers(config).items():
        key = provider.key_variable()
        needs = [provider.key_variables[0]] if provider.needs_key and not key else []
        needs += [] if provider.address() else [str(provider.address_variable)]
        state = f"{key} is set" if key else "needs no key, only its server running"
        rows.append((f"{name}:NAME", not needs, f"set {' and '.join(needs)}" if needs else state))

    if format == "json":
        listed = [{"model": name, "ready": ready, "note": note} for name, ready, note in rows]
        emit_json(json.dumps({"default": default, "config": str(config_path()), "models": listed}, ensure_ascii=False))
        return
    width = max(len(name) for name, _, _ in rows)
    for name, ready, note in rows:
        emit(f"{one_line(name):{width}}  {'ready' if ready else '-':5}  {one_line(note)}")
    emit(f"\nAny other Chat Completions server: --model NAME --base-url URL\nDefault: {one_line(default)}")
    emit(f"Configuration: {config_path()}")
