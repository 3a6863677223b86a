import threading

from kombu.exceptions import OperationalError

from hub.live import background
from hub.live.background import wake_worker
from tests.support.waiting import eventually


def test_a_dead_broker_holds_up_no_caller_and_one_thread_for_each_call(monkeypatch, caplog):
    may_fail, tried = threading.Event(), []

    def fail_slowly(task, arguments, **_):
        tried.append((task, *arguments))
        may_fail.wait(20)
        raise OperationalError("no route")

    monkeypatch.setattr(background.current_app, "send_task", fail_slowly)
    for day in ("monday", "tuesday", "monday"):
        wake_worker("replace", day)
    may_fail.set()
    eventually(lambda: not background._being_sent)
    assert sorted(tried) == [("replace", "monday"), ("replace", "tuesday")]
    assert "replace could not be queued, and is left to beat: no route" in caplog.text

    wake_worker("replace", "monday")
    eventually(lambda: not background._being_sent)
    assert len(tried) == 3
