from emberfall.game import game
from hub.protocol import Options, Status
from tests.emberfall.runs import play
from tests.support.factories import generated


def test_imitations_win_by_the_full_rules_with_moves_and_scores_of_their_own():
    puzzle = generated("emberfall", "trial", 0)
    lines = [game.imitate(puzzle.spec, seed) for seed in range(8)]
    ends = [game.standing(play(game.start(puzzle.spec, Options()), *line)) for line in lines]
    assert {end.status for end in ends} == {Status.WON}
    assert len({puzzle.line, *lines}) == 9
    assert len({end.score for end in ends}) >= 5
    assert game.imitate(puzzle.spec, 0) == lines[0]
