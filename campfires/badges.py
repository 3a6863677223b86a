from hub.protocol import Badge

BADGES = (
    Badge(
        "quick-spark",
        "Quick spark",
        "Solve an Easy Daily in under 30 seconds.",
        lambda r: r.won and (r.mode, r.level) == ("daily", "easy") and r.elapsed_ms < 30_000,
    ),
    Badge(
        "hard-ground",
        "Hard ground",
        "Solve a Hard Daily.",
        lambda r: r.won and (r.mode, r.level) == ("daily", "hard"),
    ),
    Badge(
        "own-compass",
        "Own compass",
        "Solve ten free-play boards without a hint.",
        lambda r: r.won and r.mode == "free" and not r.hints_used,
        times=10,
    ),
    Badge("woodpile", "Woodpile", "Solve a hundred boards.", lambda r: r.won, times=100),
)
