"""Lays a review's findings out along the time of the solve, as percentages for an SVG."""

from hub.protocol import Json


def timeline(findings: Json, area: int) -> Json:
    def across(ms: int) -> str:
        return f"{100 * ms / findings['end_ms']:.2f}"

    def down(open_squares: int) -> str:
        return f"{100 * open_squares / area:.2f}"

    def spans(found: list[Json]) -> list[Json]:
        """Number them as the lists under the timeline do, the longest first."""
        return [
            {
                "number": number,
                "x": across(each["from_ms"]),
                "middle": across(each["from_ms"] + each["ms"] // 2),
                "width": across(max(each["ms"], findings["end_ms"] // 100)),
            }
            for number, each in enumerate(found, 1)
        ]

    early = {fire["square"]: number for number, fire in enumerate(findings["early"], 1)}
    rises = "".join(f"H{across(ms)}V{down(left)}" for ms, left in findings["curve"])
    return {
        "curve": f"M0 100{rises}H100",
        "stalls": spans(findings["stalls"]),
        "mistakes": spans(findings["mistakes"]),
        "fires": [
            {"x": across(fire["ms"]), "y": down(fire["open"]), "early": early.get(fire["square"])}
            for fire in findings["fires"]
        ],
        "hints": [across(ms) for ms in findings["hints"]],
    }
