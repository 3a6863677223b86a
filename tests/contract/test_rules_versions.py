"""Wherever a stored spec reaches its game, it is played by the rules that it was made for."""

import json
from dataclasses import dataclass, replace
from random import Random

import pytest
from django.conf import settings

from campfires.game import Campfires
from emberfall.game import Emberfall
from hub import catalog, clock
from hub.attempts.actions import abandon, end_closed_attempts
from hub.attempts.models import EntryKind
from hub.attempts.queries import replay, walkthrough_of
from hub.attempts.stages import next_stage
from hub.dailies.actions import begin
from hub.dailies.models import Daily
from hub.desk.actions import imports
from hub.freeplay import actions as free_play
from hub.protocol import Options, Versioned
from hub.puzzles import pool
from hub.puzzles.generator import GeneratorProcess
from hub.puzzles.models import NewerRules, Puzzle, Use
from hub.races.actions import requests, seats
from hub.races.actions.start import COUNTDOWN
from hub.races.messages import Start
from leaderboards import samples
from tests.contract.test_frozen_logs import frozen
from tests.support.clocks import TODAY
from tests.support.editing import EASY_6, TOMORROW, imported, make_editor, page_of
from tests.support.factories import (
    browser_of,
    generated,
    make_account,
    make_daily,
    make_puzzle,
    play_through,
    solve,
)
from tests.support.playing import climb_track, deal_next_stage

DUSK = "fireflies/dusk"
REFUSAL = "This puzzle needs version 3 of the rules of Fireflies, and this server has version 2."

pytestmark = pytest.mark.skipif(
    settings.FIRESIDE_GAMES != ["campfires", "emberfall"], reason="--games names other games"
)


def fireflies(version, use=Use.DAILY, in_stock=False):
    """A puzzle as that version stored it. Version 3 is yet to come, and looks like version 2."""
    puzzle = make_puzzle("fireflies", "dusk", use, in_stock)
    record = frozen("fireflies", min(version, 2))[0]
    puzzle.spec, puzzle.line = record["spec"], [move for _, move, _ in record["log"]]
    puzzle.rules_version = version
    puzzle.save()
    return puzzle


def daily_of(version):
    return Daily.objects.create(date=TODAY, track=DUSK, puzzle=fireflies(version))


def start_race(host, watcher, version):
    fireflies(version, Use.RACE, in_stock=True)
    room = seats.create_room(host, "Ada", DUSK, clock.now())
    room.spectators_see_boards = True
    room.save(update_fields=["spectators_see_boards"])
    seats.join(room.pk, watcher, "Bo", clock.now(), watching=True)
    requests.perform(room.pk, room.seats.get(player=host).pk, Start(1), clock.now())
    room.refresh_from_db()
    return room


@pytest.fixture
def install(monkeypatch):
    return lambda game: monkeypatch.setitem(catalog.games(), game.slug, game)


def test_a_game_need_not_be_hashable(ada, daily, install):
    @dataclass
    class Unhashable(Campfires):
        tagline: str = "No hash."

    install(Unhashable())
    for path in ("/", daily.latest_url, "/campfires/", "/races/", "/leaderboards/"):
        assert browser_of(ada).get(path).status_code == 200
    assert "No hash." in browser_of(ada).get("/").text


@pytest.mark.parametrize(("version", "wraps", "goal"), [(1, False, 5), (2, True, 25)])
class TestEachVersionOfFireflies:
    def test_a_daily_is_played_judged_and_explained(self, ada, open_socket, version, wraps, goal):
        daily = daily_of(version)
        attempt = begin(ada, daily, clock.now())
        socket = open_socket(attempt.socket_path, ada)
        socket.receive()
        assert socket.ask("resume")["view"]["wraps"] is wraps
        for number, move in enumerate(daily.puzzle.line, 1):
            socket.send("move", n=number, move=move)
        result = socket.until("snapshot")
        assert (result["outcome"], result["goal"]) == ("won", goal)
        steps = browser_of(ada).get(f"/results/{attempt.token}/walkthrough/").json()["steps"]
        assert {step["wraps"] for step in steps} == {wraps}

    def test_a_race_has_its_goal_and_its_opening_view(
        self, ada, open_socket, time, version, wraps, goal
    ):
        watcher = make_account("bo")
        room = start_race(ada, watcher, version)
        time.now += COUNTDOWN
        boards = open_socket(f"/ws/v1/rooms/{room.code}/", watcher).until("boards")
        assert (room.race.goal, boards["view"]["wraps"]) == (goal, wraps)


