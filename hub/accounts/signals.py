from django.dispatch import Signal

guest_merged = Signal()
"""An account takes a guest's history. Sent inside the transaction.

Arguments: `guest`; `account`; `signed_up`, which is True if the account was made just now; and
`kept`, the ids of attempts that stay the guest's. With none, the guest is about to be deleted.
"""

player_leaving = Signal()
"""An account is about to be deleted. Sent inside the transaction, with `player`."""

data_requested = Signal()
"""A `player` has asked for their data. Each receiver returns a dict of what its app holds."""
