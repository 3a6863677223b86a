import json

from django.http import JsonResponse

from hub import clock, streaming
from hub.accounts.guests import create_guest
from hub.accounts.models import Player


def test_the_parts_add_up_to_what_django_would_send(monkeypatch):
    monkeypatch.setattr(streaming, "PART_LENGTH", 20)
    rows = [{"at": clock.now(), "name": f"Zoë {number}"} for number in range(5)]
    whole = {"format": 1, "none": [], "rows": rows, "last": {"a": None}}
    parts = list(streaming.json_in_parts(whole | {"none": iter([]), "rows": iter(rows)}))
    assert "".join(parts).encode() == JsonResponse(whole).content
    assert len(parts) > len(rows)


def test_rows_are_read_a_batch_at_a_time_and_none_is_missed(
    db, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(streaming, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(streaming, "PART_LENGTH", 40)
    names = [create_guest().username for _ in range(5)]
    rows = streaming.in_batches(Player.objects.values_list("username", flat=True))
    parts = streaming.json_in_parts({"names": rows})
    with django_assert_num_queries(2):
        first = next(parts)
    assert json.loads("".join([first, *parts])) == {"names": names}
