from django.conf import settings
from django.db import models
from django.urls import reverse

from hub import clock
from hub.accounts.models import Player
from hub.nights.models import Night
from hub.races.models import Room
from hub.tokens import new_token

MOST_MEMBERS = 200
MOST_CIRCLES_EACH = 20
MOST_NIGHTS_PLANNED = 12
SUCCESSION = ("-is_organiser", "pk")


class Circle(models.Model):
    """A family, class or office, with leaderboards of its own. Only its members can see it."""

    token = models.CharField(max_length=24, unique=True, default=new_token, editable=False)
    name = models.CharField(max_length=40)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="own_circles")
    members: "models.ManyToManyField[Player, Membership]" = models.ManyToManyField(
        Player, through="Membership", related_name="circles"
    )
    invitation = models.CharField(max_length=24, unique=True, default=new_token)
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.token])

    def shown_members(self) -> models.QuerySet[Player]:
        """The banned keep their membership unseen, in case the ban is lifted."""
        return self.members.filter(is_active=True)

    def acting_owner(self) -> Player | None:
        """While the owner is banned, whoever would inherit the circle stands in."""
        if not self.owner.is_banned:
            return self.owner
        heir = self.memberships.filter(player__is_active=True).order_by(*SUCCESSION).first()
        return heir.player if heir else None

    def is_organiser(self, player: Player) -> bool:
        """The owner is one too."""
        appointed = self.memberships.filter(player=player, is_organiser=True)
        return player == self.acting_owner() or appointed.exists()

    @property
    def topic(self) -> str:
        """For `announce_change`."""
        return self.topic_of(self.token)

    @staticmethod
    def topic_of(token: str) -> str:
        return f"circle/{token}"


class Membership(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=clock.now)
    is_organiser = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="a_member_once", fields=["circle", "player"])]

    def __str__(self) -> str:
        return f"Membership #{self.pk}"


class CircleNight(models.Model):
    """A race night that an organiser planned for the circle, so that it counts in its seasons."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="nights")
    night = models.OneToOneField(Night, models.CASCADE, related_name="circle_night")

    def __str__(self) -> str:
        return f"Circle night #{self.pk}"
