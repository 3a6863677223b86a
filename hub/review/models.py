from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from hub import catalog, clock
from hub.protocol import Game
from hub.puzzles.models import Puzzle


class BoardFile(models.Model):
    """What an editor pasted or uploaded. It waits here because workers share no disk."""

    game = models.CharField(max_length=32)
    name = models.CharField(max_length=255)
    credit = models.CharField(max_length=120, blank=True)
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="board_files", null=True
    )
    sent_at = models.DateTimeField(default=clock.now)
    content = models.BinaryField(help_text="Emptied once it has been read.")
    is_read = models.BooleanField(default=False)
    is_being_discarded = models.BooleanField(default=False, db_default=False)
    fault = models.TextField(blank=True, help_text="Why nothing could be read from it.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("admin:review_boardfile_change", args=[self.pk])

    @property
    def rules(self) -> Game[Any]:
        return catalog.games()[self.game]


class Fitness(models.TextChoices):
    WAITING = "waiting"
    FIT = "fit"
    UNFIT = "unfit"
    USED = "used"


class Candidate(models.Model):
    """One board of a file. It becomes a `Puzzle` only once it has a use, which never changes."""

    file = models.ForeignKey(BoardFile, models.CASCADE, related_name="candidates")
    line = models.PositiveIntegerField()
    board = models.JSONField(null=True, blank=True)
    fitness = models.CharField(max_length=8, choices=Fitness, default=Fitness.WAITING)

    reason = models.TextField(blank=True, help_text="Why it is unfit.")
    evidence = models.JSONField(null=True, blank=True)

    generated = models.JSONField(null=True, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True)
    level = models.CharField(max_length=32, blank=True)
    blurb = models.CharField(max_length=64, blank=True)
    puzzle = models.OneToOneField(Puzzle, models.SET_NULL, related_name="+", null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(name="candidates_by_fingerprint", fields=["file", "fingerprint"]),
            models.Index(
                name="waiting_candidates",
                fields=["-file", "id"],
                condition=Q(fitness=Fitness.WAITING),
            ),
        ]

    def __str__(self) -> str:
        return f"Candidate #{self.pk}"

    @property
    def daily_track(self) -> catalog.GameTrack | None:
        return catalog.with_level(catalog.daily_tracks(), self.file.game, self.level)

    @property
    def free_track(self) -> catalog.GameTrack | None:
        return catalog.with_level(catalog.free_tracks(), self.file.game, self.level)


class Topic(models.TextChoices):
    FAULT = "fault", _("Something is wrong with it")
    HARD = "hard", _("Too hard for its level")
    EASY = "easy", _("Too easy for its level")
    OTHER = "other", _("Something else")


class Report(models.Model):
    """What a player has to say about a puzzle that they have seen."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="reports")
    topic = models.CharField(max_length=8, choices=Topic)
    text = models.CharField(max_length=500, blank=True)
    is_mid_solve = models.BooleanField(default=False, db_default=False)
    sent_at = models.DateTimeField(default=clock.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Report #{self.pk}"
