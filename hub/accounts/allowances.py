"""Allowances, counted in the database: every process shares them, and no restart forgets them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.db.models import F
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext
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


def forget_ended(now: datetime) -> None:
    Tally.objects.filter(ends_at__lte=now).delete()
