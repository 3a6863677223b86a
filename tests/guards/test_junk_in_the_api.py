"""Schemathesis calls each endpoint, well and badly, and holds the answers to the schema."""

import os

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings

from hub.api.tokens import make_token
from hub.api.v1 import api
from tests.guards.surface import routes

EXAMPLES = 10 * int(os.environ.get("JUNK_SCALE", "1"))


class OnLoopback(WSGIHandler):
    """Schemathesis gives a request no address, and visitors are limited by theirs."""

    def __call__(self, environ, start_response):
        return super().__call__(environ | {"REMOTE_ADDR": "127.0.0.1"}, start_response)


@pytest.fixture
def schema(world, settings):
    settings.FIRESIDE_API_CALLS_PER_MINUTE = 10**6
    settings.ALLOWED_HOSTS = ["*"]
    # As Django's test client does, to stay in the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", OnLoopback())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def headers_of(player):
    # Its WSGI transport asks for gzip, but does not undo it.
    return {"Authorization": f"Bearer {make_token(player, 'Guard')}", "Accept-Encoding": "identity"}


def operations_of(schema):
    found = [each.ok() for each in schema.get_all_operations()]
    assert len(found) == len(api.get_openapi_schema()["paths"])
    return found


def test_real_answers_fit_the_schema(world, schema):
    headers = headers_of(world.ada)
    route_named = {route.name: route for route in routes()}
    for operation in operations_of(schema):
        name = operation.definition.raw["operationId"]
        values = world.arguments(route_named[f"api:{name}"])
        response = operation.Case(path_parameters=values).call_and_validate(headers=headers)
        assert response.status_code == 200, name


def test_junk_is_refused_in_the_documented_form(world, schema):
    headers = headers_of(world.ada)
    for operation in operations_of(schema):
        _try_junk(operation, headers)


def _try_junk(operation, headers):
    cases = operation.as_strategy()
    if list(operation.iter_parameters()):
        cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def call(case):
        case.call_and_validate(headers=headers)

    call()
