from django.dispatch import Signal

attempt_ended = Signal()
"""An attempt has its verified result. Sent inside the transaction, with `attempt`."""

attempt_reassigned = Signal()
"""An attempt has passed from a guest to an account. Sent inside the transaction, with `attempt`."""
