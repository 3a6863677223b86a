import pytest
from django.core.management import CommandError, call_command

from hub.accounts.models import Player


def create(name):
    call_command("createsuperuser", username=name, email="", interactive=False, verbosity=0)


@pytest.mark.parametrize("name", ["ADA", "Guest", "x" * 25, "two words", ".."])
def test_the_owners_name_follows_the_rules_of_sign_up(ada, name):
    with pytest.raises(CommandError):
        create(name)
    assert not Player.objects.filter(is_superuser=True).exists()
