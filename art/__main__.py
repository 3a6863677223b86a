"""Redraws the home-screen icons and link previews from the site's own SVG: `make art`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "hub/static/hub/img"
STYLES = [ROOT / "hub/static/hub/css" / name for name in ("tokens.css", "home.css")]
LANDSCAPE = (ROOT / "hub/dailies/templates/dailies/landscape.html").read_text()
FLAME = (IMAGES / "icon.svg").read_text()

Picture = tuple[Path, int, int, str]
"""Where it goes, its width and height, and its markup."""


def pictures() -> list[Picture]:
    icon = f'<div class="app-icon">{FLAME}</div>'
    found = [(IMAGES / f"icon-{size}.png", size, size, icon) for size in (192, 512)]
    found.append(preview(IMAGES, FLAME, "Fireside", "Daily puzzles by the fire"))
    for emblem in sorted(ROOT.glob("*/templates/*/art.html")):
        slug = emblem.parent.name
        folder = ROOT / slug / "static" / slug
        found.append(preview(folder, emblem.read_text(), slug.title(), "on Fireside"))
    return found


def preview(folder: Path, emblem: str, title: str, line: str) -> Picture:
    heading = f"<header>{emblem}<div><h1>{title}</h1><p>{line}</p></div></header>"
    return folder / "preview.jpg", 1200, 630, f'<div class="preview">{heading}{LANDSCAPE}</div>'


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(color_scheme="dark")
        for path, width, height, markup in pictures():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(markup)
            for styles in [*STYLES, Path(__file__).with_name("pictures.css")]:
                page.add_style_tag(path=styles)
            quality = 90 if path.suffix == ".jpg" else None
            page.screenshot(path=path, quality=quality, animations="disabled")
            print(path.relative_to(ROOT))


main()
