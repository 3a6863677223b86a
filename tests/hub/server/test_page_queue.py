import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from asgiref.testing import ApplicationCommunicator
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from hub.http import Priority, priority
from hub.server import page_queue
from hub.server import pages as pages_module
from hub.server.page_queue import PageQueue
from hub.server.pages import PAGES_AT_ONCE, PageHandler, with_static_files
from tests.support.waiting import eventually


class SlowPages(PageHandler):
    def __init__(self):
        super().__init__()
        self.may_answer = threading.Event()
        self.threads = {}

    def get_response(self, request):
        self.threads[request.path] = threading.get_ident()
        self.may_answer.wait(20)
        return HttpResponse(request.path)

    async def fill_up(self):
        visits = [await ask(self, f"/{number}/") for number in range(PAGES_AT_ONCE)]
        async with asyncio.timeout(20):
            while len(self.threads) < PAGES_AT_ONCE:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return visits


@pytest.fixture
def pages(transactional_db):
    slow = SlowPages()
    yield slow
    slow.may_answer.set()


def run(scene):
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one.
        return thread.submit(asyncio.run, scene()).result()


async def ask(application, path, method="GET"):
    scope = {"type": "http", "method": method, "path": path, "headers": [], "query_string": b""}
    visit = ApplicationCommunicator(application, scope)
    await visit.send_input({"type": "http.request"})
    return visit


async def body_of(visit):
    await visit.receive_output(20)
    return (await visit.receive_output(20))["body"].decode()


def test_a_rush_is_served_by_a_few_threads_and_each_gets_their_own_page(pages):
    paths = [f"/late/{number}/" for number in range(50)]

    async def rush():
        await pages.fill_up()
        visits = [await ask(pages, path) for path in paths]
        pages.may_answer.set()
        return [await body_of(visit) for visit in visits]

    assert run(rush) == paths
    assert len(set(pages.threads.values())) == PAGES_AT_ONCE


urlpatterns = [
    path("start/", require_safe(priority(Priority.HIGH)(lambda request: None))),
    path("badges/", priority(Priority.LOW)(require_safe(lambda request: None))),
    path("archive/", lambda request: None),
]


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("seconds_apart", "order"),
    [(0, "start archive badges"), (3, "archive start badges"), (9, "badges archive start")],
)
def test_an_urgent_page_overtakes_those_that_have_not_waited_long(
    transactional_db, monkeypatch, seconds_apart, order
):
    monkeypatch.setattr(pages_module, "PAGES_AT_ONCE", 1)
    pages, now = SlowPages(), [0]
    monkeypatch.setattr(page_queue, "time", SimpleNamespace(monotonic=lambda: now[0]))

    async def queue_up():
        visits = [await ask(pages, "/first/")]
        await asyncio.to_thread(eventually, lambda: pages.threads)
        for name in "badges", "archive", "start":
            visits.append(await ask(pages, f"/{name}/"))
            await asyncio.to_thread(eventually, lambda: pages._pages.length == len(visits) - 1)
            now[0] += seconds_apart
        pages.may_answer.set()
        return [await body_of(visit) for visit in visits]

    run(queue_up)
    assert [each.strip("/") for each in pages.threads] == ["first", *order.split()]


@pytest.mark.parametrize(("gives_way", "rests"), [(False, 0), (True, 2)])
def test_work_that_must_give_way_rests_between_jobs_and_is_still_done(
    monkeypatch, gives_way, rests
):
    slept = []
    clock = SimpleNamespace(monotonic=lambda: sum(slept), sleep=slept.append)
    monkeypatch.setattr(page_queue, "time", clock)
    queue = PageQueue(1, "test", should_give_way=lambda: gives_way)

    async def three_jobs():
        return await asyncio.gather(*(queue.run(word.upper, Priority.HIGH) for word in "abc"))

    assert run(three_jobs) == ["A", "B", "C"]
    assert slept == pytest.approx([page_queue.GIVE_WAY_SECONDS] * rests)


def test_no_page_is_made_for_one_who_left_the_line(pages):
    async def leave():
        await pages.fill_up()
        impatient, patient = await ask(pages, "/impatient/"), await ask(pages, "/patient/")
        await impatient.send_input({"type": "http.disconnect"})
        await impatient.wait(20)
        await asyncio.sleep(0.01)
        pages.may_answer.set()
        return await body_of(patient)

    assert run(leave) == "/patient/"
    assert "/impatient/" not in pages.threads


def test_a_static_file_does_not_wait_in_the_line(pages, settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    (tmp_path / "a.css").write_text("p {}")

    async def overtake():
        await pages.fill_up()
        return await body_of(await ask(with_static_files(pages), "/static/a.css"))

    assert run(overtake) == "p {}"


def test_debugging_serves_a_static_file_from_its_source_and_uncached(pages, settings):
    settings.DEBUG = True

    async def fetch():
        visit = await ask(with_static_files(pages), "/static/hub/css/base.css")
        start = await visit.receive_output(20)
        await visit.wait(20)
        return start

    start = run(fetch)
    assert start["status"] == 200
    assert (b"Cache-Control", b"no-cache") in start["headers"]


def run_all(queue, *works):
    async def gather():
        return await asyncio.gather(*(queue.run(work, Priority.NORMAL) for work in works))

    return run(gather)


def test_work_that_is_within_its_time_runs_alone():
    running = threading.Lock()

    def work():
        if is_alone := running.acquire(blocking=False):
            threading.Event().wait(0.01)
            running.release()
        return is_alone

    assert run_all(PageQueue(4, "test", alone_seconds=60), *[work] * 8) == [True] * 8


def test_slow_work_holds_nobody_up():
    everyone = threading.Barrier(4, timeout=20)
    places = run_all(PageQueue(4, "test", alone_seconds=0.01), *[everyone.wait] * 4)
    assert sorted(places) == [0, 1, 2, 3]
