from dataclasses import replace
from functools import cache

from django.test import Client

from hub import catalog, clock
from hub.accounts import guests
from hub.accounts.models import Player
from hub.attempts import journal, takeover
from hub.attempts.messages import Move
from hub.clock import MILLISECOND
from hub.dailies.actions import begin
from hub.dailies.models import Daily
from hub.puzzles import child
from hub.puzzles.models import Puzzle, Use
from leaderboards.seasons import actions as seasons
from leaderboards.seasons.models import Season
from tests.support.clocks import TODAY
from tests.support.reused_puzzles import kept_puzzle

PASSWORD = "marshmallow toast"
EASY = "campfires/easy"


@cache
def generated(game, level, seed):
    rules = catalog.games()[game]
    if type(rules).__module__.startswith("tests."):  # Tests change the rules of their own games.
        return rules.generate(level, seed)
    made = kept_puzzle(rules, level, seed, lambda: child.generate(rules, level, seed))
    return replace(made, rules_version=None)


def make_puzzle(game="campfires", level="easy", use=Use.DAILY, in_stock=False):
    made = generated(game, level, Puzzle.objects.filter(game=game, level=level).count())
    puzzle = Puzzle.of(catalog.games()[game], level, use, made, in_stock=in_stock)
    puzzle.save()
    return puzzle


def make_daily(day=TODAY, track=EASY):
    found = catalog.daily_tracks()[track]
    puzzle = make_puzzle(found.game.slug, found.level)
    return Daily.objects.create(date=day, track=track, puzzle=puzzle)


def make_account(name="ada"):
    return Player.objects.create_user(name, password=PASSWORD)


def make_season(circle, first_day, last_day, **terms):
    usual = {"name": "Spring", "tracks": [EASY], "weekdays": list(range(7)), "best_days": 5}
    season = Season(circle=circle, first_day=first_day, last_day=last_day, **usual | terms)
    return seasons.save(season)


def make_webhook(circle):
    """With a failed delivery. It wants no event, and its address is refused without a look-up."""
    webhook = circle.webhooks.create(service="json", address="http://chat.invalid/k3y", events=[])
    failed = {"state": "failed", "fault": "refused", "due_at": None, "expires_at": clock.now()}
    return webhook, webhook.deliveries.create(event="test", subject="first", **failed)


def browser_of(player):
    """A test client that holds the player's cookies."""
    client = Client()
    if player and player.is_guest:
        client.cookies[guests.COOKIE] = guests.cookie_value(player)
    elif player:
        client.force_login(player)
    return client


def commit(appends, lease_id=0):
    """Say for each append whether it landed."""
    return [receipt.landed for receipt in journal.commit(appends, lease_id)]


def play_through(attempt, moves, ms=5000, *, at_once=False):
    """Store `moves` by the play socket's own path, spread over `ms` as a person's would be."""
    play = takeover.take_over(attempt.token, attempt.player)
    start, heard, last = clock.now(), 0, play.attempt.last_move
    play.resume()
    for count, move in enumerate(moves or [None], 1):
        due = ms if at_once else ms * count // (len(moves) or 1)
        for heartbeat in [*range(heard, due, 2000), due]:
            play.hear(start + heartbeat * MILLISECOND)
        heard = due
        if move is not None:
            play.move(Move(last + count, move))
    assert commit([play.take_append()[0]]) == [True]
    attempt.refresh_from_db()
    return attempt


def solve(player, daily, ms=30_000):
    return play_through(begin(player, daily, clock.now()), daily.puzzle.line, ms)
