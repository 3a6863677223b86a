from django.dispatch import Signal

guest_merged = Signal()
"""A guest has become an account, and is about to be deleted. Sent inside the transaction.

Arguments: `guest`, `account`, and `signed_up`, which is False when the account already existed.
"""

player_leaving = Signal()
"""An account is about to be deleted. Sent inside the transaction, with `player`."""

data_requested = Signal()
"""A `player` has asked for their data. Each receiver returns a dict of what its app holds."""
