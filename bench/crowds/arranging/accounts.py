"""Accounts that are already signed in."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client

from hub.accounts.models import Player


@transaction.atomic
def main(count: int, password: str, prefix: str = "camper") -> list[dict[str, str]]:
    """Return the cookies of each, whose names are the prefix and a number from 0."""
    hashed, jars = make_password(password), []
    for number in range(count):
        client = Client()
        client.force_login(Player.objects.create(username=f"{prefix}{number}", password=hashed))
        jars.append({name: cookie.value for name, cookie in client.cookies.items()})
    return jars
