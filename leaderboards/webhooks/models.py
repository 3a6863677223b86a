import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from hub import clock
from hub.tokens import new_token
from leaderboards.circles.models import Circle

MOST_WEBHOOKS = 3
"""In one circle."""


def new_signing_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


class Service(models.TextChoices):
    SLACK = "slack", "Slack"
    DISCORD = "discord", "Discord"
    MATTERMOST = "mattermost", "Mattermost"
    JSON = "json", _("Signed JSON")


class Event(models.TextChoices):
    DAY = "day.ended", _("Yesterday’s results")
    WEEK = "week.ended", _("The week’s results")
    NIGHT_START = "night.starting", _("A race night’s start")
    PODIUM = "night.ended", _("A race night’s podium")
    SEASON = "season.ended", _("A season’s end")
    TEST = "test", _("A test")


class Webhook(models.Model):
    """Where a circle's news is posted."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="webhooks")
    service = models.CharField(_("Service"), max_length=10, choices=Service, default=Service.SLACK)
    address = models.CharField(max_length=500, help_text="A secret. Show only its `host`.")
    signing_secret = models.CharField(max_length=50, default=new_signing_secret, editable=False)
    events = models.JSONField()
    site_url = models.CharField(max_length=300, help_text="For links, with no public address set.")
    created_at = models.DateTimeField(default=clock.now)
    free_at = models.DateTimeField(default=clock.now, help_text="Nothing is sent before this.")
    is_gone = models.BooleanField(default=False, help_text="So its service says. Only tests go.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_service_display()} · {self.host}"

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def is_signed(self) -> bool:
        return self.service == Service.JSON


class State(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    SENDING = "sending", _("Sending")
    SENT = "sent", _("Delivered")
    FAILED = "failed", _("Failed")
    UNCONFIRMED = "unconfirmed", _("May have arrived")
    SKIPPED = "skipped", _("Nothing to say")


class Fault(models.TextChoices):
    PRIVATE = "private", _("That host is on a private network. The site’s owner can allow it.")
    UNKNOWN_HOST = "unknown_host", _("No host has that name.")
    NO_CONNECTION = "no_connection", _("The host could not be reached.")
    TLS = "tls", _("The host’s certificate or encryption could not be trusted.")
    NO_ANSWER = "no_answer", _("The host did not answer in time.")
    REDIRECT = "redirect", _("The address leads on to another, which is never followed.")
    REFUSED = "refused", _("The service refused the message.")
    GONE = "gone", _("The service no longer has this webhook.")
    BUSY = "busy", _("The service was busy or broken.")
    TOO_LATE = "too_late", _("It could not be sent while it was still news.")


class Delivery(models.Model):
    """One event for one webhook. Its words are made as it is sent, so no name is kept here."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    event = models.CharField(max_length=16, choices=Event)
    subject = models.CharField(max_length=48, help_text="Which day, week, night or season.")
    token = models.CharField(max_length=24, default=new_token, help_text="Its `webhook-id`.")
    created_at = models.DateTimeField(default=clock.now)
    due_at = models.DateTimeField(null=True, default=clock.now, help_text="Empty once it is done.")
    expires_at = models.DateTimeField()
    state = models.CharField(max_length=11, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    fault = models.CharField(max_length=13, choices=Fault, blank=True)
    status = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The last answer's.")

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [
            models.UniqueConstraint(name="delivered_once", fields=["webhook", "event", "subject"])
        ]
        indexes = [
            models.Index(
                name="due_deliveries", fields=["due_at"], condition=Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"Delivery #{self.pk}"
