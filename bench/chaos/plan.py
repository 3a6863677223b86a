from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    players: int
    room_size: int
    dailies: tuple[str, ...]
    """Their tracks, the shortest first."""
    races: tuple[str, ...]
    seconds_a_move: float
    reading_seconds: float
    """How long a leaderboard stays open."""
    outage_seconds: float
    """How long a service stays down."""
    calm_seconds: float
    """Between faults."""
    minutes_to_midnight: float
    """More than the faults take. The clock is put forward over what is left."""
    eve_seconds: float
    """How long before midnight it is put to. The jump itself ends races and interrupts clocks."""

    @property
    def games(self) -> str:
        return ",".join(sorted({track.partition("/")[0] for track in self.dailies}))


FULL = Plan(
    players=200,
    room_size=8,
    dailies=("campfires/easy", "campfires/medium", "campfires/hard", "emberfall/trial"),
    races=("campfires/hard", "emberfall/floor", "campfires/medium"),
    seconds_a_move=1,
    reading_seconds=10,
    outage_seconds=12,
    calm_seconds=4,
    minutes_to_midnight=6,
    eve_seconds=1,
)

# Without Emberfall, whose week of Trials takes longer to make than this takes to run.
SHORT = Plan(
    players=10,
    room_size=2,
    dailies=("campfires/easy", "campfires/medium", "campfires/hard"),
    races=("campfires/hard",),
    seconds_a_move=0.2,
    reading_seconds=1,
    outage_seconds=0,
    calm_seconds=0,
    minutes_to_midnight=9,
    eve_seconds=1,
)
