"""Adds up what the processes have stored."""

from collections import Counter
from datetime import datetime, timedelta

from django.db import transaction

from hub.operations.models import Reading, Role
from hub.tokens import new_token

READING_KEPT = timedelta(days=1)


def counts() -> Counter[str]:
    """Over every process that there has been, so that a restart takes nothing away."""
    return _sum(*Reading.objects.values_list("counts", flat=True))


def levels(now: datetime) -> Counter[str]:
    return _sum(*Reading.objects.serving(now).values_list("levels", flat=True))


def labelled(figures: Counter[str], name: str) -> dict[str, int]:
    """The figures called `name:label`, by label."""
    parts = ((*key.partition(":"), figures[key]) for key in sorted(figures))
    return {label: figure for found, _, label, figure in parts if found == name}


@transaction.atomic
def merge_old_readings(now: datetime) -> None:
    """Keep one row a role for all the processes that are long gone."""
    for role in Role:
        old = Reading.objects.filter(role=role, taken_at__lt=now - READING_KEPT)
        if len(readings := list(old.select_for_update().order_by("pk"))) > 1:
            old.filter(pk__in=[each.pk for each in readings]).delete()
            Reading.objects.create(
                process=new_token(),
                role=role,
                taken_at=max(each.taken_at for each in readings),
                has_stopped=True,
                counts=_sum(*(each.counts for each in readings)),
            )


def _sum(*figures: dict[str, int]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in figures:
        total.update(each)
    return total
