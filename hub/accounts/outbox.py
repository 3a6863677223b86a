"""Mail that waits in the database for a worker. No page ever speaks to the mail server."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from hub import clock
from hub.accounts.models import MailFault, MailKind, OutgoingMail, Player
from hub.live.background import wake_worker

UNREACHABLE = (MailFault.NO_ANSWER, MailFault.NO_CONNECTION, MailFault.TLS, MailFault.SIGN_IN)
"""These come before any address is named, so they say nothing of who has an account."""

SEND_TASK = "hub.accounts.tasks.send_mail"


def waiting() -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.exclude(due_at=None)


def is_held_up() -> bool:
    return waiting().filter(fault__in=UNREACHABLE).exists()


def queue(kind: MailKind, address: str, player: Player | None = None, about: str = "") -> None:
    """Asking again for a mail that has not gone out starts it afresh, and makes no second one."""
    if not settings.FIRESIDE_SENDS_EMAIL:
        return
    now, mail = clock.now(), {"kind": kind, "address": address, "player": player, "about": about}
    with transaction.atomic():
        # What held up the earlier one is still the latest news of the mail server.
        fault, reply = waiting().filter(**mail).values_list("fault", "reply").first() or ("", "")
        OutgoingMail.objects.filter(**mail).delete()
        OutgoingMail.objects.create(queued_at=now, due_at=now, fault=fault, reply=reply, **mail)
    transaction.on_commit(lambda: wake_worker(SEND_TASK))
