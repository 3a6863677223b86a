"""A class signs up all at once, and then signs in, while someone else reads the hub."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from statistics import median

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from bench.crowds.browser import Browser
from bench.crowds.figures import Figures, Target, percentile
from bench.crowds.site import Site, running_site
from bench.crowds.versions import Version

TITLE = "100 sign-ups, then 100 sign-ins, at once"
PUPILS = 100
PASSWORD = "marshmallow toast"
OLD_HASHES = "Sign-ins with PBKDF2 hashes"
"""Each account's first after an upgrade. Checking such a hash cannot be made any cheaper."""
FORMS = {
    "Sign-ups": ("/accounts/signup/", "username", "password1"),
    "Sign-ins": ("/accounts/login/", "login", "password"),
    OLD_HASHES: ("/accounts/login/", "login", "password"),
}
IDLE_READS = 40
SECONDS_BETWEEN_READS = 0.05


async def measure(version: Version) -> Figures:
    with running_site(version) as site:
        (cookies,) = site.arrange("accounts", count=1, password=PASSWORD, prefix="reader")
        await site.settle()
        async with Browser(site.url, cookies) as reader:
            await read_hub(reader)  # The first loads the templates.
            idle = [await read_hub(reader) for _ in range(IDLE_READS)]
            figures = {
                "Idle hub, median ms": median(idle),
                "Idle hub, p95 ms": percentile(idle, 95),
            }
            for name, form in FORMS.items():
                if name == OLD_HASHES:
                    old = PBKDF2PasswordHasher().encode(PASSWORD, "a salt that they all share")
                    site.sql(
                        "UPDATE accounts_player SET password = ? WHERE username != ?",
                        old,
                        "reader0",
                    )
                found = await rush(site, reader, *form)
                figures |= {f"{name}: {figure}": value for figure, value in found.items()}
        assert site.sql("SELECT count(*) FROM django_session") == [(1 + len(FORMS) * PUPILS,)]
    return figures


async def rush(site: Site, reader: Browser, path: str, name: str, password: str) -> Figures:
    """Each has the form open. They are done when the page that it leads to has come."""
    async with AsyncExitStack() as stack:
        filled = []
        for number in range(PUPILS):
            browser = await stack.enter_async_context(Browser(site.url))
            page = await browser.get(path)
            token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[0]
            fields = {"csrfmiddlewaretoken": token, name: f"pupil{number}", password: PASSWORD}
            filled.append((browser, fields))

        async def submit_all() -> float:
            began = time.perf_counter()
            pages = await asyncio.gather(*(x.post(path, data=fields) for x, fields in filled))
            assert {(page.status, page.path) for page in pages} == {(200, "/")}
            return time.perf_counter() - began

        cpu, reads = site.cpu_seconds(), []
        everyone = asyncio.create_task(submit_all())
        await asyncio.sleep(SECONDS_BETWEEN_READS)
        while not everyone.done():
            reads.append(await read_hub(reader))
        return {
            "all done, s": everyone.result(),
            "CPU ms each": (site.cpu_seconds() - cpu) * 1000 / PUPILS,
            "another's hub, median ms": median(reads),
            "another's hub, p95 ms": percentile(reads, 95),
            "another's hub, slowest ms": max(reads),
        }


async def read_hub(reader: Browser) -> float:
    page = await reader.get("/")
    assert page.status == 200
    await asyncio.sleep(SECONDS_BETWEEN_READS)
    return page.seconds * 1000


def targets(old: Figures, new: Figures) -> list[Target]:
    found = []
    for name in FORMS:
        for figure in ("median ms", "p95 ms"):
            busy = f"{name}: another's hub, {figure}"
            found.append(Target(busy, new[busy], 3 * new[f"Idle hub, {figure}"]))
        if name != OLD_HASHES:
            done = f"{name}: all done, s"
            found.append(Target(done, new[done], old[done] / 4))
    return found
