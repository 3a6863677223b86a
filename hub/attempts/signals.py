from django.dispatch import Signal

attempt_ended = Signal()
"""An attempt has its verified result. Sent inside the transaction, with `attempt` and `signs`."""

batch_written = Signal()
"""The journal has tried a batch. Sent on the event loop, with `appends` and their `receipts`."""

attempt_reassigned = Signal()
"""An attempt has passed from a guest to an account. Sent inside the transaction, with `attempt`."""
