from hypothesis import given
from hypothesis import strategies as st

from hub.ratings.scale import (
    CEILING,
    GUEST_SIGMA,
    NEW,
    SETTLED_AFTER,
    Contest,
    Finish,
    Rival,
    Skill,
    after,
)

skills = st.builds(Skill, st.floats(0, 3000), st.floats(30, NEW.sigma))


def rivals(finish=None, is_pacer=None):
    finishes = st.sampled_from(Finish) if finish is None else st.just(finish)
    kinds = st.booleans() if is_pacer is None else st.just(is_pacer)
    return st.lists(st.builds(Rival, skills, finishes, kinds), min_size=1, max_size=7).map(tuple)


@given(skills, rivals(Finish.BEHIND), st.integers(0, 20), st.booleans())
def test_a_win_never_lowers_a_rating(skill, beaten, races, as_guest):
    assert after(Contest(beaten, as_guest=as_guest), skill, races)[0].mu >= skill.mu


@given(skills, rivals(is_pacer=True))
def test_pacers_lift_nobody_past_the_ceiling_and_leave_those_above_it_alone(skill, pacers):
    new, races = after(Contest(pacers), skill, SETTLED_AFTER)
    assert (new, races) == (skill, SETTLED_AFTER) if skill.mu > CEILING else new.mu <= CEILING


@given(skills, rivals(), st.integers(0, SETTLED_AFTER - 1))
def test_nothing_lifts_a_provisional_rating_past_the_ceiling(skill, others, races):
    assert after(Contest(others), skill, races)[0].mu <= max(CEILING, skill.mu)


@given(skills, rivals())
def test_a_race_that_may_not_be_lost_lowers_nothing(skill, others):
    assert after(Contest(others, may_lose=False), skill, 3)[0].mu >= skill.mu


def test_people_lift_a_settled_rating_past_the_ceiling_and_pacers_add_nothing_to_that():
    skill = Skill(CEILING - 1, 70)
    person, pacer = Rival(skill, Finish.BEHIND), Rival(skill, Finish.BEHIND, is_pacer=True)
    alone, _ = after(Contest((person,)), skill, SETTLED_AFTER)
    assert after(Contest((person, pacer)), skill, SETTLED_AFTER)[0].mu == alone.mu > CEILING


def test_leaving_is_a_loss_even_above_the_ceiling():
    skill = Skill(2000, 70)
    left = Contest((Rival(skill, Finish.AHEAD, is_pacer=True),), has_finished=False)
    assert after(left, skill, SETTLED_AFTER)[0].mu < skill.mu


def test_a_guest_never_settles_and_their_account_starts_as_unsure_as_a_newcomer():
    even = (Rival(NEW, Finish.AHEAD), Rival(NEW, Finish.BEHIND))
    skill, races = NEW, 0
    for _ in range(50):
        skill, races = after(Contest(even, as_guest=True), skill, races)
    assert (skill.sigma, races) == (GUEST_SIGMA, 0)
    assert after(Contest(even), skill, 0) == after(Contest(even), Skill(skill.mu, NEW.sigma), 0)
