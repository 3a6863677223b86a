"""Ranks and pages that are counted from checkpoints, against counting every row."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connections, transaction
from django.db.models import F

from hub import catalog, lifecycle
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.freeplay.actions import begin_on
from hub.operations.backups.file import verify
from hub.operations.backups.restore import restore
from hub.operations.backups.save import back_up
from hub.puzzles.models import Use
from leaderboards import tasks
from leaderboards.actions import checkpoints, rulings
from leaderboards.actions.scores import rebuild
from leaderboards.models import BestRun, PeriodTotal, RankChange, RankCheckpoint, Score
from leaderboards.queries import ghosts, tables
from leaderboards.queries.boards import find_board
from leaderboards.queries.ranks import Listing
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, make_account, make_puzzle, play_through

CLIMB = "emberfall/climb"
SIZE = 3


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(checkpoints, "SPACING", 2)
    monkeypatch.setattr(tables, "PAGE_SIZE", SIZE)


@pytest.fixture
def field(played):
    players = [played(make_account(f"p{n}"), 0, 10 * (n + 1)).player for n in range(7)]
    tasks.renew_checkpoints()
    return players


def every_board():
    for daily in Daily.objects.all():
        board = find_board(EASY, str(daily.date), NOON)
        yield board, daily.scores.all()
        yield board.without_pauses(), daily.scores.filter(pauses=0)
    for period in ("2031-W11", "all-time", "streaks"):
        yield find_board(EASY, period, NOON), PeriodTotal.objects.filter(period=period)
    yield find_board(CLIMB, "best-runs", NOON), BestRun.objects.all()


def assert_ranks_are_exact():
    viewers = list(Player.objects.values_list("pk", flat=True))
    for board, found in every_board():
        rows = list(found.order_by("sort_key", "finished_at", "pk"))
        listed = [row for row in rows if row.listed]
        ranks = {x.player_id: 1 + sum(y.sort_key < x.sort_key for y in listed) for x in rows}
        pages = {row.player_id: place // SIZE + 1 for place, row in enumerate(listed)}
        for page in {1, *pages.values()}:
            table = tables.page_of(board, viewers, page)
            assert table.total == len(listed)
            assert [(row.entry.player_id, row.rank) for row in table.rows] == [
                (player, ranks[player]) for player in pages if pages[player] == page
            ]
            assert {player: own.rank for player, own in table.own.items()} == ranks
            assert {x: table.own[x].elsewhere or page for x in pages} == pages


@pytest.mark.parametrize("seed", range(3))
def test_ranks_and_pages_are_exact_whatever_has_happened_since_the_checkpoints(played, seed):
    chance, puzzle = random.Random(seed), make_puzzle("emberfall", "floor-1", Use.FREE)

    def arrive(player):
        for days_ago in chance.sample(range(3), 2):
            played(player, days_ago, chance.choice([10, 10, 20, 30, 40]))
        climb = begin_on(player, catalog.free_tracks()[CLIMB], puzzle)
        play_through(climb, [*puzzle.line[: chance.randint(3, 12)], "resign"], ms=20_000)
        return player

    def be_held():
        attempt = begin(account(), Daily.objects.latest("date"), NOON)
        assert play_through(attempt, attempt.puzzle.line, ms=10).held_at
        assert_ranks_are_exact()
        rulings.restore_result(attempt)

    def anyone():
        return chance.choice(Player.objects.filter(is_guest=False).order_by("pk"))

    def any_attempt():
        return chance.choice(Attempt.objects.order_by("pk"))

    def ban_or_forgive():
        player = anyone()
        player.is_active = not player.is_active
        player.save()
        rulings.relist(player)

    def account():
        return make_account(f"p{chance.getrandbits(32)}")

    for _ in range(8):
        arrive(account())
    checkpoints.renew_all()
    assert RankCheckpoint.objects.count() > 10
    events = 2 * [
        lambda: arrive(account()),
        lambda: arrive(create_guest()),
        lambda: lifecycle.merge_guest(arrive(create_guest()), anyone()),
        lambda: lifecycle.merge_guest(arrive(create_guest()), account(), signed_up=True),
        lambda: lifecycle.delete_player(anyone()),
        lambda: rulings.remove_result(any_attempt()),
        lambda: rulings.restore_result(any_attempt()),
        lambda: rulings.excuse(TODAY - DAY, anyone()),
        lambda: rebuild(anyone()),
        lambda: Score.objects.filter(player=anyone()).update(pauses=1),
        ban_or_forgive,
        be_held,
    ]
    events += [tasks.renew_checkpoints, lambda: rulings.void(Daily.objects.earliest("pk"))]
    for event in chance.sample(events, len(events)):
        event()
        assert_ranks_are_exact()


def test_ranks_are_counted_from_the_checkpoints_and_a_rebuild_mends_those(field):
    board, last = find_board(EASY, str(TODAY), NOON), field[-1].pk
    assert not RankChange.objects.exists()
    RankCheckpoint.objects.update(ahead=F("ahead") + 1000)
    assert tables.page_of(board, [last]).own[last].rank == 1007
    call_command("rebuild_rankings")
    assert_ranks_are_exact()


def test_a_restored_site_has_exact_ranks_and_goes_on_recording_changes(
    transactional_db, field, played, tmp_path
):
    lifecycle.delete_player(field[0])
    back_up(backup := tmp_path / "backup")
    restore(backup, verify(backup))
    assert_ranks_are_exact()
    tasks.renew_checkpoints()
    assert RankCheckpoint.objects.exists()
    played(make_account(), 0, 5)
    assert_ranks_are_exact()


@pytest.mark.stack("cluster")
def test_a_result_that_commits_after_a_renewal_is_counted_and_holds_nobody_up(
    transactional_db, field, played
):
    def elsewhere(work):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(work).result(timeout=10)
            thread.submit(connections.close_all)

    with transaction.atomic():
        played(make_account("slow"), 0, 5)
        elsewhere(lambda: played(make_account("quick"), 0, 5))
        elsewhere(partial(checkpoints.renew, Listing.of_day(Daily.objects.get())))
    assert_ranks_are_exact()


def test_a_busy_days_ghosts_are_its_best_and_median(field, client, monkeypatch):
    monkeypatch.setattr(ghosts, "BUSY", 5)
    found = client.get(f"/leaderboards/ghosts/{Daily.objects.get().pk}/").json()["ghosts"]
    assert [ghost["name"] for ghost in found] == ["p0", "p3"]
