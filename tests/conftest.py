import shutil
import signal

import pytest
from django.core.cache import cache
from django.test import TransactionTestCase

from tests.support import factories
from tests.support.clocks import NOON, frozen
from tests.support.emptying import empty_the_database
from tests.support.site import Site
from tests.support.sockets import Socket, ThreadedDaphne

TransactionTestCase._fixture_teardown = empty_the_database


@pytest.fixture(autouse=True)
def time():
    frozen.now = NOON
    cache.clear()
    return frozen


@pytest.fixture
def ada(db):
    return factories.make_account("ada")


@pytest.fixture
def daily(db):
    return factories.make_daily()


@pytest.fixture(scope="session")
def daphne():
    server = ThreadedDaphne()
    yield server
    server.stop()


@pytest.fixture
def open_socket(daphne, transactional_db):
    opened = []

    def open_socket(path, player, **options):
        cookies = {name: c.value for name, c in factories.browser_of(player).cookies.items()}
        opened.append(Socket(daphne.port, path, cookies, **options))
        return opened[-1]

    yield open_socket
    for socket in opened:
        socket.close()
    daphne.settle()


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """A site for tests that leave its clock and its process alone."""
    games = "campfires" if pytestconfig.getoption("stack") == "cluster" else ""
    shared = Site(tmp_path_factory.mktemp("site"), ONLY_GAMES=games)
    try:
        yield shared.start()
    finally:
        shared.stop()
    assert "Traceback" not in shared.output, shared.output


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes sites of a test's own, not yet started."""
    sites = []

    def new_site(games="campfires", **options):
        """Stocking Emberfall takes half a minute of a core, so it is left out unless asked for."""
        sites.append(Site(tmp_path_factory.mktemp("site"), ONLY_GAMES=games, **options))
        collected = sorted(tmp_path_factory.getbasetemp().glob("site*/data/static/.sources"))
        if collected and sites[-1].folder.exists():  # Saves collecting the static files again.
            shutil.copytree(collected[0].parent, sites[-1].folder / "static")
        return sites[-1]

    yield new_site
    for each in sites:
        each.stop(signal.SIGKILL)
    for each in sites:
        if each.process and not each.expects_errors:
            assert "Traceback" not in each.output, each.output
