"""Every form that asks for a password draws on the same allowance of wrong ones."""

from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from hub.accounts import rate_limits
from hub.accounts.allowances import RateLimited
from hub.accounts.names import name_key

Verdict = TypeVar("Verdict")


def try_password(request: HttpRequest, name: str, check: Callable[[], Verdict]) -> Verdict:
    """Run `check`, whose answer is false for a wrong password, unless there have been too many."""
    if_wrong = [rate_limits.wrong_passwords(request), rate_limits.guesses_at(name_key(name))]
    try:
        # Paid beforehand, or any number of guesses could be under way at once.
        with transaction.atomic():
            for allowance in [rate_limits.sign_ins(request), *if_wrong]:
                allowance.spend()
    except RateLimited as error:
        raise ValidationError(str(error), code="rate_limited") from error
    if verdict := check():
        for allowance in if_wrong:
            allowance.refund()
    return verdict
