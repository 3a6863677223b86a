from hub.races.actions.start import COUNTDOWN


def test_a_racer_who_connects_after_the_countdown_has_the_board_without_asking(host, time):
    host.send("start", race=1)
    host.sees_phase("countdown")
    time.now += COUNTDOWN
    time.advance(seconds=7)
    first = host.sit_down()
    assert (first["clock"]["state"], first["clock"]["elapsed_ms"]) == ("running", 7000)
    assert first["view"]["rows"] == host.attempt.puzzle.spec["rows"]
    assert host.attempt.has_begun
    host.solve()
    assert host.table.until("snapshot")["outcome"] == "won"


def test_a_late_client_that_asks_to_resume_all_the_same_is_answered(host, time):
    host.send("start", race=1)
    host.sees_phase("countdown")
    time.now += COUNTDOWN
    first = host.sit_down()
    assert host.table.ask("resume")["view"] == first["view"]
