"""An account's email addresses.

Any number of accounts may give an address, so that none learns of another or stands in its way.
Only one can confirm it. An address is *trusted* if it is confirmed, or was given together with the
account's first password. `Player.email`, the main address, only ever holds a trusted one.
"""

from allauth.account.models import EmailAddress
from django.db import transaction

from hub.accounts import outbox, rate_limits
from hub.accounts.models import MailKind, Player

MOST_ADDRESSES = 5


def all_of(account: Player) -> list[str]:
    listed = EmailAddress.objects.filter(user=account).values_list("email", flat=True)
    return sorted({account.email, *listed} - {""})


def trusted(account: Player) -> set[str]:
    confirmed = EmailAddress.objects.filter(user=account, verified=True)
    return {account.email, *confirmed.values_list("email", flat=True)} - {""}


def holders_of(email: str, network: str, most_unconfirmed: int) -> list[Player]:
    """Who may be signing in with an address, likeliest first. The password settles it.

    Whoever has confirmed it takes no other's turn, or the turn would show that they exist.
    """
    rows = EmailAddress.objects.filter(email=email.lower())
    confirmed = [row.user for row in rows.filter(verified=True)]
    others = {*Player.objects.filter(pk__in=rows.values("user")), *_with_main(email)} - {*confirmed}
    likeliest = sorted(others, key=lambda x: (rate_limits.has_used(x, network), x.pk), reverse=True)
    return confirmed + likeliest[:most_unconfirmed]


def resettable_through(email: str) -> list[Player]:
    confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
    accounts = [address.user for address in confirmed] or _with_main(email)
    return [account for account in accounts if account.is_active]


def _with_main(email: str) -> list[Player]:
    return list(Player.objects.filter(email=email.lower()).order_by("pk"))


@transaction.atomic
def add(account: Player, email: str) -> None:
    if EmailAddress.objects.get_or_create(user=account, email=email)[1]:
        _tell_trusted(account, MailKind.ADDED, email)
        outbox.queue(MailKind.CONFIRM, email, account)


@transaction.atomic
def remove(address: EmailAddress) -> None:
    account = address.user
    _tell_trusted(account, MailKind.REMOVED, address.email)
    account.outgoing_mail.filter(kind=MailKind.CONFIRM, address=address.email).delete()
    address.delete()  # allauth's `remove` could make an unconfirmed address the main one.
    if account.email == address.email:
        account.email = ""
        account.save(update_fields=["email"])
        if successor := EmailAddress.objects.filter(user=account, verified=True).first():
            successor.set_as_primary()


def _tell_trusted(account: Player, kind: MailKind, about: str) -> None:
    for email in sorted(trusted(account)):
        outbox.queue(kind, email, account, about)


@transaction.atomic
def make_main(address: EmailAddress) -> None:
    """For a confirmed address. If the old one was not, it is no longer trusted."""
    if address.email != address.user.email:
        _tell_trusted(address.user, MailKind.MAIN, address.email)
    address.set_as_primary()
