"""The names that people take in a room."""

from itertools import count

from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME, fault_in, name_key, normalized
from hub.live.messages import Refusal
from hub.races.models import Room, Seat


def clean_name(text: str) -> str:
    name = normalized("NFC", " ".join(text.split()))
    if name and (fault := fault_in(name)):
        raise Refusal("bad_name", fault)
    return name


def usual_name(player: Player | None) -> str:
    """The name that the player last raced under, else their account's."""
    if player is None:
        return ""
    last = player.seats.values_list("name", flat=True).last()
    return last or ("" if player.is_guest else player.username[:LONGEST_NAME])


def free_name(room: Room, seat: Seat, wanted: str, *, insist: bool) -> str:
    """Return `wanted` if nobody else who is seated has it. Otherwise refuse, or number it."""
    others = room.taken_seats().exclude(pk=seat.pk).values_list("name", flat=True)
    taken = set(map(name_key, others))
    wanted = clean_name(wanted)
    if wanted and name_key(wanted) not in taken:
        return wanted
    if wanted and insist:
        raise Refusal("name_taken", _("Someone in this room already has that name."))
    stem = (wanted or _("Camper"))[: LONGEST_NAME - 5]
    numbered = (f"{stem} {number}" for number in count(2 if wanted else 1))
    return next(name for name in numbered if name_key(name) not in taken)
