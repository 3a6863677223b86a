from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q

from hub import catalog
from hub.ratings.scale import NEW, SETTLED_AFTER, Skill


class RatingQuerySet(models.QuerySet["Rating"]):
    def on_ladder(self) -> Self:
        """Those of settled accounts. A guest's never settles."""
        return self.filter(races__gte=SETTLED_AFTER, player__is_active=True)


class Rating(models.Model):
    """A player's skill on one race track. It can be rebuilt from their lanes."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    track = models.CharField(max_length=65)
    mu = models.FloatField(default=NEW.mu)
    sigma = models.FloatField(default=NEW.sigma)
    races = models.PositiveIntegerField(default=0, help_text="Those that count towards settling.")
    last_lane = models.BigIntegerField(default=0, help_text="The id of the latest that it covers.")

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_rating_a_track", fields=["player", "track"])
        ]
        indexes = [
            models.Index(
                name="ladder", fields=["track", "-mu", "id"], condition=Q(races__gte=SETTLED_AFTER)
            )
        ]

    def __str__(self) -> str:
        return f"{self.shown}?" if self.is_provisional else str(self.shown)

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def shown(self) -> int:
        return self.skill.shown

    @property
    def races_to_settle(self) -> int:
        return max(0, SETTLED_AFTER - self.races)

    @property
    def is_provisional(self) -> bool:
        return self.races_to_settle > 0

    @property
    def game_track(self) -> catalog.GameTrack:
        return catalog.race_tracks()[self.track]
