"""Checks a page, as it now stands, against WCAG 2.2 AA with axe-core."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# All that a theme or a skin can change.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

_RUN = """async runOnly => {
    // Something that is still fading in would be measured at the wrong contrast.
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    // axe passes over any text on a gradient, and the whole page lies on one.
    const flat = new CSSStyleSheet();
    flat.replaceSync(`body, .card, .cover, .button { background-image: none !important }
        .cover::before, .colophon::before { display: none }`);
    document.adoptedStyleSheets = [flat];
    // Preloading copies each style sheet into an inline one, which the site's CSP refuses.
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    document.adoptedStyleSheets = [];
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def violations(page, rules=TAGS):
    if not AXE.exists():
        pytest.skip("needs axe-core: npm ci")
    if not page.evaluate("'axe' in window"):
        # Evaluated rather than added as a script, which the site's CSP would refuse.
        page.evaluate(AXE.read_text())
    return page.evaluate(_RUN, rules)


def assert_accessible(page):
    found = violations(page)
    assert not found, "\n".join([page.url, *found])
