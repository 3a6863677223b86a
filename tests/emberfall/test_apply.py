import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberfall.game import game
from hub.protocol import IllegalMove, Standing, Status
from tests.emberfall.runs import CLEAR, easy_floor, play, start
from tests.emberfall.strategies import quick

JUNK = [
    "",
    "blaze",
    "BLAZE 1",
    "blaze 1\n",
    "blaze 01",
    "blaze +1",
    "blaze \N{ARABIC-INDIC DIGIT ONE}",
    "blaze " + "9" * 5000,
    "light 0",
    "light 0  0",
    "light 0 0 0",
    "light -1 0",
    "light \N{SUPERSCRIPT TWO} 0",
    " undo",
    "wind",
    "wind n",
    "wind NE",
    "resign\0",
]


@pytest.mark.parametrize("move", JUNK, ids=lambda move: ascii(move[:20]))
def test_junk_is_refused(move):
    with pytest.raises(IllegalMove, match="not an Emberfall move"):
        game.apply(start(easy_floor(1)), move)


def test_a_blaze_sent_twice_resolves_one_turn():
    run = play(start(easy_floor(1)), "blaze 1")
    with pytest.raises(IllegalMove, match="This is turn 2"):
        game.apply(run, "blaze 1")


def test_the_wind_stays_as_set():
    assert game.view(play(start(easy_floor(1)), "wind S", "blaze 1"))["wind"] == "S"


def test_a_move_leaves_the_old_state_as_it_was():
    run = start(easy_floor(1))
    play(run, *CLEAR)
    assert run == start(easy_floor(1))


def test_score_lanterns_and_turns_carry_to_the_next_floor():
    run = start(easy_floor(1, ".S .V"), easy_floor(2))
    view = game.view(play(run, "light 1 0", *CLEAR, "next"))
    assert (view["floor"], view["turn"], view["lanterns"], view["torches"]) == (2, 2, 2, 3)
    assert (view["score"], view["floor_score"]) == (435, 0)


def test_reaching_a_dealt_floor_is_an_event_but_waiting_for_one_is_not():
    trial = play(start(easy_floor(1), easy_floor(2)), *CLEAR)
    assert game.apply(trial, "next").events == ({"type": "arrival", "floor": 2},)
    climb = play(start(easy_floor(1), endless=True), *CLEAR)
    assert game.apply(climb, "next").events == ()


def test_a_floor_must_be_cleared_before_the_next():
    with pytest.raises(IllegalMove, match="cleared first"):
        play(start(easy_floor(1), easy_floor(2)), "next")


@pytest.mark.parametrize("move", ["wind N", "light 3 3", "undo", "blaze 2"])
def test_a_cleared_floor_takes_no_more_play(move):
    with pytest.raises(IllegalMove):
        play(start(easy_floor(1), easy_floor(2)), *CLEAR, move)


def test_clearing_the_last_floor_wins():
    run = play(start(easy_floor(1), easy_floor(2)), *CLEAR)
    assert game.standing(run) == Standing(Status.PLAYING, progress=1, goal=2, score=495)
    run = play(run, "next", *CLEAR)
    assert game.standing(run) == Standing(Status.WON, progress=2, goal=2, score=1090)


def test_resigning_ends_the_run_and_keeps_the_score():
    run = play(start(easy_floor(1), easy_floor(2)), *CLEAR, "resign")
    assert game.standing(run) == Standing(Status.LOST, progress=1, goal=2, score=495)
    with pytest.raises(IllegalMove, match="The run is over"):
        play(run, "next")


@quick
@given(
    st.lists(
        st.sampled_from([*CLEAR, "next", "undo", "wind S", "light 0 1", "light 9 9", "light 1 0"])
        | st.text(st.characters(exclude_characters="{}")),
        max_size=30,
    )
)
def test_any_move_is_either_played_or_refused_in_a_sentence(moves):
    run, refusals = start(easy_floor(1), easy_floor(2)), []
    for move in moves:
        try:
            run = play(run, move)
        except IllegalMove as refusal:
            refusals.append(str(refusal))
    assert all(refusal.endswith(".") for refusal in refusals)
    assert 0 <= game.view(run)["torches"] <= 3
