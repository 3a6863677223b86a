from django.conf import settings
from django.db import models
from django.db.models import Q

from hub.attempts.models import Attempt
from hub.dailies.models import Daily


class Score(models.Model):
    """A verified result on a Daily, laid out for ranking. It can be rebuilt from its attempt."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    daily = models.ForeignKey(Daily, models.PROTECT, related_name="scores", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="scores")
    listed = models.BooleanField(help_text="False for guests and for unranked attempts.")
    merit = models.BigIntegerField(help_text="Lower is better. Equal merits share a rank.")
    elapsed_ms = models.PositiveBigIntegerField()
    points = models.PositiveBigIntegerField()
    pauses = models.PositiveIntegerField()
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_score_each", fields=["daily", "player"])]
        indexes = [
            models.Index(
                name="scores_in_rank_order",
                fields=["daily", "merit", "finished_at"],
                condition=Q(listed=True),
            )
        ]

    def __str__(self) -> str:
        return f"Score of attempt #{self.pk}"
