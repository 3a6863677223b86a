from django.conf import settings
from django.db import models

from hub.ratings.scale import NEW, SETTLED_AFTER, Skill


class Rating(models.Model):
    """A player's skill on one race track. It can be rebuilt from their lanes."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    track = models.CharField(max_length=65)
    mu = models.FloatField(default=NEW.mu)
    sigma = models.FloatField(default=NEW.sigma)
    races = models.PositiveIntegerField(default=0, help_text="Those that count towards settling.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_rating_a_track", fields=["player", "track"])
        ]

    def __str__(self) -> str:
        return f"{self.skill.shown} on {self.track}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def is_provisional(self) -> bool:
        return self.races < SETTLED_AFTER
