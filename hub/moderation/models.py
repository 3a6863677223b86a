from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from hub.attempts.models import Attempt
from hub.attempts.plausibility import Sign

EXPLANATIONS = {
    Sign.TAPPING: _("%(moves)d moves, on average %(ms_each)d ms apart."),
    Sign.BURST: _("%(steps)d of %(goal)d steps came closer together than a person could tap."),
    Sign.HASTE: _("Won in %(seconds).1f s. Anything under %(least)d s is flagged here."),
    Sign.STOPPED_CLOCK: _(
        "%(steps)d of %(goal)d steps arrived at once, after a pause or a lost connection. "
        "The time away is already part of its ranking time."
    ),
    Sign.PUZZLES_LINE: _("All %(moves)d moves match a line that was still secret."),
    Sign.TWIN: _("All %(moves)d moves match those of result %(result)d, in the same order."),
}


class FlagQuerySet(models.QuerySet["Flag"]):
    def waiting(self) -> Self:
        """Those that need a look. A Daily that has since been voided ranks nobody."""
        return self.filter(settled_at=None, attempt__puzzle__daily__voided_at=None)


class Flag(models.Model):
    """Asks a moderator to look at a result, which is no ghost until they have."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="flag")
    signs = models.JSONField(help_text="Each `Sign` that was found, with the figures behind it.")
    settled_at = models.DateTimeField(null=True, blank=True, help_text="Dismissed, or acted on.")
    was_dismissed = models.BooleanField(default=False, db_default=False)

    objects = FlagQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="waiting_flags", fields=["attempt"], condition=Q(settled_at=None))
        ]

    def __str__(self) -> str:
        return f"Flag on attempt #{self.pk}"

    @property
    def reasons(self) -> list[tuple[Sign, str]]:
        found = (sign for sign in Sign if sign in self.signs)
        return [(sign, EXPLANATIONS[sign] % self.signs[sign]) for sign in found]


class RunDigest(models.Model):
    """Stands for the first run that made these moves on this puzzle, so a copy is one look-up."""

    digest = models.CharField(max_length=64, primary_key=True)
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.digest
