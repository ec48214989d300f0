"""Which models and providers are ready, and getting or removing an embedded one."""

from storygen.core.chat import Json
from storygen.core.errors import InputError, ModelError
from storygen.core.reporter import Reporter
from storygen.models import embedded
from storygen.models.providers import EMBEDDED, Provider, all_providers
from storygen.storage.config import Config


def survey(config: Config) -> list[Json]:
    """Nothing is contacted, and no key is shown."""
    models, obstacle = embedded.all_models(), embedded.cannot_run()
    is_ready = not obstacle and any(model.present and not model.weak for model in models if model.title)
    note = f"cannot run here: {obstacle}" if obstacle else "the first one below that is fit for the language"
    return [
        {"model": EMBEDDED, "ready": is_ready, "note": note},
        *(_embedded(model, can_run=not obstacle) for model in models),
        *(_hosted(name, provider) for name, provider in all_providers(config).items()),
    ]


def get_model(name: str, reporter: Reporter) -> str:
    model = _locate(name)
    if obstacle := embedded.cannot_run():
        raise ModelError(f"The embedded model cannot run here: {obstacle}. Use a hosted model, or a server.")
    try:
        embedded.obtain(model, reporter)
    except ModelError as cause:
        raise ModelError(f"Cannot get {model.name}: {cause}. Try again, or get another.") from cause
    return model.name


def remove_model(name: str) -> tuple[str, int]:
    """Its full name, and the bytes freed."""
    model = _locate(name)
    return model.name, embedded.remove(model)


def _locate(name: str) -> embedded.LocalModel:
    if name in ("", EMBEDDED):
        raise InputError("Name one model, such as local:smollm3. `storygen models` lists them.")
    return embedded.locate(name.removeprefix(f"{EMBEDDED}:"))


def _embedded(model: embedded.LocalModel, *, can_run: bool) -> Json:
    languages = f"for {', '.join(model.languages)}" if model.languages else "for most languages" if model.title else ""
    kept = f"{model.file_bytes / 1e6:,.0f} MB"
    state = f"{kept} on disk" if model.present else f"downloads {model.download_bytes / 1e6:,.0f} MB"
    state += f", keeps {kept}" if model.converted_from and not model.present else ""
    return {
        "model": model.name,
        "ready": model.present and can_run,
        "note": "; ".join(filter(None, (model.title, languages + ", barely" * model.weak, state))),
        "languages": model.languages,
        "download_bytes": model.download_bytes or model.file_bytes,
        "file_bytes": model.file_bytes,
    }


def _hosted(name: str, provider: Provider) -> Json:
    key = provider.key_variable()
    needs = [provider.key_variables[0]] if provider.needs_key and not key else []
    needs += [] if provider.address() else [str(provider.address_variable)]
    state = f"{key} is set" if key else "needs no key, only its server running"
    return {"model": f"{name}:NAME", "ready": not needs, "note": f"set {' and '.join(needs)}" if needs else state}
