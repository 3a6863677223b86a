from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from hub.desk.moderation.views import excuses, players, results, rooms
from hub.desk.roles import declare_role
from hub.desk.site import Link, desk
from hub.moderation.models import Flag

declare_role(
    "Moderator",
    _("Rules on results, players, rooms and excuses."),
    {
        "moderate_results": "Can watch, remove and restore results",
        "moderate_players": "Can rename and ban players",
        "close_rooms": "Can close rooms",
        "excuse_days": "Can excuse days",
    },
)

desk.add_pages(
    "desk.moderate_results",
    [
        path("results/", results.flagged, name="results"),
        path("results/dismissed/", results.dismissed, name="dismissed_results"),
        path("results/removed/", results.removed, name="removed_results"),
        path("results/daily/", results.by_daily, name="daily_results"),
        path("results/<int:attempt_id>/", results.result, name="result"),
        path("results/<int:attempt_id>/watch/", results.watch, name="watch_result"),
    ],
)
desk.add_pages(
    "desk.moderate_players",
    [
        path("players/", players.search, name="players"),
        path("players/banned/", players.banned, name="banned_players"),
        path("players/<int:player_id>/", players.player_page, name="player"),
        path("players/<int:player_id>/rename/", players.rename, name="rename_player"),
        path("players/<int:player_id>/ban/", players.ban, name="ban_player"),
        path("players/<int:player_id>/unban/", players.unban, name="unban_player"),
    ],
)
desk.add_pages(
    "desk.close_rooms",
    [
        path("rooms/", rooms.open_rooms, name="rooms"),
        path("rooms/<slug:code>/", rooms.room_page, name="room"),
    ],
)
desk.add_pages(
    "desk.excuse_days",
    [
        path("excuses/", excuses.for_everyone, name="excuses"),
        path("excuses/<int:excuse_id>/withdraw/", excuses.withdraw, name="withdraw_excuse"),
        path("players/<int:player_id>/excuse/", excuses.for_one, name="excuse_player"),
    ],
)


def flags_waiting() -> str:
    count = Flag.objects.waiting().count()
    news = ngettext("%(count)d flag waiting", "%(count)d flags waiting", count)
    return news % {"count": count} if count else ""


desk.add_link(
    Link(
        "admin:results",
        _("Results"),
        _("Watch flagged results, and remove or restore any."),
        position=60,
        news=flags_waiting,
        icon="podium",
    )
)
desk.add_link(
    Link("admin:players", _("Players"), _("Rename, ban or excuse someone."), 61, icon="person")
)
desk.add_link(Link("admin:rooms", _("Rooms"), _("Look into a room, or close it."), 62, icon="tent"))
desk.add_link(
    Link("admin:excuses", _("Excuses"), _("Keep a day from ending streaks."), 63, icon="umbrella")
)
