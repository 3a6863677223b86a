"""A player downloads a long history. Each size has a new process, as freed memory is reused."""

from bench.crowds.browser import Browser
from bench.crowds.figures import Figures, Target
from bench.crowds.memory import growth_during
from bench.crowds.site import running_site
from bench.crowds.versions import Version

TITLE = "A data download"
SIZES = (3_000, 12_000)
MOVES = 80
FLAT_MEGABYTES = 5


async def measure(version: Version) -> Figures:
    figures: Figures = {}
    for attempts in SIZES:
        found = await download(version, attempts)
        figures |= {f"{attempts:,} attempts: {name}": value for name, value in found.items()}
    return figures


async def download(version: Version, attempts: int) -> Figures:
    with running_site(version) as site:
        (cookies,) = site.arrange("accounts", count=1, password="marshmallow toast")
        async with Browser(site.url, cookies) as browser:
            await browser.get("/accounts/data/")  # While it is empty, to load the code.
            await site.settle()
            site.arrange("history", username="camper0", attempts=attempts, moves=MOVES)

            def allocated() -> float:
                """Without the database's file, which SQLite maps and the system can take back."""
                memory = site.process.memory_info()
                return float(memory.rss - memory.shared) / 1e6

            page, growth = await growth_during(browser.get("/accounts/data/"), allocated)
    assert [len(each["moves"]) for each in page.json()["attempts"]] == [MOVES] * attempts
    return {"JSON, MB": len(page.text) / 1e6, "seconds": page.seconds, "more memory, MB": growth}


def targets(old: Figures, new: Figures) -> list[Target]:
    small, large = (new[f"{attempts:,} attempts: more memory, MB"] for attempts in SIZES)
    return [Target("More memory for four times the attempts, MB", large - small, FLAT_MEGABYTES)]
