import re

from hub.config.celery import SECONDS_BETWEEN_RUNS, app


def registered():
    app.loader.import_default_modules()
    return set(app.tasks)


def test_every_task_that_beat_sends_is_one_that_a_worker_has():
    assert set(SECONDS_BETWEEN_RUNS) <= registered()


def test_every_task_that_is_woken_by_name_is_one_that_a_worker_has(settings):
    packages = [settings.HUB_DIR, settings.HUB_DIR.with_name("leaderboards")]
    source = "".join(file.read_text() for each in packages for file in each.rglob("*.py"))
    woken = set(re.findall(r'wake_worker\(\s*"([^"]+)"', source))
    assert woken
    assert woken <= registered()
