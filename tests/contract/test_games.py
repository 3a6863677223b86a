"""What the hub relies on, checked for every track of every installed game."""

import json

import pytest
from django.template.loader import get_template
from hypothesis import given, settings
from hypothesis import strategies as st

from hub import catalog
from hub.protocol import IllegalMove, Options, Status, Text
from hub.server.checks import check_games
from tests.contract.conftest import with_fireflies
from tests.support.factories import generated

SEED = 0


@pytest.fixture(params=with_fireflies(catalog.daily_tracks)(), scope="module")
def track(request):
    return catalog.daily_tracks()[request.param]


@pytest.fixture(scope="module")
def game(track):
    return track.game


@pytest.fixture(scope="module")
def puzzle(track):
    return generated(track.game.slug, track.level, SEED)


def steps_of(game, puzzle):
    state = game.start(json.loads(json.dumps(puzzle.spec)), Options())
    for move in puzzle.line:
        step = game.apply(state, move)
        yield state, step
        state = step.state


def test_a_seed_always_gives_the_same_puzzle_and_another_seed_another(track, puzzle):
    assert track.game.generate(track.level, SEED) == puzzle
    assert track.game.generate(track.level, SEED + 1).fingerprint != puzzle.fingerprint
    assert len(puzzle.fingerprint) <= 64


def test_the_winning_line_wins_on_its_last_move_and_nothing_can_follow(game, puzzle):
    *before, last = [step.state for _, step in steps_of(game, puzzle)]
    assert {game.standing(state).status for state in before} == {Status.PLAYING}
    standing = game.standing(last)
    assert (standing.status, standing.progress) == (Status.WON, standing.goal)
    for move in puzzle.line:
        with pytest.raises(IllegalMove):
            game.apply(last, move)


def test_a_move_leaves_the_state_before_it_untouched(game, puzzle):
    state = game.start(puzzle.spec, Options())
    for move in puzzle.line:
        view = json.dumps(game.view(state))
        following = game.apply(state, move).state
        assert json.dumps(game.view(state)) == view
        state = following


@settings(derandomize=True, deadline=None, max_examples=200)
@given(data=st.data())
def test_junk_raises_only_illegal_move(game, puzzle, data):
    words = st.sampled_from(sorted({word for move in puzzle.line for word in move.split()}))
    pieces = words | st.text(max_size=4) | st.integers().map(str)
    move = data.draw(st.lists(pieces, max_size=4).map(" ".join))
    state = data.draw(st.sampled_from([state for state, _ in steps_of(game, puzzle)]))
    try:
        outcome = game.view(game.apply(state, move).state)
    except IllegalMove as refusal:
        outcome = isinstance(refusal.reason, Text) and str(refusal)
    else:
        assert move.isprintable()  # It is about to be stored, and PostgreSQL refuses a NUL.
    assert outcome


def test_no_view_or_event_holds_a_secret(game, puzzle):
    """Whatever of the spec the first view does not show may appear only once it is played."""
    opening = json.dumps(game.view(game.start(puzzle.spec, Options())))
    secrets = [part for part in map(json.dumps, lists_in(puzzle.spec)) if part not in opening]
    assert secrets
    _, first_step = next(steps_of(game, puzzle))
    early = json.dumps([game.view(first_step.state), first_step.events])
    assert not [secret for secret in secrets if secret in early]
    for _, step in steps_of(game, puzzle):
        told = json.dumps([game.view(step.state), step.events])
        assert not [key for key in ("solution", "line", "turns", "seed") if f'"{key}"' in told]


def lists_in(value):
    """Every list within `value` that is too long to turn up elsewhere by chance."""
    if isinstance(value, dict):
        value = list(value.values())
    elif isinstance(value, list | tuple):
        if len(json.dumps(value)) > 16:
            yield value
    else:
        return
    for item in value:
        yield from lists_in(item)


def test_a_glimpse_shows_play_and_a_walkthrough_is_plain_data(game, puzzle):
    glimpses = {json.dumps(game.glimpse(step.state)) for _, step in steps_of(game, puzzle)}
    assert len(glimpses) > 1
    assert json.loads(json.dumps(game.walkthrough(puzzle.spec)))


def test_a_review_is_plain_data_from_which_the_games_template_draws_each_puzzle(track, puzzle):
    game, pages = track.game, set()
    for each in puzzle, generated(game.slug, track.level, SEED + 1):
        review = game.review(*json.loads(json.dumps([each.spec, each.facts])))
        assert json.loads(json.dumps(review)) == review
        pages.add(get_template(f"{game.slug}/review.html").render({"game": game, "review": review}))
    assert len(pages) == 2


def test_a_game_names_itself_well_and_brings_its_files():
    assert check_games() == []


def test_a_games_words_are_marked_for_translation(game):
    tracks = [*game.tracks, *game.free_tracks, *game.race_tracks]
    words = [game.title, game.tagline]
    words += [each for track in tracks for each in (track.title, track.blurb)]
    words += [each for badge in game.badges for each in (badge.title, badge.description)]
    assert [each for each in words if not isinstance(each, Text)] == []
