"""Tells whether the server failed a racer in a quick match, which must not cost them rating.

A race's clock never stops, so it keeps no such record. Instead the attempt bears the lease of the
process that holds its socket, and bears none once the player has closed that. So a lease that has
expired on an open attempt was lost by the server.
"""

from hub.attempts import leases
from hub.attempts.models import Attempt, Outcome
from hub.prepared import save_fields


def has_had_outage(attempt: Attempt) -> bool:
    is_held = attempt.is_open and attempt.lease_id != 0
    return attempt.had_outage or (is_held and leases.expiry_of(attempt.lease_id) is None)


def take_lease_off(attempt: Attempt) -> None:
    """As a locked attempt changes hands or ends, keeping what its lease had to tell."""
    if attempt.is_quick and attempt.is_open and attempt.lease_id:
        attempt.had_outage, attempt.lease_id = has_had_outage(attempt), 0
        save_fields(attempt, "had_outage", "lease_id")


def note_disconnection(attempt: Attempt, *, by_server: bool) -> None:
    """It does nothing if another socket has taken the attempt over."""
    still_ours = Attempt.objects.filter(pk=attempt.pk, epoch=attempt.epoch, outcome=Outcome.OPEN)
    still_ours.update(lease_id=0, **{"had_outage": True} if by_server else {})
