from django.dispatch import Signal

guest_merged = Signal()
"""A guest has become an account, and is about to be deleted. Sent inside the transaction.

Arguments: `guest`, `account`, and `signed_up`, which is False when the account already existed.
"""
