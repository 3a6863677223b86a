"""The one source of the time. Only test settings point it anywhere but the system's clock."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

MILLISECOND = timedelta(milliseconds=1)


def now() -> datetime:
    return _source()()


def today() -> date:
    """The UTC date, which is the date of the Daily everywhere."""
    return now().date()


@cache
def _source() -> Callable[[], datetime]:
    source: Callable[[], datetime] = import_string(settings.FIRESIDE_CLOCK)
    return source
