import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders


def size_of_png(address):
    content = Path(finders.find(address.removeprefix("/static/"))).read_bytes()
    return "{}x{}".format(*struct.unpack(">II", content[16:24]))


@pytest.mark.parametrize("invite_only", [False, True])
def test_anyone_can_fetch_the_manifest_and_its_icons(client, db, settings, invite_only):
    settings.FIRESIDE_INVITE_ONLY = invite_only
    page = client.get("/", follow=True).text
    manifest = client.get(re.search(r'rel="manifest" href="(.*?)"', page)[1]).json()
    sizes = [(icon["sizes"], size_of_png(icon["src"])) for icon in manifest["icons"]]
    assert sizes == [("192x192", "192x192"), ("512x512", "512x512")]
    assert size_of_png(client.get("/favicon.ico").url) == "192x192"
