from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from hub.accounts.names import name_key
from hub.tokens import new_token


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        """Sign-in knows a name however it is cased."""
        return self.get(name_key=name_key(username or ""))


class Player(AbstractUser):
    """Someone who plays: an account, or a guest known only by a cookie."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name_key = models.CharField(max_length=300, unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    preferences = models.JSONField(default=dict, blank=True)
    session_epoch = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="Raised to end every session."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="guests_have_no_powers",
                condition=Q(is_guest=False) | Q(is_staff=False, is_superuser=False),
            )
        ]
        indexes = [models.Index(name="banned_players", fields=["id"], condition=Q(is_active=False))]

    def __str__(self) -> str:
        return gettext("Guest") if self.is_guest else self.username

    def save(self, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        super().save(**kwargs)

    @property
    def is_banned(self) -> bool:
        """Stored as Django's `is_active`, so that its sign-in and sessions honour it."""
        return not self.is_active

    @property
    def may_be_listed(self) -> bool:
        """Leaderboards leave out guests and the banned."""
        return not (self.is_banned or self.is_guest)

    def get_session_auth_hash(self) -> str:
        of_password = super().get_session_auth_hash()
        return f"{of_password}.{self.session_epoch}" if self.session_epoch else of_password

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)


class BarredName(models.Model):
    """A username that a moderator took from a player. Nobody can choose it again."""

    name_key = models.CharField(max_length=300, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="barred_names")

    def __str__(self) -> str:
        return self.name_key


class Invitation(models.Model):
    """A link that lets people sign up while the site is invite-only."""

    token = models.CharField(max_length=24, unique=True, default=new_token, editable=False)
    uses_left = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])


class Tally(models.Model):
    """How much of one allowance has been spent. It means nothing once it has ended."""

    key = models.CharField(max_length=64, primary_key=True)
    spent = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key
