"""One line an event: for people, or as JSON for machines."""

import logging
import sys
import threading
from typing import Any

import structlog
from celery import current_task
from celery.signals import setup_logging
from django.http import HttpRequest
from structlog.typing import EventDict

from hub.operations.logs.redaction import Redactor, secrets_in_settings


def formatter(log_format: str) -> logging.Formatter:
    redact = Redactor(secrets_in_settings())

    def hide_secrets(logger: Any, level: str, event: EventDict) -> EventDict:
        return {key: redact(x) if isinstance(x, str) else x for key, x in event.items()}

    # Tracebacks are made text first: the renderer's own would print local variables.
    for_people = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(),
        pad_event_to=0,
        exception_formatter=structlog.dev.plain_traceback,
    )
    return structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            structlog.stdlib.ExtraAdder(),
            _add_context,
            structlog.processors.format_exc_info,
        ],
        processors=[
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            _keep_plain_values,
            hide_secrets,
            structlog.processors.JSONRenderer() if log_format == "json" else for_people,
        ],
    )


def log_stray_output() -> None:
    """Send warnings and uncaught exceptions through the log, and not straight to stderr."""

    def log_death(error: BaseException | None) -> None:
        if not isinstance(error, SystemExit | KeyboardInterrupt):
            thread = threading.current_thread().name
            logging.getLogger(__name__).critical("%s died", thread, exc_info=error)

    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, traceback: log_death(error)
    threading.excepthook = lambda death: log_death(death.exc_value)


@setup_logging.connect
def keep_celery_from_adding_handlers(**_: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""
    log_stray_output()


def _add_context(logger: Any, level: str, event: EventDict) -> EventDict:
    event["pid"] = event["_record"].process
    if isinstance(request := event.get("request"), HttpRequest):
        event["method"] = request.method
        event["route"] = request.resolver_match and request.resolver_match.route
    if current_task:
        event["task"] = current_task.name
    return event


def _keep_plain_values(logger: Any, level: str, event: EventDict) -> EventDict:
    """Libraries attach whole requests, and tasks' arguments."""
    return {key: value for key, value in event.items() if isinstance(value, str | int | float)}
