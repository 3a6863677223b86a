from django.dispatch import Signal

race_ended = Signal()
"""Every lane has its result. Sent inside the transaction, with `race`; at times more than once."""
