from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from hub import clock

MOST_TOKENS = 10


class ApiToken(models.Model):
    """Lets a program read the API as one account. Only its digest is stored."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens", db_index=False
    )
    name = models.CharField(_("What it is for"), max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    session_digest = models.CharField(
        max_length=64, help_text="So that it ends when all the account's sessions do."
    )
    created_at = models.DateTimeField(default=clock.now)
    used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="tokens_differ", fields=["player", "name"])]

    def __str__(self) -> str:
        return self.name
