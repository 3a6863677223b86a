"""Reads circles."""

from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.races.models import Room, SeatStatus
from leaderboards.circles.models import MOST_MEMBERS, Circle, Membership
from leaderboards.queries.boards import Board, todays_boards, week_board
from leaderboards.queries.ranks import BoardPage, table_of


def heir_of(circle: Circle) -> Player | None:
    others = circle.memberships.exclude(player=circle.owner_id).select_related("player")
    longest = others.order_by("-player__is_active", "pk").first()
    return longest.player if longest else None


def friends_of(player: Player | None) -> QuerySet[Membership, int]:
    """The ids of everyone else in the player's circles."""
    if player is None or player.is_guest:
        return Membership.objects.none().values_list("player", flat=True)
    others = Membership.objects.filter(circle__members=player).exclude(player=player)
    return others.values_list("player", flat=True)


def open_room(circle: Circle, member: Player) -> Room | None:
    """Even an empty one, as its people may be back, unless it would turn this member away."""
    room = Room.objects.playable().filter(pk=circle.room_id or 0, closed_at=None).first()
    if room and room.seats.filter(player=member, status=SeatStatus.REMOVED).exists():
        return room if room.taken_seats().exists() else None
    return room


def export_circles(player: Player) -> dict[str, Any]:
    return {"circles": list(player.memberships.values("joined_at", name=F("circle__name")))}


def tables_of(
    members: list[Player], viewer: Player, now: datetime, *, weekly: bool
) -> list[tuple[Board, BoardPage, bool]]:
    """Each track's board among the members, and whether the viewer may watch its replays."""
    tracks = catalog.daily_tracks().values()
    boards = [week_board(x, now.date(), now) for x in tracks] if weekly else todays_boards(now)
    return [
        (
            board,
            table_of(board.entries.filter(player__in=members), viewer, size=MOST_MEMBERS),
            board.has_replays(viewer, now),
        )
        for board in boards
    ]
