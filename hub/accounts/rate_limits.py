"""Allowances, counted in the database: every process shares them, and no restart forgets them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext, ngettext_lazy
from django_stubs_ext import StrOrPromise

from hub import clock
from hub.accounts.models import Tally

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)


class RateLimited(Exception):
    """An allowance is used up. The message names it, and says when it is renewed."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """What one holder may do `most` times in a `span`, which begins with the first of them."""

    name: str
    holder: str
    most: int
    span: timedelta
    refusal: StrOrPromise
    """With a `%(limit)d` for `most`."""

    @transaction.atomic
    def spend(self) -> None:
        now = clock.now()
        tallies = Tally.objects.select_for_update()
        tally, _is_new = tallies.get_or_create({"ends_at": now + self.span}, key=self._key)
        if tally.ends_at <= now:
            tally.spent, tally.ends_at = 0, now + self.span
        if tally.spent >= self.most:
            minutes = ceil((tally.ends_at - now) / MINUTE)
            advice = ngettext(
                "Try again in %(count)d minute.", "Try again in %(count)d minutes.", minutes
            )
            sentences = self.refusal % {"limit": self.most}, advice % {"count": minutes}
            raise RateLimited(" ".join(sentences))
        tally.spent += 1
        tally.save()

    def refund(self) -> None:
        Tally.objects.filter(key=self._key, spent__gt=0).update(spent=F("spent") - 1)

    def renew(self) -> None:
        Tally.objects.filter(key=self._key).delete()

    @property
    def _key(self) -> str:
        # Keyed, so that neither the database nor a backup says who came from where.
        return salted_hmac(self.name, self.holder, algorithm="sha256").hexdigest()


def new_guests(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d new guest an hour.",
        "Your network is at its limit of %(limit)d new guests an hour.",
        "limit",
    )
    return Allowance("guests", _network(request), settings.FIRESIDE_GUESTS_PER_HOUR, HOUR, refusal)


def new_boards(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d free-play board an hour.",
        "Your network is at its limit of %(limit)d free-play boards an hour.",
        "limit",
    )
    return Allowance("boards", _network(request), settings.FIRESIDE_BOARDS_PER_HOUR, HOUR, refusal)


def new_rooms(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d new room or quick match an hour.",
        "Your network is at its limit of %(limit)d new rooms and quick matches an hour.",
        "limit",
    )
    return Allowance("rooms", _network(request), settings.FIRESIDE_ROOMS_PER_HOUR, HOUR, refusal)


def reports(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d report an hour.",
        "Your network is at its limit of %(limit)d reports an hour.",
        "limit",
    )
    most = settings.FIRESIDE_REPORTS_PER_HOUR
    return Allowance("reports", _network(request), most, HOUR, refusal)


def sign_ups(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d sign-up an hour.",
        "Your network is at its limit of %(limit)d sign-ups an hour.",
        "limit",
    )
    most = settings.FIRESIDE_SIGNUPS_PER_HOUR
    return Allowance("sign-ups", _network(request), most, HOUR, refusal)


def sign_ins(request: HttpRequest) -> Allowance:
    """Even a right password costs a slow hash."""
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d sign-in a minute.",
        "Your network is at its limit of %(limit)d sign-ins a minute.",
        "limit",
    )
    return Allowance("sign-ins", _network(request), 600, MINUTE, refusal)


def wrong_passwords(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d wrong password an hour.",
        "Your network is at its limit of %(limit)d wrong passwords an hour.",
        "limit",
    )
    most = settings.FIRESIDE_FAILED_SIGNINS_PER_HOUR
    return Allowance("wrong passwords", _network(request), most, HOUR, refusal)


def guesses_at(name_key: str) -> Allowance:
    refusal = ngettext_lazy(
        "This name is at its limit of %(limit)d wrong password in five minutes.",
        "This name is at its limit of %(limit)d wrong passwords in five minutes.",
        "limit",
    )
    return Allowance("guesses", name_key, 10, 5 * MINUTE, refusal)


def forget_ended(now: datetime) -> None:
    Tally.objects.filter(ends_at__lte=now).delete()


def _network(request: HttpRequest) -> str:
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose its addresses from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
