"""How often a visitor may do each thing. docs/limits.md lists them."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from hub.accounts.allowances import HOUR, MINUTE, Allowance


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


def _network(request: HttpRequest) -> str:
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose its addresses from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