class TestAPuzzleOfNewerRules:
    def test_its_socket_is_closed_with_the_reason(self, ada, open_socket):
        socket = open_socket(begin(ada, daily_of(3), clock.now()).socket_path, ada)
        assert (socket.receive()["message"], socket.close_code()) == (REFUSAL, 4404)

    def test_its_pages_give_the_reason(self, ada):
        attempt = solve(ada, daily_of(2))
        Puzzle.objects.update(rules_version=3)
        browser = browser_of(ada)
        browser.raise_request_exception = False
        for path in f"/replays/{attempt.pk}/", f"/results/{attempt.token}/walkthrough/":
            page = browser.get(path)
            assert (path, page.status_code, REFUSAL in page.text) == (path, 503, True)

    def test_its_attempt_waits_and_holds_up_no_other(self, ada, time):
        waiting = begin(ada, daily_of(3), time.now)
        begin(ada, make_daily(), time.now)
        abandon(waiting.pk, time.now)
        time.advance(days=2)
        end_closed_attempts(time.now)
        assert [each.is_open for each in ada.attempts.order_by("pk")] == [True, False]

    def test_it_is_neither_handed_out_nor_counted_as_stock(self, ada):
        fireflies(3, Use.FREE, in_stock=True)
        fireflies(3, Use.FREE)
        assert free_play.begin(ada, catalog.free_tracks()[DUSK]) == 1
        assert not pool.stock()

    def test_no_race_starts_on_it(self, ada, open_socket):
        daily_of(3)
        room = seats.create_room(ada, "Ada", DUSK, clock.now())
        room.on_daily = True
        room.save(update_fields=["on_daily"])
        socket = open_socket(f"/ws/v1/rooms/{room.code}/", ada)
        socket.until("room")
        socket.send("start", race=1)
        error = socket.until("error")
        assert (error["code"], error["message"]) == ("newer_rules", REFUSAL)
        assert not ada.attempts.exists()

    def test_its_room_still_opens(self, ada, open_socket):
        watcher = make_account("bo")
        room = start_race(ada, watcher, 2)
        Puzzle.objects.update(rules_version=3)
        socket = open_socket(f"/ws/v1/rooms/{room.code}/", watcher)
        assert socket.until("room")["phase"] == "countdown"


class FirstEmberfall(Emberfall):
    rules_version = 1


class SecondEmberfall(Emberfall, Versioned):
    """Gives each floor a spare torch. A spec that was not upgraded raises `KeyError`."""

    rules_version = 2

    def upgrade_spec(self, spec, rules_version):
        return {**spec, "spare": {1: 0}[rules_version]}

    def start(self, spec, options):
        return self._with_spare(super().start(spec, options), spec)

    def deal(self, state, spec):
        step = super().deal(state, spec)
        return replace(step, state=self._with_spare(step.state, spec))

    def walkthrough(self, spec):
        return [spec["spare"]]

    def imitate(self, spec, seed):
        return ("wind N",) * (spec["spare"] + 1) + ("resign",)

    def _with_spare(self, run, spec):
        return replace(run, floor=replace(run.floor, torches=run.floor.torches + spec["spare"]))


def floor(number, version):
    puzzle = make_puzzle("emberfall", f"floor-{number}", Use.FREE, in_stock=True)
    puzzle.spec = puzzle.spec | ({"spare": 1} if version == 2 else {})
    puzzle.rules_version = version
    puzzle.save()
    return puzzle


