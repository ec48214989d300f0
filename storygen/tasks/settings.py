"""An order's settings, with what the learner's own records add to them."""

from dataclasses import replace
from datetime import datetime

from storygen.core.reporter import Reporter
from storygen.language.lexicons.choice import is_prepared
from storygen.storage.dictionary_file import installed
from storygen.study.schedule import Schedule
from storygen.tasks.order import Order
from storygen.writing.settings import DEFAULT_REPAIRS, Settings, resolve_settings


def settings_for(order: Order, reporter: Reporter) -> Settings:
    language, config = order.language, order.config
    if not is_prepared(language.code):
        reporter.status(f"Preparing the dictionary of {language.name}, once")
    known = Order(lists=order.known, lang=language.tag, encoding=order.encoding)
    measures_reader = order.level or config.level or order.known or order.min_known is not None
    settings = resolve_settings(
        language,
        config,
        native=order.native,
        level=order.level,
        topic=order.topic,
        length=order.length,
        prompt=order.prompt or None,
        repairs=DEFAULT_REPAIRS if order.repairs is None else order.repairs,
        force=order.force is not False,
        seed=order.seed,
        known=[entry.word for entry in known.read_merged(reporter).entries] if order.known else None,
        learned=Schedule.load(language, local_now()).learned() if measures_reader else (),
        min_known=order.min_known,
        functions=order.function or (),
        method=order.method or "auto",
        questions=order.questions,
        grammar=order.grammar,
        audience=order.audience,
        series=order.series,
    )
    native = settings.native
    return replace(settings, asks_hard_words=bool(native and not installed(language.code, native.code)))


def local_now() -> datetime:
    return datetime.now().astimezone()
