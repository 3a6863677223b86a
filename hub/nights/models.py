from datetime import timedelta
from enum import StrEnum
from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from hub import catalog, clock
from hub.races.models import Race, Room, Seat

MOST_ROUNDS = 12
LONGEST_TITLE = 60
OPEN = Q(ended_at=None, cancelled_at=None)


class NightState(StrEnum):
    PLANNED = "planned"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class NightQuerySet(models.QuerySet["Night"]):
    def open(self) -> Self:
        """Planned or running."""
        return self.filter(OPEN)


class Night(models.Model):
    """Several races in one room, whose points add up. Like a room, no process owns it."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="nights")
    planner = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    starts_at = models.DateTimeField(
        null=True, blank=True, help_text="As announced. Without one, it waits for the host."
    )

    # What a calendar needs in order to tell a changed event from a new one.
    uid = models.UUIDField(default=uuid4, editable=False)
    revision = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField(default=clock.now)

    next_round_at = models.DateTimeField(null=True, blank=True, help_text="While it counts down.")
    is_held = models.BooleanField(default=False, help_text="The host has stopped that countdown.")
    began_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True, help_text="Only if a round was raced.")
    cancelled_at = models.DateTimeField(null=True, blank=True)

    objects = NightQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_open_night_a_room", fields=["room"], condition=OPEN)
        ]

    def __str__(self) -> str:
        return self.title or gettext("Race night")

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.room.code, self.pk])

    @property
    def state(self) -> NightState:
        if self.cancelled_at:
            return NightState.CANCELLED
        if self.ended_at:
            return NightState.OVER
        return NightState.RUNNING if self.began_at else NightState.PLANNED


class Round(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1, within the night.")
    track = models.CharField(max_length=65)
    limit = models.DurationField()
    race = models.OneToOneField(Race, models.CASCADE, null=True, blank=True, related_name="round")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="rounds_are_numbered", fields=["night", "number"]),
            models.CheckConstraint(name="rounds_take_time", condition=Q(limit__gt=timedelta())),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def title(self) -> str:
        """Its game and level. Results outlast a game that the site has dropped."""
        track = catalog.race_tracks().get(self.track)
        return track.title if track else self.track
