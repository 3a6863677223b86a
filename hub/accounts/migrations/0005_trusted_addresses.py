"""Leaves in `Player.email` only an address that is confirmed, or was given at sign-up."""

from datetime import timedelta
from typing import Any

from django.db import migrations

SIGN_UP_TAKES = timedelta(minutes=1)


def distrust_added_addresses(apps: Any, schema_editor: Any) -> None:
    """Nothing recorded when an address was given, but the order of the rows often tells."""
    players = apps.get_model("accounts", "Player").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    added, seen, newest_joined = set(), set(), None
    rows = addresses.order_by("pk").values_list(
        "user", "user__date_joined", "email", "verified", "primary"
    )
    for player, joined, email, verified, primary in list(rows):
        newest_joined = max(joined, newest_joined or joined)
        # Sign-up makes an account's first row, as its main one, before any later account has one.
        from_sign_up = primary and player not in seen and newest_joined - joined < SIGN_UP_TAKES
        if not (verified or from_sign_up):
            added.add((player, email.lower()))
        seen.add(player)
    for player, email in list(players.exclude(email="").values_list("pk", "email")):
        if (player, email.lower()) in added:
            players.filter(pk=player).update(email="")
            addresses.filter(user=player, verified=False).update(primary=False)
        elif email != email.lower():
            players.filter(pk=player).update(email=email.lower())


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0004_outbox_and_networks"),
    ]

    operations = [migrations.RunPython(distrust_added_addresses, migrations.RunPython.noop)]
