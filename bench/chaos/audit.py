"""The database, held against what the players were told."""

import json
from collections import Counter
from datetime import timedelta
from typing import Any

import psycopg
from psycopg.rows import namedtuple_row

from bench.chaos.notes import Notes, Result

MOVES_LOST = "Acknowledged moves lost"
MOVES_DOUBLED = "Moves stored twice, or never made"
RESULTS_LOST = "Results lost or changed"
RESULTS_DOUBLED = "Results counted twice"
MISSES = "Misses"
BOARDLESS = "Boards missing from a day"
SURPRISES = "Errors that stopped a player"
TARGETS = [MOVES_LOST, MOVES_DOUBLED, RESULTS_LOST, RESULTS_DOUBLED, MISSES, BOARDLESS, SURPRISES]
"""Each must come to none."""
OUT_OF_TIME = "Racers whose race ended while the clock was put forward"
HELD = "Results held out of the ranks"

TIME_TO_FINISH = timedelta(minutes=1)

ATTEMPTS = """
    SELECT attempt.*, daily.track, daily.date, player.is_guest, lane.outcome AS lane_outcome,
        ARRAY(
            SELECT body FROM attempts_logentry
            WHERE attempt_id = attempt.id AND kind = 'move' ORDER BY position
        ) AS moves
    FROM attempts_attempt attempt
    JOIN accounts_player player ON player.id = attempt.player_id
    LEFT JOIN dailies_daily daily ON daily.puzzle_id = attempt.puzzle_id
    LEFT JOIN races_lane lane ON lane.attempt_id = attempt.id
    WHERE attempt.id = ANY(%s)
"""
PLACES = """
    SELECT room.code, race.number, lane.seat_id, lane.place FROM races_lane lane
    JOIN races_race race ON race.id = lane.race_id JOIN races_room room ON room.id = race.room_id
"""


class Audit:
    def __init__(self, database: psycopg.Connection[Any], notes: Notes) -> None:
        self._cursor = database.cursor(row_factory=namedtuple_row)
        self._notes = notes
        self._stored = {row.id: row for row in self._rows(ATTEMPTS, list(notes.attempts))}
        self._counts = Counter(dict.fromkeys([*TARGETS, OUT_OF_TIME, HELD], 0))

    def counts(self) -> dict[str, int]:
        self._count_moves()
        self._count_results()
        self._count_scores()
        self._count_totals()
        self._count_places()
        self._count_boards()
        self._counts[HELD] = sum(row.held_at is not None for row in self._stored.values())
        self._counts[SURPRISES] = len(self._notes.surprises)
        return dict(self._counts)

    def _rows(self, query: str, *parameters: Any) -> list[Any]:
        return self._cursor.execute(query, parameters).fetchall()

    def _count_moves(self) -> None:
        for key, told in self._notes.attempts.items():
            stored = Counter(self._stored[key].moves if key in self._stored else [])
            self._counts[MOVES_LOST] += (Counter(told.moves[: told.acked]) - stored).total()
            self._counts[MOVES_LOST] += told.forgotten
            self._counts[MOVES_DOUBLED] += (stored - Counter(told.moves)).total()

    def _count_results(self) -> None:
        """Every player plays a winning line in good time, so any other ending is the site's."""
        for key, told in self._notes.attempts.items():
            row = self._stored.get(key)
            if row is None or told.result != Result(row.outcome, row.elapsed_ms, row.score):
                self._counts[RESULTS_LOST] += 1
            if row and row.outcome != "won":
                self._counts[OUT_OF_TIME if self._had_no_time(row) else MISSES] += 1
            elif row and row.mode == "race" and row.lane_outcome != "won":
                self._counts[RESULTS_LOST] += 1

    def _had_no_time(self, row: Any) -> bool:
        """A race on a fresh board runs on the wall clock, by its rules, outage or not."""
        return row.mode == "race" and any(
            row.created_at <= start < row.closes_at <= end + TIME_TO_FINISH
            for start, end in self._notes.skipped
        )

    def _dailies_won(self) -> list[Any]:
        return [row for row in self._stored.values() if row.track and row.outcome == "won"]

    def _count_scores(self) -> None:
        query = """
            SELECT player_id, date, track, elapsed_ms, points FROM leaderboards_score
            JOIN dailies_daily daily ON daily.id = daily_id
        """
        due = [(x.player_id, x.date, x.track, x.elapsed_ms, x.score) for x in self._dailies_won()]
        self._compare(Counter(due), Counter(map(tuple, self._rows(query))))

    def _count_totals(self) -> None:
        """The days won on each track, as a player's record and an account's standing have them."""
        won = self._dailies_won()
        logged: Counter[Any] = Counter()
        for book in self._rows("SELECT * FROM dailies_dailyrecord"):
            outcomes = [day[0] for day in json.loads(book.days).values()]
            logged[book.player_id, book.track] += outcomes.count("won")
        self._compare(Counter((x.player_id, x.track) for x in won), logged)
        standings = self._rows("SELECT * FROM leaderboards_periodtotal WHERE period = 'all-time'")
        self._compare(
            Counter((x.player_id, x.track) for x in won if not (x.is_guest or x.held_at)),
            Counter({(x.player_id, x.track): x.days for x in standings}),
        )

    def _compare(self, due: Counter[Any], found: Counter[Any]) -> None:
        self._counts[RESULTS_LOST] += (due - found).total()
        self._counts[RESULTS_DOUBLED] += (found - due).total()

    def _count_places(self) -> None:
        stored = {tuple(row[:3]): row.place for row in self._rows(PLACES)}
        told = self._notes.places.items()
        self._counts[RESULTS_LOST] += sum(stored.get(key, 0) != place for key, place in told)

    def _count_boards(self) -> None:
        stocked = set(map(tuple, self._rows("SELECT date, track FROM dailies_daily")))
        wanted = {(day, track) for day in self._notes.days for track in self._notes.tracks}
        self._counts[BOARDLESS] = len(wanted - stocked) + len(self._notes.not_ready)
