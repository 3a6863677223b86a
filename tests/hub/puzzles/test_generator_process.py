import threading

import psutil
import pytest

from campfires.game import game
from hub.puzzles.child import generate
from hub.puzzles.generator import GenerationFailed, GeneratorProcess, generator_task
from hub.puzzles.models import Use


def children():
    children = psutil.Process().children()
    return [child for child in children if "hub.puzzles.child" in child.cmdline()]


def test_a_puzzle_is_made_in_a_low_priority_child_that_ends_with_the_block():
    with GeneratorProcess() as generator:
        puzzle = generator.make(game, "easy", 7, Use.DAILY)
        (child,) = children()
        assert child.nice() > psutil.Process().nice()
    assert puzzle.spec == game.generate("easy", 7).spec
    assert puzzle.rules_version == game.rules_version
    assert not child.is_running()


def test_a_generator_that_crashes_is_reported_and_replaced():
    with GeneratorProcess() as generator:
        with pytest.raises(GenerationFailed, match="no-such-level"):
            generator.make(game, "no-such-level", 7, Use.DAILY)
        assert generator.make(game, "easy", 7, Use.DAILY).level == "easy"


def test_a_puzzle_whose_line_does_not_win_is_never_handed_over(monkeypatch):
    made = game.generate("easy", 7)
    short = type(made)(made.spec, made.line[:-1], made.facts, made.fingerprint)
    monkeypatch.setattr(game, "generate", lambda level, seed: short)
    with pytest.raises(RuntimeError, match="does not win"):
        generate(game, "easy", 7)


def test_a_generator_task_does_not_pile_up_behind_itself():
    runs = []

    @generator_task
    def task():
        runs.append("run")
        rival = threading.Thread(target=task)
        rival.start()
        rival.join()

    task()
    task()
    assert runs == ["run", "run"]
