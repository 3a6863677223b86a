from hub.protocol import Badge, Text

BADGES = (
    Badge(
        "lamplighter",
        Text("Lamplighter"),
        Text("Clear all three floors of a Trial."),
        lambda r: r.won and r.mode == "daily",
    ),
    Badge(
        "wildfire",
        Text("Wildfire"),
        Text("Score 7,000 in a Trial."),
        lambda r: r.mode == "daily" and r.score >= 7000,
    ),
    Badge(
        "high-tower",
        Text("High tower"),
        Text("Burn 25 monsters in one climb."),
        lambda r: r.mode == "free" and r.progress >= 25,
    ),
)
