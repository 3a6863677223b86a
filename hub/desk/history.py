"""Who did what at the desk, when and why, kept as Django's admin log."""

import json
from dataclasses import dataclass
from datetime import datetime

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django_stubs_ext import StrOrPromise

from hub import clock
from hub.accounts.models import Player

LONGEST_LABEL = 200  # LogEntry.object_repr
FORMER_STAFF = "former:staff"
"""Holds the entries of staff who deleted their accounts. No username can have a colon."""


def record(who: Player, subject: Model, what: StrOrPromise, why: str = "", label: str = "") -> None:
    """Note that `who` did `what` ("Banned") to `subject`. Call it in the change's transaction.

    `label` stands for the subject if its `str()` would tell a reader too little.
    """
    LogEntry.objects.create(
        action_time=clock.now(),
        user=who,
        content_type=ContentType.objects.get_for_model(subject),
        object_id=str(subject.pk),
        object_repr=(label or str(subject))[:LONGEST_LABEL],
        action_flag=CHANGE,
        change_message=json.dumps({"what": str(what), "why": why}, ensure_ascii=False),
    )


@dataclass(frozen=True)
class Entry:
    who: str
    when: datetime
    what: str
    subject: str
    why: str

    @classmethod
    def of(cls, logged: LogEntry) -> "Entry":
        told = json.loads(logged.change_message)
        who = told.get("who") or str(logged.user)  # Written out once the account has gone.
        return cls(who, logged.action_time, told["what"], logged.object_repr, told["why"])


def log() -> QuerySet[LogEntry]:
    return LogEntry.objects.select_related("user").order_by("-pk")


def of(subject: Model) -> list[Entry]:
    """What was done to `subject`, latest first, as `entries` for desk/parts/history.html."""
    kind = ContentType.objects.get_for_model(subject)
    return [Entry.of(each) for each in log().filter(content_type=kind, object_id=str(subject.pk))]
