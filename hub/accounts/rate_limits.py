"""How often a visitor may do each thing. docs/limits.md lists them."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from hub.accounts.allowances import HOUR, MINUTE, Allowance
from hub.accounts.models import Player
from hub.accounts.networks import network_of


def new_guests(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d new guest an hour.",
        "Your network is at its limit of %(limit)d new guests an hour.",
        "limit",
    )
    return Allowance(
        "guests", network_of(request), settings.FIRESIDE_GUESTS_PER_HOUR, HOUR, refusal
    )


def new_boards(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d free-play board an hour.",
        "Your network is at its limit of %(limit)d free-play boards an hour.",
        "limit",
    )
    return Allowance(
        "boards", network_of(request), settings.FIRESIDE_BOARDS_PER_HOUR, HOUR, refusal
    )


def new_rooms(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d new room or quick match an hour.",
        "Your network is at its limit of %(limit)d new rooms and quick matches an hour.",
        "limit",
    )
    return Allowance("rooms", network_of(request), settings.FIRESIDE_ROOMS_PER_HOUR, HOUR, refusal)


def reports(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d report an hour.",
        "Your network is at its limit of %(limit)d reports an hour.",
        "limit",
    )
    most = settings.FIRESIDE_REPORTS_PER_HOUR
    return Allowance("reports", network_of(request), most, HOUR, refusal)


def sign_ups(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d sign-up an hour.",
        "Your network is at its limit of %(limit)d sign-ups an hour.",
        "limit",
    )
    most = settings.FIRESIDE_SIGNUPS_PER_HOUR
    return Allowance("sign-ups", network_of(request), most, HOUR, refusal)


def sign_ins(request: HttpRequest) -> Allowance:
    """Even a right password costs a slow hash."""
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d sign-in a minute.",
        "Your network is at its limit of %(limit)d sign-ins a minute.",
        "limit",
    )
    return Allowance("sign-ins", network_of(request), 600, MINUTE, refusal)


def wrong_passwords(request: HttpRequest) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d wrong password an hour.",
        "Your network is at its limit of %(limit)d wrong passwords an hour.",
        "limit",
    )
    most = settings.FIRESIDE_FAILED_SIGNINS_PER_HOUR
    return Allowance("wrong passwords", network_of(request), most, HOUR, refusal)


def guesses_from_here(request: HttpRequest, login: str) -> Allowance:
    refusal = ngettext_lazy(
        "Your network is at its limit of %(limit)d wrong password in five minutes for this name.",
        "Your network is at its limit of %(limit)d wrong passwords in five minutes for this name.",
        "limit",
    )
    return Allowance("guesses", f"{network_of(request)} {login}", 10, 5 * MINUTE, refusal)


def guesses_from_anywhere(login: str) -> Allowance:
    """It takes five networks to use this up. Those that the account has used are let past it."""
    refusal = ngettext_lazy(
        "This name is at its limit of %(limit)d wrong password in five minutes. "
        "The right one still signs in from a network where you have played before.",
        "This name is at its limit of %(limit)d wrong passwords in five minutes. "
        "The right one still signs in from a network where you have played before.",
        "limit",
    )
    return Allowance("guesses from anywhere", login, 50, 5 * MINUTE, refusal)


def address_changes(account: Player) -> Allowance:
    """Each sends mail, perhaps to a stranger."""
    refusal = ngettext_lazy(
        "Your account is at its limit of %(limit)d change or link an hour for email addresses.",
        "Your account is at its limit of %(limit)d changes and links an hour for email addresses.",
        "limit",
    )
    return Allowance("address changes", str(account.pk), 10, HOUR, refusal)
