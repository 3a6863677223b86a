import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import OperationalError
from django.test import Client

from hub import clock
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.dailies.actions import begin
from hub.operations import metrics
from hub.operations.metrics import Meter, counts, merge_old_samples
from hub.operations.models import MetricSample, ProcessKind
from hub.races.tasks import tidy_rooms
from tests.support.factories import browser_of, make_daily
from tests.support.metrics import TOKEN, parsed
from tests.support.waiting import eventually

pytestmark = pytest.mark.django_db
TIDY = "hub.races.tasks.tidy_rooms"


@pytest.fixture(autouse=True)
def token(settings):
    settings.FIRESIDE_METRICS_TOKEN = TOKEN
    metrics.meter.reset()
    metrics.worker.reset()


def scrape():
    response = Client().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    return parsed(response.text)


def test_only_the_token_or_staff_with_a_role_may_read_them(ada, settings):
    def status(player, **headers):
        return browser_of(player).get("/metrics", headers=headers).status_code

    for wrong in ["", "Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é"]:
        assert status(None, authorization=wrong) == 401
    assert status(create_guest()) == status(ada) == 401
    Player.objects.update(is_guest=False, is_staff=True)
    assert status(ada) == 401
    assert status(Player.objects.create_superuser("olive")) == 200
    desk = ContentType.objects.get(app_label="desk", model="desk")
    ada.user_permissions.add(desk.permission_set.get_or_create(codename="view_health")[0])
    assert status(ada) == 200
    settings.FIRESIDE_INVITE_ONLY = True
    assert status(None, authorization=f"Bearer {TOKEN}") == 200
    settings.FIRESIDE_METRICS_TOKEN = ""
    assert status(None, authorization="Bearer ") == 401


def test_a_move_counts_once_however_often_it_is_sent(open_socket, ada):
    daily = make_daily()
    socket = open_socket(begin(ada, daily, clock.now()).socket_path, ada)
    socket.receive()
    socket.ask("resume")
    for n in (1, 2, 2):
        assert socket.ask("move", n=n, move=daily.puzzle.line[n - 1])["type"] == "ack"
    socket.ask("move", n=3, move="nonsense")
    metrics.meter.report()
    found = scrape()
    assert found["fireside_moves_total"] == found["fireside_acknowledgement_seconds_count"] == 2
    assert 0 < found["fireside_acknowledgement_seconds_sum"] < 60
    assert found["fireside_sockets", "play"] == found["fireside_players"] == 1
    assert found["fireside_days_stocked", daily.track] == 1
    socket.close()
    eventually(lambda: metrics.meter.report() or scrape()["fireside_sockets", "play"] == 0)
    assert scrape()["fireside_sockets_opened_total", "play"] == 1


def test_a_silent_processs_sockets_lapse_and_its_counts_stay(time):
    east, west = Meter(ProcessKind.WEB), Meter(ProcessKind.WEB)
    for meter in (east, west):
        meter.shift("sockets:play", 2)
        meter.count({metrics.BUCKETS[0]: 5})
        meter.report()
    assert scrape()["fireside_sockets", "play"] == 4
    time.advance(seconds=21)
    west.report()
    assert (scrape()["fireside_sockets", "play"], scrape()["fireside_moves_total"]) == (2, 10)


def test_merging_old_readings_changes_no_total_even_if_a_process_wakes(time):
    meters = [Meter(ProcessKind.WORKER) for _ in range(3)]
    for meter in meters:
        meter.count({"runs:a": 2})
        meter.report()
    time.advance(days=2)
    merge_old_samples(time.now)
    assert (MetricSample.objects.count(), counts()["runs:a"]) == (1, 6)
    for expected in (7, 8):
        meters[0].count({"runs:a": 1})
        meters[0].report()
        assert counts()["runs:a"] == expected


@pytest.mark.django_db(transaction=True)
def test_a_task_that_fails_with_the_database_is_counted_once_it_is_back(monkeypatch):
    def down(*args, **kwargs):
        raise OperationalError

    assert scrape()["fireside_task_failures_total", TIDY] == 0
    with monkeypatch.context() as outage:
        outage.setattr("django.db.backends.utils.CursorWrapper.execute", down)
        assert tidy_rooms.apply().failed()
        answer = Client().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        assert answer.status_code == 503
    tidy_rooms.apply()
    found = scrape()
    assert found["fireside_task_failures_total", TIDY] == 1
    assert found["fireside_task_runs_total", TIDY] == 2
    assert found["fireside_worker_last_run_timestamp_seconds"] == clock.now().timestamp()
    assert found["fireside_beat_last_run_timestamp_seconds"] == 0
