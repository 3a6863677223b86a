"""Excusing a day, so that it ends no streak."""

from datetime import date

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.dailies.models import Excuse
from hub.desk import history
from hub.desk.moderation.players import name_of
from hub.desk.moderation.powers import Refused, require_impartial
from leaderboards.actions import rulings


@transaction.atomic
def give(moderator: Player, day: date, player: Player | None, reason: str) -> None:
    require_impartial(moderator, player)
    if Excuse.objects.filter(date=day, player=player).exists():
        raise Refused(_("That day is already excused."))
    what = _("Excused %(day)s") % {"day": date_format(day)}
    _record(moderator, rulings.excuse(day, player), what, reason)


@transaction.atomic
def withdraw(moderator: Player, excuse: Excuse, reason: str) -> None:
    what = _("Withdrew the excuse for %(day)s") % {"day": date_format(excuse.date)}
    _record(moderator, excuse, what, reason)
    rulings.withdraw_excuse(excuse)


def _record(moderator: Player, excuse: Excuse, what: str, why: str) -> None:
    """One player's excuse is filed under that player, to be seen on their page."""
    label = name_of(excuse.player) if excuse.player else _("Everyone")
    history.record(moderator, excuse.player or excuse, what, why, label)
