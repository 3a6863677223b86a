"""A stored log replays to the same result for ever, under every version of every game's rules."""

import json

import pytest

from hub import catalog
from hub.attempts.models import Attempt, LogEntry
from hub.attempts.modes import Mode
from hub.attempts.queries import states, walkthrough_of
from hub.protocol import Status
from hub.puzzles.models import Puzzle, Use
from tests.contract.conftest import with_fireflies
from tests.contract.freeze import path_of, summary

VERSIONS = [
    (slug, version)
    for slug, game in with_fireflies(catalog.games)().items()
    for version in range(1, game.rules_version + 1)
]


def frozen(slug, version):
    path = path_of(slug, version)
    remedy = "run `python -m tests.contract.freeze PACKAGE` on the code of that version"
    assert path.exists(), f"Version {version} of {slug} has no frozen logs: {remedy}."
    return [json.loads(line) for line in path.read_text().splitlines()]


def store(player, slug, version, record):
    puzzle = Puzzle.objects.create(
        game=slug,
        level=record["level"],
        use=Use.FREE,
        rules_version=version,
        spec=record["spec"],
        line=[],
        facts={},
        fingerprint=str(Puzzle.objects.count()),
    )
    terms = {"hints_allowed": record["hints"], "log_length": len(record["log"])}
    attempt = Attempt.objects.create(player=player, puzzle=puzzle, mode=Mode.FREE, **terms)
    LogEntry.objects.bulk_create(
        LogEntry(attempt=attempt, position=position, kind=kind, body=body, elapsed_ms=0, progress=0)
        for position, (kind, body, _) in enumerate(record["log"])
    )
    return Attempt.objects.get(pk=attempt.pk)


@pytest.mark.parametrize(("slug", "version"), VERSIONS)
def test_frozen_logs_replay_to_the_same_standing_after_every_entry(ada, slug, version):
    game, endings = catalog.games()[slug], set()
    for record in frozen(slug, version):
        attempt = store(ada, slug, version, record)
        _, *standings = (game.standing(state) for _, state in states(attempt))
        assert [summary(each) for each in standings] == [entry[2] for entry in record["log"]]
        assert walkthrough_of(attempt)
        endings.add(standings[-1].status)
    assert Status.WON in endings


def test_a_version_without_frozen_logs_is_named():
    unfrozen = catalog.games()["fireflies"].rules_version + 1
    with pytest.raises(AssertionError, match=f"Version {unfrozen} of fireflies has no frozen logs"):
        frozen("fireflies", unfrozen)
