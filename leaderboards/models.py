from django.conf import settings
from django.db import models
from django.db.models import Q

from hub.attempts.models import Attempt
from hub.catalog import GameTrack
from hub.dailies.models import Daily


class RankedRow(models.Model):
    """A line on a leaderboard."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="%(class)ss")
    listed = models.BooleanField(help_text="False for guests, the banned and unranked attempts.")
    sort_key = models.BigIntegerField(help_text="Lower is better. Equal keys share a rank.")
    points = models.PositiveBigIntegerField()
    finished_at = models.DateTimeField()

    class Meta:
        abstract = True


class Score(RankedRow):
    """A verified result on a Daily, laid out for ranking. It can be rebuilt from its attempt."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    daily = models.ForeignKey(Daily, models.PROTECT, related_name="scores", db_index=False)
    elapsed_ms = models.PositiveBigIntegerField()
    away_ms = models.PositiveBigIntegerField(default=0, db_default=0)
    capped_ms = models.PositiveIntegerField(
        null=True, blank=True, help_text="The limit, if running time and time away reach it."
    )
    pauses = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_score_each", fields=["daily", "player"])]
        indexes = [
            models.Index(
                name="scores_in_rank_order",
                fields=["daily", "sort_key", "finished_at", "attempt", "pauses"],
                condition=Q(listed=True),
            ),
        ]

    def __str__(self) -> str:
        return f"Score of attempt #{self.pk}"

    @property
    def ranking_ms(self) -> int:
        return self.capped_ms or self.elapsed_ms + self.away_ms


class BestRun(RankedRow):
    """A player's highest score on a free track that is ranked by score, such as a climb."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="+")
    track = models.CharField(max_length=65)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_best_run_each", fields=["track", "player"])
        ]
        indexes = [
            models.Index(
                name="runs_in_rank_order",
                fields=["track", "sort_key", "finished_at", "id"],
                condition=Q(listed=True),
            )
        ]

    def __str__(self) -> str:
        return f"Best run on {self.track}"

    @staticmethod
    def key_for(track: GameTrack, rules_version: int) -> str:
        """An earlier best is on no leaderboard, but its row keeps its moves from being pruned."""
        return track.key if rules_version >= track.since_version else f"{track.key:.57}@earlier"


class PeriodTotal(RankedRow):
    """A player's record on one track over a period. It can be rebuilt from their attempts."""

    ALL_TIME = "all-time"
    STREAKS = "streaks"

    track = models.CharField(max_length=65)
    period = models.CharField(max_length=8, help_text="An ISO week, all-time or streaks.")
    days = models.PositiveIntegerField(help_text="Days won or, for streaks, the longest run.")
    elapsed_ms = models.PositiveBigIntegerField(help_text="The sum of the days' ranking times.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_standing_each", fields=["player", "track", "period"])
        ]
        indexes = [
            models.Index(
                name="standings_in_rank_order",
                fields=["track", "period", "sort_key", "finished_at", "id"],
                condition=Q(listed=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.track} {self.period}"


class RankKey(models.Model):
    """A point in the order of one leaderboard. It outlives the row that it was taken from."""

    listing = models.CharField(max_length=90, help_text="The name of a `Listing`.")
    sort_key = models.BigIntegerField()
    finished_at = models.DateTimeField()
    row_id = models.BigIntegerField()

    class Meta:
        abstract = True


class RankCheckpoint(RankKey):
    """Lets a rank be counted from nearby, and not from the top. See queries/ranks.py."""

    ahead = models.PositiveBigIntegerField(help_text="The rows before it, when it was made.")

    class Meta:
        indexes = [
            models.Index(
                name="checkpoints_in_order", fields=["listing", "sort_key", "finished_at", "row_id"]
            )
        ]

    def __str__(self) -> str:
        return f"{self.listing} after {self.ahead}"


class RankChange(RankKey):
    """A listed row that has come or gone since its leaderboard's checkpoints were made.

    Database triggers write these, so that no cascade or bulk update can be missed. They only ever
    insert, so two results never wait for each other. SQLite drops a table's triggers when a
    migration remakes it, and that migration must then create them again, as 0006 does.
    """

    step = models.SmallIntegerField(help_text="1 if it came, and -1 if it went.")

    class Meta:
        indexes = [models.Index(name="changes_in_order", fields=["listing", "sort_key"])]

    def __str__(self) -> str:
        return f"{self.listing} {self.step:+}"


class Recount(models.Model):
    """A ruling on a day, which not every player's standings have followed yet."""

    date = models.DateField()
    due_at = models.DateTimeField()
    last_record = models.PositiveBigIntegerField(default=0, help_text="Done up to this id.")

    def __str__(self) -> str:
        return f"Recount of {self.date}"


class AnnouncedBadge(models.Model):
    """Badges are worked out from results, never stored. This only keeps the news from repeating."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="announced_badges", db_index=False
    )
    key = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint(name="announced_once", fields=["player", "key"])]

    def __str__(self) -> str:
        return self.key
