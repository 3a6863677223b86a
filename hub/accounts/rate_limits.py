"""How often a visitor may do each thing. docs/limits.md lists the limits.

They are counted in the database: every process shares them, and no restart forgets them.
"""

from collections.abc import Sequence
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
from hub.accounts.models import Player, RateLimitCounter
from hub.durability import without_fsync
from hub.pacing import delete_in_batches

MOST_REMEMBERED = 20
DIGEST_LENGTH = 5
"""Thousands of addresses share each digest, so not even a backup says where anyone has been."""


def network_of(request: HttpRequest) -> str:
    return network_around(get_adapter().get_client_ip(request))


def network_around(client: str) -> str:
    address = ip_address(client)
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose its addresses from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def has_used(account: Player, network: str) -> bool:
    return _digest(account, network) in account.known_networks


def remember(account: Player, network: str) -> None:
    if not has_used(account, network):
        latest = [_digest(account, network), *account.known_networks][:MOST_REMEMBERED]
        account.known_networks = latest
        with without_fsync():
            Player.objects.filter(pk=account.pk).update(known_networks=latest)


def _digest(account: Player, network: str) -> str:
    keyed = salted_hmac("known networks", f"{account.pk} {network}", algorithm="sha256")
    return keyed.hexdigest()[:DIGEST_LENGTH]


MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)


class RateLimited(Exception):
    """A limit is used up. The message names it, and says when it is renewed."""


@dataclass(frozen=True, slots=True)
class RateLimit:
    """What one holder may do `most` times in a `span`, which begins with the first of them."""

    name: str
    holder: str
    most: int
    span: timedelta
    refusal: StrOrPromise
    """With a `%(limit)d` for `most`."""

    @without_fsync()
    @transaction.atomic
    def spend(self) -> None:
        now = clock.now()
        counters = RateLimitCounter.objects.select_for_update()
        first = {"spent": 1, "ends_at": now + self.span}
        counter, is_new = counters.get_or_create(first, key=self.key)
        if is_new:
            return
        if counter.ends_at <= now:
            counter.spent, counter.ends_at = 0, now + self.span
        if counter.spent >= self.most:
            minutes = ceil((counter.ends_at - now) / MINUTE)
            advice = ngettext(
                "Try again in %(count)d minute.", "Try again in %(count)d minutes.", minutes
            )
            sentences = self.refusal % {"limit": self.most}, advice % {"count": minutes}
            raise RateLimited(" ".join(sentences))
        counter.spent += 1
        counter.save()

    def renew(self) -> None:
        RateLimitCounter.objects.filter(key=self.key).delete()

    @property
    def key(self) -> str:
        # Keyed, so that neither the database nor a backup says who came from where.
        return salted_hmac(self.name, self.holder, algorithm="sha256").hexdigest()


@without_fsync()
@transaction.atomic
def refund(rate_limits: Sequence[RateLimit]) -> None:
    """In the order of spending, which is the order in which their rows are locked."""
    for each in rate_limits:
        RateLimitCounter.objects.filter(key=each.key, spent__gt=0).update(spent=F("spent") - 1)


def delete_expired_counters(now: datetime) -> None:
    delete_in_batches(RateLimitCounter.objects.filter(ends_at__lte=now))


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """A row of the table below. Call it with whatever holds the limit, to get their `RateLimit`."""

    name: str
    """Part of each stored counter's key."""
    most: int | str
    """A number, or the name of the setting that gives it."""
    span: timedelta
    refusal: StrOrPromise

    def __call__(self, *holders: HttpRequest | Player | str) -> RateLimit:
        most = getattr(settings, self.most) if isinstance(self.most, str) else self.most
        return RateLimit(self.name, " ".join(map(_name_of, holders)), most, self.span, self.refusal)


def _name_of(holder: HttpRequest | Player | str) -> str:
    if isinstance(holder, str):
        return holder
    return str(holder.pk) if isinstance(holder, Player) else network_of(holder)


# fmt: off
# For each network.
new_guests = Rule("guests", "FIRESIDE_GUESTS_PER_HOUR", HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d new guest an hour.",
    "Your network is at its limit of %(limit)d new guests an hour.",
    "limit",
))
new_boards = Rule("boards", "FIRESIDE_BOARDS_PER_HOUR", HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d free-play board an hour.",
    "Your network is at its limit of %(limit)d free-play boards an hour.",
    "limit",
))
new_rooms = Rule("rooms", "FIRESIDE_ROOMS_PER_HOUR", HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d new room or quick match an hour.",
    "Your network is at its limit of %(limit)d new rooms and quick matches an hour.",
    "limit",
))
reports = Rule("reports", "FIRESIDE_REPORTS_PER_HOUR", HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d report an hour.",
    "Your network is at its limit of %(limit)d reports an hour.",
    "limit",
))
spreadsheets = Rule("spreadsheets", 600, HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d spreadsheet an hour.",
    "Your network is at its limit of %(limit)d spreadsheets an hour.",
    "limit",
))
sign_ups = Rule("sign-ups", "FIRESIDE_SIGNUPS_PER_HOUR", HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d sign-up an hour.",
    "Your network is at its limit of %(limit)d sign-ups an hour.",
    "limit",
))
wrong_passwords = Rule("wrong passwords", "FIRESIDE_FAILED_SIGNINS_PER_HOUR", HOUR, ngettext_lazy(
    "Your network is at its limit of %(limit)d wrong password an hour.",
    "Your network is at its limit of %(limit)d wrong passwords an hour.",
    "limit",
))
# Even a right password costs a slow hash.
sign_ins = Rule("sign-ins", 600, MINUTE, ngettext_lazy(
    "Your network is at its limit of %(limit)d sign-in a minute.",
    "Your network is at its limit of %(limit)d sign-ins a minute.",
    "limit",
))

# For an account, or else a network.
api_calls = Rule("API calls", "FIRESIDE_API_CALLS_PER_MINUTE", MINUTE, ngettext_lazy(
    "You are at your limit of %(limit)d call a minute.",
    "You are at your limit of %(limit)d calls a minute.",
    "limit",
))

# For an account.
chat_messages = Rule("chat messages", 20, HOUR, ngettext_lazy(
    "You are at your limit of %(limit)d test or repeated message an hour.",
    "You are at your limit of %(limit)d test or repeated messages an hour.",
    "limit",
))

# For a network and a name.
guesses_from_here = Rule("guesses", 10, 5 * MINUTE, ngettext_lazy(
    "Your network is at its limit of %(limit)d wrong password in five minutes for this name.",
    "Your network is at its limit of %(limit)d wrong passwords in five minutes for this name.",
    "limit",
))

# For a name. It takes five networks to use this up. Those that the account has used are let past.
guesses_from_anywhere = Rule("guesses from anywhere", 50, 5 * MINUTE, ngettext_lazy(
    "This name is at its limit of %(limit)d wrong password in five minutes. "
    "The right one still signs in from a network where you have played before.",
    "This name is at its limit of %(limit)d wrong passwords in five minutes. "
    "The right one still signs in from a network where you have played before.",
    "limit",
))

# For an account. Each change sends mail, perhaps to a stranger.
address_changes = Rule("address changes", 10, HOUR, ngettext_lazy(
    "Your account is at its limit of %(limit)d change or link an hour for email addresses.",
    "Your account is at its limit of %(limit)d changes and links an hour for email addresses.",
    "limit",
))
# fmt: on
