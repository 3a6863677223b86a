import pytest
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from emberfall.engine import analysis
from emberfall.engine.gamefile import read_game
from emberfall.engine.line import play_line
from emberfall.engine.proved import ProvedFloor
from emberfall.game import game
from hub.protocol import Options, Playthrough, TimedMove
from tests.emberfall.runs import easy_floor, spec
from tests.support.factories import generated


def review(specs, *moves):
    timed = tuple(TimedMove(1000 * count, move) for count, move in enumerate(moves, 1))
    return game.analyse(Playthrough(tuple(specs), Options(), timed, 60_000)).findings["floors"]


def words(floors):
    return render_to_string("emberfall/analysis.html", {"analysis": {"floors": floors}})


def score_of(floor, turns):
    *_, (end, _) = play_line(*read_game(floor | {"turns": turns}))
    return end.score


@pytest.fixture
def race():
    return generated("emberfall", "race", 0)


def test_the_par_line_never_leaves_pars_reach():
    trial = generated("emberfall", "trial", 0)
    floors = review([trial.spec], *trial.line)
    assert [(x["floor"], x["score"] - x["par"], "slip" in x) for x in floors] == [
        (number, 0, False) for number in (1, 2, 3)
    ]


def test_a_wasted_turn_is_proved_to_have_cost_par():
    (floor,) = review([spec(easy_floor(1))], "blaze 1", "light 0 0", "blaze 2")
    slip = floor["slip"]
    assert (slip["turn"], slip["proved_after"], slip["before"] - slip["after"]) == (1, 1, 25)
    assert "Turn 1 put par out of reach." in words([floor])


def test_what_a_search_merely_did_not_find_is_not_called_proved(monkeypatch):
    monkeypatch.setattr(analysis, "NODES", 0)
    slow = easy_floor(1) | {"par": 445, "turns": [{"wind": "E"}] * 2 + easy_floor(1)["turns"]}
    (floor,) = review([spec(slow)], "light 6 0", "undo", "light 0 0", "wind W", "blaze 1", "resign")
    assert floor["turns"] == [{"wind": "W", "light": [[0, 0]], "ms": 5000}]
    assert (floor["slip"]["turn"], floor["slip"]["proved_after"]) == (1, None)
    assert "seems to have gone" in words([floor])
    assert "certainly" not in words([floor])


def test_a_run_given_up_on_the_par_line_still_had_par_in_reach(race):
    (floor,) = review([race.spec], *race.line[: race.line.index("blaze 1") + 1], "resign")
    assert "slip" not in floor
    assert score_of(race.spec["floors"][0], floor["unfinished"]) >= floor["par"]
    assert "still in reach" in words([floor])


@pytest.mark.parametrize("seed", range(3))
def test_each_better_line_shares_the_runs_first_turns_and_scores_what_is_said(race, seed):
    runs = (game.pace(race.spec, "race", 0.05, each) for each in range(10 * seed, 10 * seed + 10))
    reviews = (review([race.spec], *(move for _, move in run))[0] for run in runs)
    floor = next(each for each in reviews if "slip" in each)
    played = [{"wind": turn["wind"], "light": turn["light"]} for turn in floor["turns"]]
    assert floor["best"] == sorted(floor["best"], reverse=True)
    assert floor["slip"]["before"] >= floor["par"] > floor["slip"]["after"]
    for fork in filter(None, [floor["slip"], floor.get("costliest")]):
        assert fork["line"][: fork["turn"] - 1] == played[: fork["turn"] - 1]
        assert score_of(race.spec["floors"][0], fork["line"]) == fork["before"]


@settings(derandomize=True, deadline=None, max_examples=15)
@given(strength=st.floats(0.01, 0.99), seed=st.integers(0, 1000))
def test_no_line_beats_the_ceiling_of_a_position_on_its_way(strength, seed):
    puzzle = generated("emberfall", "race", 0).spec
    run, ceilings = game.start(puzzle, Options()), []
    for _, move in game.pace(puzzle, "race", strength, seed):
        if run.floor.last_torch is None:
            ceilings.append(analysis.ceiling(run.floor))
        run = game.apply(run, move).state
    assert min(ceilings) >= run.score
    assert ceilings[0] >= ProvedFloor.from_json(puzzle["floors"][0]).par.score


def test_a_long_climb_has_every_floor_reviewed_within_the_nodes_of_one_run(monkeypatch):
    allowed = []
    monkeypatch.setattr(analysis, "find_par", lambda floor, nodes, known: allowed.append(nodes))
    specs = [spec(easy_floor(number), endless=True) for number in range(1, 101)]
    moves = [
        move
        for turn in range(1, 300, 3)
        for move in (f"blaze {turn}", f"blaze {turn + 1}", "light 0 0", f"blaze {turn + 2}", "next")
    ]
    assert [floor["slip"]["turn"] for floor in review(specs, *moves)] == [1] * 100
    assert sum(allowed) <= analysis.NODES_A_RUN
