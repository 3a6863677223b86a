import pytest

from tests.support.caller import Caller
from tests.support.cluster import Cluster
from tests.support.services import NotInstalled

PER_HOUR = 2


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    """Two web processes behind HTTPS. A test leaves every process running, and the clock alone."""
    limits = {f"FIRESIDE_{name}_PER_HOUR": str(PER_HOUR) for name in ("GUESTS", "FAILED_SIGNINS")}
    folder = tmp_path_factory.mktemp("cluster")
    mail = {"EMAIL_URL": f"filemail:///{folder / 'mail'}"}
    try:
        with Cluster(folder, https=True, games="campfires", **limits, **mail) as started:
            yield started
    except NotInstalled as missing:
        pytest.skip(str(missing))
    assert "Traceback" not in started.output, started.output


@pytest.fixture
def caller(cluster):
    """Makes visitors who come through nginx, each from another address."""
    callers = []

    def caller(url=cluster.url, **options):
        callers.append(Caller(url, cluster.nginx.certificate, **options))
        return callers[-1]

    yield caller
    for each in callers:
        each.close()
