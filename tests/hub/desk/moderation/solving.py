from hub import clock
from hub.attempts import holding
from hub.attempts.appends import store
from hub.attempts.messages import Move
from hub.clock import MILLISECOND
from hub.dailies.starting import begin


def solve_steadily(player, daily, ms=30_000):
    """Spread the moves over `ms`, as a person would. The usual `solve` sends them all at once."""
    attempt, line = begin(player, daily, clock.now()), daily.puzzle.line
    play = holding.take_over(attempt.token, player)
    play.resume()
    for number, move in enumerate(line, 1):
        play.hear(clock.now() + ms * number // len(line) * MILLISECOND)
        play.move(Move(number, move))
    assert store([play.take_append()[0]]) == [True]
    attempt.refresh_from_db()
    assert attempt.elapsed_ms == ms
    return attempt
