"""Mail that waits in the database for a worker. No page ever speaks to the mail server."""

import threading
from contextlib import suppress

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from kombu.exceptions import OperationalError as BrokerFailure
from redis import RedisError

from hub import clock
from hub.accounts.models import MailFault, MailKind, OutgoingMail, Player

UNREACHABLE = (MailFault.NO_ANSWER, MailFault.NO_CONNECTION, MailFault.TLS, MailFault.SIGN_IN)
"""These come before any address is named, so they say nothing of who has an account."""

_waking = threading.Lock()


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
    transaction.on_commit(wake_worker)


def wake_worker() -> None:
    """Should this fail, beat wakes it within half a minute."""
    # In a thread, because Celery keeps trying a dead broker for seconds.
    if _waking.acquire(blocking=False):
        threading.Thread(target=_send_task, name="outbox", daemon=True).start()


def _send_task() -> None:
    try:
        with suppress(BrokerFailure, RedisError):
            current_app.send_task("hub.accounts.tasks.send_mail", retry=False, expires=30)
    finally:
        _waking.release()
