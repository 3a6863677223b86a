"""Repeats that arrive while the first is still being answered."""

import asyncio
import threading
from urllib.parse import urlencode

from asgiref.testing import ApplicationCommunicator

from hub.server.pages import PAGES_AT_ONCE, PageHandler
from leaderboards.circles import actions
from leaderboards.circles.models import Circle
from tests.hub.server.test_page_queue import ask, run
from tests.hub.submissions.test_repeats import Form


async def send(pages, form):
    cookies = "; ".join(f"{name}={x.value}" for name, x in form.browser.cookies.items())
    headers = [
        (b"host", b"testserver"),
        (b"content-type", b"application/x-www-form-urlencoded"),
        (b"cookie", cookies.encode()),
    ]
    scope = {"type": "http", "method": "POST", "path": form.action, "headers": headers}
    visit = ApplicationCommunicator(pages, scope | {"query_string": b""})
    await visit.send_input({"type": "http.request", "body": urlencode(form.fields).encode()})
    return visit


def test_they_hold_no_thread_and_get_the_answer_that_its_sender_left_behind(
    transactional_db, ada, monkeypatch
):
    form, pages = Form("/circles/", ada, name="Toasters"), PageHandler()
    has_begun, may_finish, create = threading.Event(), threading.Event(), actions.create

    def create_slowly(*arguments):
        has_begun.set()
        may_finish.wait(60)
        return create(*arguments)

    monkeypatch.setattr(actions, "create", create_slowly)

    async def scene():
        first = await send(pages, form)
        assert await asyncio.to_thread(has_begun.wait, 20)
        await first.send_input({"type": "http.disconnect"})
        repeats = [await send(pages, form) for _ in range(3 * PAGES_AT_ONCE)]
        await asyncio.sleep(0.01)  # They take their places in the line.
        other_page = await (await ask(pages, "/time/")).receive_output(20)
        assert other_page["type"] == "http.response.start"
        assert all(each.output_queue.empty() for each in repeats)
        may_finish.set()
        return [await each.receive_output(20) for each in repeats]

    try:
        answers = run(scene)
    finally:
        may_finish.set()
    places = {dict(each["headers"])[b"Location"].decode() for each in answers}
    assert places == {Circle.objects.get().get_absolute_url()}
