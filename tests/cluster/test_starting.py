from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.services import free_port
from tests.upgrades.test_saved_sites import SITES, VERSIONS

pytestmark = pytest.mark.stack("cluster")

SAVED = SITES / f"{VERSIONS[-1]}.jsonl.gz"


def refusal(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def in_database(cluster, name):
    return {"DATABASE_URL": f"{cluster.env['DATABASE_URL'].rpartition('/')[0]}/{name}"}


def test_djangos_deployment_check_is_clean_on_production_settings(cluster):
    production = {"DJANGO_SETTINGS_MODULE": "hub.config.settings"}
    checked = cluster.run("check", "--deploy", "--fail-level", "DEBUG", **production)
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "no issues" in checked.stdout


@pytest.mark.parametrize(
    ("command", "name", "url"),
    [
        (["web"], "DATABASE_URL", "postgres://fireside:marshmallow@127.0.0.1:{}/fireside"),
        (["serve", "--port", "0"], "REDIS_URL", "redis://:marshmallow@127.0.0.1:{}/0"),
        (["release"], "REDIS_URL", "redis://:marshmallow@127.0.0.1:{}/0"),
        (["web"], "FIRESIDE_CHANNEL_LAYER_URLS", "redis://:marshmallow@127.0.0.1:{}"),
    ],
)
def test_a_service_out_of_reach_is_named_without_its_password(cluster, command, name, url):
    line = refusal(cluster.run(*command, **{name: url.format(free_port())}))
    assert name in line
    assert "Connection refused" in line
    assert "marshmallow" not in line


@pytest.mark.parametrize("command", [["release"], ["backup", "unwritten"], ["restore", SAVED]])
def test_a_database_that_does_not_exist_is_named(cluster, command):
    line = refusal(cluster.run(*command, **in_database(cluster, "misspelt")))
    assert 'database "misspelt" does not exist' in line


def test_a_database_that_cannot_hold_every_players_words_is_refused(cluster):
    cluster.sql("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    for command in (["release"], ["restore", SAVED, "--ignore-secret"]):
        assert "SQL_ASCII" in refusal(cluster.run(*command, **in_database(cluster, "plain")))


def test_a_clusters_command_points_a_lone_site_to_serve(cluster):
    assert "fireside serve" in refusal(cluster.run("worker", DATABASE_URL="", REDIS_URL=""))


def test_nothing_starts_before_the_release_step_which_two_may_run_at_once(cluster):
    cluster.sql("CREATE DATABASE empty")
    empty = in_database(cluster, "empty")
    with ThreadPoolExecutor() as pool:
        for result in pool.map(lambda x: cluster.run(x, **empty), ["web", "worker", "beat"]):
            assert "unapplied migrations" in refusal(result)
            assert "fireside release" in refusal(result)
        releases = list(pool.map(lambda x: cluster.run(x, **empty), ["release", "release"]))
    assert [(each.returncode, each.stderr) for each in releases] == [(0, "")] * 2
    assert sum("Creating the database" in each.stdout for each in releases) == 1
