"""What each racer needs in order to play, so that no page request stands before the board."""

from typing import Any, NamedTuple

from django.template.loader import render_to_string

from hub.attempts.models import Attempt, Outcome
from hub.attempts.views import play_context, ticket
from hub.races.messages import Ticket
from hub.races.models import Lane, Race


class RaceTickets(NamedTuple):
    race: int
    table: str
    """The markup around the board, which is the same for every racer."""
    by_attempt: dict[int, dict[str, Any]]

    def for_lane(self, lane: Lane) -> Ticket | None:
        found = self.by_attempt.get(lane.attempt_id or 0)
        is_in = lane.outcome != Outcome.ABANDONED
        return Ticket(self.race, found, self.table) if found and is_in else None


def issue_tickets(race: Race, room_code: str) -> RaceTickets:
    attempts = list(Attempt.objects.filter(lane__race=race))
    # The code lets a proxy send all of a room's sockets to one process.
    tickets = {
        each.pk: ticket(each) | {"socket": f"{each.socket_path}?room={room_code}"}
        for each in attempts
    }
    return RaceTickets(race.number, _table(race, attempts[0]) if attempts else "", tickets)


def _table(race: Race, any_attempt: Attempt) -> str:
    context = play_context(None, race.game_track, race.mode, any_attempt)
    context["attempt"] = context["play_setup"]["ticket"] = None
    return render_to_string("races/table.html", context | {"race": race}).strip()
