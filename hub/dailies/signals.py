from django.dispatch import Signal

result_logged = Signal()
"""A result on a Daily is new, or has changed hands or been ruled on.

Sent inside the transaction, with `attempt`, `daily` and the player's locked `logbook`.
"""
