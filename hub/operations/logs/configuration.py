"""What the settings need. Everything that needs the settings is in layout.py."""

import os
import sys
from typing import Any

FORMATTER = "hub.operations.logs.layout.formatter"
FORMATS = ("text", "json")
LEVELS = ("debug", "info", "warning", "error")


def usual_format() -> str:
    """JSON from a cluster, unless someone is watching."""
    return "json" if os.environ.get("DATABASE_URL") and not sys.stderr.isatty() else "text"


def for_django(log_format: str, level: str) -> dict[str, Any]:
    """Django's LOGGING. Libraries never log at debug, where they print queries and messages."""
    libraries = {"debug": "INFO", "error": "ERROR"}.get(level, "WARNING")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"events": {"()": FORMATTER, "log_format": log_format}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "events"}},
        "root": {"handlers": ["console"], "level": libraries},
        "loggers": {
            # Django warns of every 404.
            "django": {"handlers": [], "level": "INFO" if level == "debug" else "ERROR"},
            "hub": {"level": level.upper()},
            "leaderboards": {"level": level.upper()},
        },
    }
