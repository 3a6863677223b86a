from typing import Any

from django.db import models
from django.db.models import Q

from hub import catalog, clock
from hub.protocol import Game, Generated
from hub.tokens import new_token


class Use(models.TextChoices):
    """What a puzzle was made for. It never changes, so nobody meets a Daily or a race early."""

    DAILY = "daily"
    FREE = "free"
    RACE = "race"


class Puzzle(models.Model):
    """A proved board or floor. `spec` and `line` hold the answer and must not leave the server."""

    token = models.CharField(max_length=24, unique=True, default=new_token, editable=False)
    game = models.CharField(max_length=32)
    level = models.CharField(max_length=32)
    use = models.CharField(max_length=8, choices=Use)
    rules_version = models.PositiveSmallIntegerField()
    spec = models.JSONField()
    line = models.JSONField(help_text="Moves that win.")
    facts = models.JSONField(help_text="The proofs, and what else a reviewer wants to know.")
    fingerprint = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=clock.now)
    in_stock = models.BooleanField(default=False, help_text="In the pool, and seen by nobody yet.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="no_puzzle_repeats", fields=["game", "fingerprint"]),
            models.CheckConstraint(name="puzzle_use_is_known", condition=Q(use__in=Use.values)),
            models.CheckConstraint(
                name="dailies_are_never_pooled", condition=~Q(use=Use.DAILY, in_stock=True)
            ),
        ]
        indexes = [
            models.Index(name="puzzles_by_shelf", fields=["in_stock", "game", "level", "use"])
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.level} #{self.pk}"

    @classmethod
    def of(
        cls, game: Game[Any], level: str, use: Use, generated: Generated, *, in_stock: bool = False
    ) -> "Puzzle":
        return cls(
            game=game.slug,
            level=level,
            use=use,
            in_stock=in_stock,
            rules_version=game.rules_version,
            spec=generated.spec,
            line=list(generated.line),
            facts=generated.facts,
            fingerprint=generated.fingerprint,
        )

    @property
    def rules(self) -> Game[Any]:
        return catalog.games()[self.game]


class Shelf(models.Model):
    """A level of the pool that no track names, such as a high floor, but that is wanted."""

    game = models.CharField(max_length=32)
    level = models.CharField(max_length=32)

    class Meta:
        verbose_name_plural = "shelves"
        constraints = [models.UniqueConstraint(name="one_shelf_a_level", fields=["game", "level"])]

    def __str__(self) -> str:
        return f"{self.game} {self.level}"