def climb_to_the_second_floor(player, version):
    first = floor(1, version)
    return play_through(free_play.begin(player, climb_track()), [*first.line, "next"])


class TestAClimb:
    @pytest.mark.parametrize(("first", "second"), [(1, 1), (1, 2), (2, 1), (2, 2)])
    def test_each_floor_keeps_its_own_version_in_a_log_that_replays_by_itself(
        self, ada, install, first, second
    ):
        install(SecondEmberfall())
        attempt = climb_to_the_second_floor(ada, first)
        stage = floor(2, second)
        assert deal_next_stage(attempt) == stage
        usual = Emberfall().start(stage.spec, Options()).floor.torches
        attempt.stages.clear()
        stage.delete()
        attempt.refresh_from_db()
        assert replay(attempt).floor.torches == usual + second - 1
        assert walkthrough_of(attempt) == [first - 1, second - 1]

    def test_a_floor_of_version_1_is_logged_as_its_bare_spec(self, ada, install):
        install(FirstEmberfall())
        attempt = climb_to_the_second_floor(ada, 1)
        stage = deal_next_stage(attempt)
        assert json.loads(attempt.log.get(kind=EntryKind.DEAL).body) == stage.spec

    def test_a_floor_of_newer_rules_is_neither_dealt_nor_replayed(self, ada, install):
        attempt = climb_to_the_second_floor(ada, 1)
        install(SecondEmberfall())
        floor(2, 2)
        deal_next_stage(attempt)
        Puzzle.objects.filter(in_stock=True).delete()
        install(FirstEmberfall())
        attempt.refresh_from_db()
        assert next_stage(attempt.pk, "floor-2") == 1
        with pytest.raises(NewerRules, match="version 2 of the rules of Emberfall"):
            replay(attempt)


def test_a_sample_player_imitates_an_old_daily(ada, install, time):
    daily = make_daily(track="emberfall/trial")
    Puzzle.objects.update(rules_version=1)
    daily.puzzle.refresh_from_db()
    install(SecondEmberfall())
    samples._play(ada, daily, Random(0), 1, time.now)
    assert [entry.body for entry in ada.attempts.get().log.order_by("position")] == [
        "wind N",
        "resign",
    ]


class SecondCampfires(Campfires, Versioned):
    rules_version = 2

    def upgrade_spec(self, spec, rules_version):
        return {**spec, "made_for": rules_version}

    def export(self, spec):
        return f"exported as version {spec['made_for']}"

    def review(self, spec, facts):
        return {**super().review(spec, facts), "made_for": spec["made_for"]}


@pytest.mark.parametrize("has_version", [True, False], ids=["recorded", "not recorded"])
def test_a_board_proved_before_an_upgrade_is_used_reviewed_and_exported_as_it_was(
    db, install, has_version
):
    editor = make_editor()
    [candidate] = imported(editor, EASY_6)
    assert candidate.generated["rules_version"] == 1
    if not has_version:
        del candidate.generated["rules_version"]
    install(SecondCampfires())
    puzzle = imports.schedule(editor, candidate, TOMORROW)
    page = browser_of(editor).post(page_of(puzzle, "open"), follow=True)
    assert (puzzle.rules_version, page.context["review"]["made_for"]) == (1, 1)
    assert "exported as version 1" in page.text


def test_a_puzzle_has_the_version_of_the_process_that_made_and_checked_it(monkeypatch):
    game = catalog.games()["fireflies"]
    monkeypatch.setattr(game, "rules_version", 1)  # As a worker that is yet to be restarted.
    with GeneratorProcess() as generator:
        assert generator.make(game, "dusk", 0, Use.FREE).rules_version == 2


def test_a_game_that_is_not_versioned_is_given_its_specs_as_they_were_stored(ada, install):
    daily = make_daily()
    game = Campfires()
    game.rules_version = 2
    install(game)
    assert daily.puzzle.current_spec == generated("campfires", "easy", 0).spec
    assert solve(ada, daily).is_won
