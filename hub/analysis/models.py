from django.db import models
from django.db.models import Q

from hub.attempts.models import Attempt


class Urgency(models.IntegerChoices):
    """The worker takes the lowest first."""

    OWN = 0
    """The attempt's player is waiting for it."""
    ANOTHERS = 1
    EARLIER = 2
    """Only its costs are wanted, to be added up."""


class State(models.TextChoices):
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"


class AttemptAnalysis(models.Model):
    """What a game found in an attempt's log. It is made when first asked for, and again if lost."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveSmallIntegerField(help_text="The game's `analysis_version`.")
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    urgency = models.PositiveSmallIntegerField(choices=Urgency)
    asked_at = models.DateTimeField()
    findings = models.JSONField(default=dict, blank=True)
    costs = models.JSONField(default=dict, blank=True, help_text="[ms, times] by difficulty.")

    class Meta:
        verbose_name_plural = "attempt analyses"
        indexes = [
            models.Index(
                name="waiting_analyses",
                fields=["urgency", "asked_at"],
                condition=Q(state=State.WAITING),
            )
        ]

    def __str__(self) -> str:
        return f"Analysis of attempt #{self.pk}"

    @property
    def is_waiting(self) -> bool:
        return self.state == State.WAITING

    @property
    def is_done(self) -> bool:
        return self.state == State.DONE
