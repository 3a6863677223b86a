"""Reads and arranges what a site has stored for its newest attempt."""

import json
from uuid import uuid4

from hub.puzzles.models import Puzzle
from tests.browser.emberfall.field import FieldPage, start
from tests.emberfall.runs import easy_floor, spec

NEWEST = "(SELECT max(id) FROM attempts_attempt)"
ITS_PUZZLE = f"(SELECT puzzle_id FROM attempts_attempt WHERE id = {NEWEST})"


def stored_puzzle(site):
    """Return its spec and its par line."""
    (row,) = site.sql(f"SELECT spec, line FROM puzzles_puzzle WHERE id = {ITS_PUZZLE}")
    return [json.loads(value) if isinstance(value, str) else value for value in row]


def stored_attempt(site, column):
    return site.sql(f"SELECT {column} FROM attempts_attempt WHERE id = {NEWEST}")[0][0]


def climb_from(site, page, drawing, by_touch=False, number=1, **terms):
    """Start a climb whose first floor is `drawing`."""
    start(page, "/emberfall/")
    page.goto("about:blank")
    token = uuid4().hex[:24]
    changes = {
        "token": token,
        "fingerprint": token,
        "use": "daily",  # So that the pool never deals it to another test.
        "spec": json.dumps(spec(easy_floor(number, drawing) | terms, endless=True)),
    }
    columns = [field.column for field in Puzzle._meta.concrete_fields if not field.primary_key]
    values = [f"'{changes[name]}'" if name in changes else name for name in columns]
    site.sql(
        f"INSERT INTO puzzles_puzzle ({', '.join(columns)})"
        f" SELECT {', '.join(values)} FROM puzzles_puzzle WHERE id = {ITS_PUZZLE}"
    )
    drawn = f"(SELECT id FROM puzzles_puzzle WHERE token = '{token}')"
    site.sql(f"UPDATE attempts_attempt SET puzzle_id = {drawn} WHERE id = {NEWEST}")
    page.goto("/emberfall/")
    return FieldPage(page, by_touch)
