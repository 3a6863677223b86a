import pytest

from hub.dailies.calendar import DAY
from leaderboards.circles import actions as circles
from leaderboards.webhooks import actions
from leaderboards.webhooks.forms import CHOSEN_EVENTS
from leaderboards.webhooks.models import Webhook
from tests.support.clocks import NOON
from tests.support.webhook_server import WebhookServer


@pytest.fixture
def service(settings):
    settings.FIRESIDE_WEBHOOK_HOSTS = {"127.0.0.1"}
    with WebhookServer() as server:
        yield server


@pytest.fixture
def circle(ada, time):
    time.now = NOON - 30 * DAY
    circle = circles.create(ada, "Wrens")
    time.now = NOON
    return circle


@pytest.fixture
def hook(circle, service):
    def hook(kind="json", address=service.address, events=tuple(dict(CHOSEN_EVENTS))):
        terms = {"service": kind, "address": address, "events": list(events)}
        return actions.add(Webhook(circle=circle, site_url="https://fire.example", **terms))

    return hook
