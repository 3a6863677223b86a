from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import Count, F

from hub.attempts.models import Attempt
from hub.prepared import prepared, save_fields
from tests.support.clocks import NOON
from tests.support.factories import make_account, make_puzzle

pytestmark = pytest.mark.django_db


@pytest.fixture
def attempts():
    puzzle = make_puzzle()
    return [
        Attempt.objects.create(
            player=make_account(name), puzzle=puzzle, mode="free", created_at=NOON + timedelta(day)
        )
        for day, name in enumerate(["ann", "bob", "o'hara"])
    ]


def fields(instance):
    return {name: value for name, value in vars(instance).items() if name != "_state"}


def test_models_are_those_that_the_queryset_gives(attempts, django_assert_num_queries):
    def build(player):
        mine = Attempt.objects.filter(player=player, mode="free").select_for_update(of=["self"])
        return mine.select_related("puzzle").annotate(name=F("player__username"))

    find = prepared(build)
    for attempt in attempts:
        with transaction.atomic():
            expected = build(attempt.player).get()
            with django_assert_num_queries(1):
                [found] = find(attempt.player)
                assert fields(found) == fields(expected)
                assert fields(found.puzzle) == fields(expected.puzzle)
    assert find(0) == []


def test_the_queryset_is_built_once_for_lists_of_a_like_length(attempts):
    built = []

    @prepared
    def names(*ids):
        built.append(len(ids))
        return Attempt.objects.filter(pk__in=ids).order_by("pk").values_list("player__username")

    ann, bob, ohara = (each.pk for each in attempts)
    assert names(ann, bob) == [("ann",), ("bob",)]
    assert names(ohara, ann) == [("ann",), ("o'hara",)]
    assert names(bob) == [("bob",)]
    assert names() == []
    assert names(ann, bob, ohara) == names(ann, bob, ohara, 0) == [("ann",), ("bob",), ("o'hara",)]
    assert built == [2, 1, 0, 4]


def test_times_go_in_and_come_out_as_times(attempts):
    since = prepared(
        lambda moment: (
            Attempt.objects.filter(created_at__gte=moment).order_by("pk").values_list("created_at")
        )
    )
    assert since(attempts[1].created_at) == [(each.created_at,) for each in attempts[1:]]


def test_text_stays_text(attempts):
    count = prepared(
        lambda name: (
            Attempt.objects.filter(player__username=name).values_list("mode").annotate(Count("pk"))
        )
    )
    assert count("o'hara") == [("free", 1)]
    assert count("' OR ''='") == count("%s") == []


def test_deferred_fields_stay_deferred(attempts):
    [found] = prepared(lambda pk: Attempt.objects.filter(pk=pk).only("token"))(attempts[0].pk)
    assert fields(found) == {"id": attempts[0].pk, "token": attempts[0].token}


def test_only_the_named_fields_of_the_one_row_are_saved(attempts):
    attempts[1].heard_at, attempts[1].ranked, attempts[1].score = NOON, False, 7
    save_fields(attempts[1], "heard_at", "ranked")
    stored = Attempt.objects.order_by("pk").values_list("heard_at", "ranked", "score")
    assert list(stored) == [(None, True, 0), (NOON, False, 0), (None, True, 0)]


def test_plain_rows_keep_their_order_and_their_values(attempts):
    def build():
        newest = Attempt.objects.order_by("-created_at")
        return newest.values_list("player__username", "ranked", "limit_ms", "lease_id", "audience")

    Attempt.objects.update(lease_id=2**62 + 1, audience='["é", 1]\n\\')
    assert repr(prepared(build)()) == repr(list(build()))
