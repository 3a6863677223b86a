import pytest

from emberfall.engine.errors import Malformed
from emberfall.engine.gamefile import replay
from emberfall.engine.rows import SYMBOLS
from hub.protocol import IllegalMove
from tests.emberfall.drawing import GAMES, HIGHER_GAMES, rows

GAME = {"rows": rows(".S"), "floor": 1, "turns": [{"wind": "E", "light": [[0, 0]]}]}


@pytest.mark.parametrize("game", GAMES + HIGHER_GAMES, ids=lambda game: game["name"])
def test_every_recorded_state_is_reproduced(game):
    assert replay(game) == game["states"]


def test_lanterns_and_torches_may_be_left_out():
    [state] = replay(GAME | {"turns": [{"wind": "N"}]})
    assert (state["lanterns"], state["torches"]) == (3, 3)


def test_a_turn_after_the_end_is_refused():
    with pytest.raises(IllegalMove, match="turn 2: The floor is already cleared"):
        replay(GAME | {"turns": [*GAME["turns"], {"wind": "E"}]})


@pytest.mark.parametrize("key", GAME)
def test_a_missing_key_is_named(key):
    with pytest.raises(Malformed, match=f'"{key}" is missing'):
        replay({other: value for other, value in GAME.items() if other != key})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": "........."}, '"rows" must be a list of strings'),
        ({"rows": rows("V")}, "no monster"),
        ({"floor": 0}, '"floor" must be a whole number from 1'),
        ({"floor": True}, "not true"),
        ({"floor": "9" * 99}, 'not "9{39}…'),
        ({"lanterns": 4}, "from 1 to 3, not 4"),
        ({"nightfall_budget": 13}, "from 1 to 12, not 13"),
        ({"turns": {}}, '"turns" must be a list'),
        ({"turns": ["E"]}, "turn 1: A turn must be an object"),
        ({"turns": [{}]}, 'turn 1: "wind" is missing'),
        ({"turns": [{"wind": "E"}, {"wind": ["E"]}]}, 'turn 2: "wind" must be'),
        ({"turns": [{"wind": "E", "lights": []}]}, 'not "lights"'),
        ({"turns": [{"wind": "E", "light": [3, 0]}]}, r"pairs, not \[3, 0\]"),
        ({"turns": [{"wind": "E", "light": [[3, 0.5]]}]}, "pairs"),
    ],
)
def test_a_malformed_game_says_what_is_wrong(change, message):
    with pytest.raises(Malformed, match=message):
        replay(GAME | change)


def test_a_short_night_ends_the_run_sooner():
    states = replay(GAME | {"nightfall_budget": 2, "turns": [{"wind": "N"}] * 2})
    assert [state["status"] for state in states] == ["playing", "lost"]


def test_the_fixtures_have_every_kind_of_monster_and_ground():
    drawn = {
        x
        for game in GAMES + HIGHER_GAMES
        for state in game["states"]
        for x in "".join(state["rows"])
    }
    assert drawn == set(SYMBOLS)
