"""Hourly allowances per address, counted in the cache so that all processes share them."""

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from hub import clock


class RateLimited(Exception):
    """An address has used up an allowance. The message names it."""


def spend(request: HttpRequest, allowance: str, per_hour: int, things: str) -> None:
    key = f"allowance:{allowance}:{get_adapter().get_client_ip(request)}:{clock.now():%Y%m%d%H}"
    cache.add(key, 0, timeout=2 * 60 * 60)
    try:
        spent = cache.incr(key)
    except ValueError:
        spent = 1  # The cache was emptied in between.
    if spent > per_hour:
        raise RateLimited(
            _("Your network is at its limit of %(limit)d %(things)s an hour. Try again later.")
            % {"limit": per_hour, "things": things}
        )
