"""Fills a site with a league's year, and prints what to ask of it."""

import json

import django
from django.core.management import call_command

if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    from bench.leagues import history  # It needs the apps.

    print(json.dumps(history.arrange()))
