from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from hub.accounts.models import Player, name_key

LONGEST_NAME = 24  # Fits a leaderboard row on a phone.


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        if len(username) > LONGEST_NAME:
            raise ValidationError(_("Choose a name of at most %d characters.") % LONGEST_NAME)
        username = super().clean_username(Player.normalize_username(username), shallow=True)
        if not shallow and Player.objects.filter(name_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username
