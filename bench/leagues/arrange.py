"""Fills a site with a league's year, and prints what to ask of it."""

import json

import django
from django.core.management import call_command

if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    # These need the apps.
    from bench.leagues import history
    from hub.server.startup import collect_static_files

    collect_static_files(lambda _: None)  # Pages are rendered here, to count their queries.
    print(json.dumps(history.arrange()))
