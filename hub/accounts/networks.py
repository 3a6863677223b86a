"""Where a request comes from, and whether an account has been used from there."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from hub.accounts.models import Player

MOST_REMEMBERED = 20
DIGEST_LENGTH = 5
"""Thousands of addresses share each digest, so not even a backup says where anyone has been."""


def network_of(request: HttpRequest) -> str:
    address = ip_address(get_adapter().get_client_ip(request))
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
        Player.objects.filter(pk=account.pk).update(known_networks=latest)


def _digest(account: Player, network: str) -> str:
    keyed = salted_hmac("known networks", f"{account.pk} {network}", algorithm="sha256")
    return keyed.hexdigest()[:DIGEST_LENGTH]
