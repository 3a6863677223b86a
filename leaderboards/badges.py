"""Badges. They are worked out from a player's results whenever they are wanted."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.templatetags.static import static
from django.utils.translation import gettext as _

from hub import catalog, clock
from hub.accounts.models import Player
from hub.prepared import prepared
from hub.protocol import Badge, Game
from leaderboards.actions.upsert import upsert
from leaderboards.models import AnnouncedBadge
from leaderboards.queries.players import History, history_of


@dataclass(frozen=True, slots=True)
class Award:
    folder: str
    slug: str
    title: str
    description: str
    needed: int
    measure: Callable[[History], int] = field(compare=False)

    @property
    def key(self) -> str:
        return f"{self.folder}/{self.slug}"

    @property
    def drawing(self) -> str:
        return static(f"{self.folder}/badges/{self.slug}.svg")


def site_awards() -> list[Award]:
    def streak(history: History) -> int:
        return max((each.best for each in history.streaks.values()), default=0)

    def fullest_day(history: History) -> int:
        return history.most_wins_in_a_day

    tracks = len(catalog.daily_tracks())
    terms: list[tuple[str, str, str, int, Callable[[History], int]]] = [
        ("first-light", _("First light"), _("Win a Daily."), 1, streak),
        ("three-nights", _("Three nights"), _("Reach a streak of 3."), 3, streak),
        ("week-of-embers", _("Week of embers"), _("Reach a streak of 7."), 7, streak),
        ("full-moon", _("Full moon"), _("Reach a streak of 30."), 30, streak),
        ("whole-camp", _("Whole camp"), _("Win all of one day’s Dailies."), tracks, fullest_day),
        ("off-the-mark", _("Off the mark"), _("Finish a race against a rival."), 1, _finishes),
        ("front-runner", _("Front runner"), _("Win five races against rivals."), 5, _wins),
        ("champion", _("Keeper of the fire"), _("Win a circle’s season."), 1, _seasons),
    ]
    return [Award("leaderboards", *each) for each in terms]


def game_awards(game: Game[Any]) -> list[Award]:
    tracks = [key for key, track in catalog.daily_tracks().items() if track.game is game]

    def award(badge: Badge) -> Award:
        def measure(history: History) -> int:
            dailies = sum(history.summary(key).badges.get(badge.slug, 0) for key in tracks)
            others = filter(badge.counts, history.other_results.get(game.slug, ()))
            return dailies + len(list(islice(others, badge.times)))

        title, description = str(badge.title), str(badge.description)
        return Award(game.slug, badge.slug, title, description, badge.times, measure)

    return [award(badge) for badge in game.badges]


def progress_on_badges(history: History) -> list[tuple[Award, int]]:
    """Every badge, with how far the player has got: `needed` once it is earned."""
    return [(award, min(award.needed, award.measure(history))) for award in _all_awards()]


def _all_awards() -> list[Award]:
    return [*site_awards(), *(x for game in catalog.games().values() for x in game_awards(game))]


def take_news(player: Player, now: datetime, history: History | None = None) -> list[Award]:
    """Return the badges that are earned and not yet announced, and count them as announced."""
    history = history or history_of(player, now)
    told = {key for (key,) in _announced_to(player.pk)}
    untold = (award for award in _all_awards() if award.key not in told)
    news = [award for award in untold if award.measure(history) >= award.needed]
    upsert([AnnouncedBadge(player_id=player.pk, key=x.key) for x in news], ("player_id", "key"))
    return news


@prepared
def _announced_to(player_id: int) -> QuerySet[AnnouncedBadge, tuple[str]]:
    return AnnouncedBadge.objects.filter(player=player_id).values_list("key")


def _finishes(history: History) -> int:
    return history.races.finished


def _wins(history: History) -> int:
    return history.races.won


def _seasons(history: History) -> int:
    return history.seasons_won


def export_achievements(player: Player) -> dict[str, Any]:
    history = history_of(player, clock.now())
    streaks = history.streaks.items()
    return {
        "streaks": {track: {"current": x.current, "best": x.best} for track, x in streaks},
        "badges": [award.key for award, got in progress_on_badges(history) if got == award.needed],
    }


def hand_over_announcements(guest: Player, account: Player) -> None:
    told = account.announced_badges.values("key")
    guest.announced_badges.exclude(key__in=told).update(player=account)
