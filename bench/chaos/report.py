from collections.abc import Sequence

from bench.chaos.audit import HELD, OUT_OF_TIME, TARGETS
from bench.chaos.notes import Notes
from bench.chaos.run import Blow

SECONDS_TO_RECOVER = 10
FAULT_HEADING = "| Fault | What it did | All playing again, s |\n| --- | --- | --- |"


def fault_row(blow: Blow) -> str:
    return f"| {blow.fault} | {blow.evidence} | {blow.seconds_to_recover:.1f} |"


def summary(notes: Notes, blows: Sequence[Blow], counts: dict[str, int]) -> tuple[str, bool]:
    """The counts as text, and whether every target was met."""
    slowest = max(blow.seconds_to_recover for blow in blows)
    measures: list[tuple[str, float, int]] = [(name, counts[name], 0) for name in TARGETS]
    measures.append(("Seconds until all were playing again", slowest, SECONDS_TO_RECOVER))
    told = notes.attempts.values()
    events = [f"{name} {count:,}" for name, count in sorted(notes.events.items())]
    lines = [
        f"{sum(each.acked for each in told):,} moves acknowledged in {len(told):,} attempts, "
        f"{len({key[:2] for key in notes.places})} races finished, {notes.pages:,} pages served.",
        f"{OUT_OF_TIME}: {counts[OUT_OF_TIME]}.",
        f"{HELD}: {counts[HELD]}.",
        f"Met on the way: {', '.join(events)}.",
        *notes.surprises[:20],
        "\n| Measure | Measured | Target | |\n| --- | --- | --- | --- |",
        *(
            f"| {name} | {round(got, 1):g} | ≤ {most} | {'met' if got <= most else 'MISSED'} |"
            for name, got, most in measures
        ),
    ]
    return "\n".join(lines), all(got <= most for _, got, most in measures)
