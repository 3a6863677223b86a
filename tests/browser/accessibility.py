"""Checks a page, as it now stands, against WCAG 2.2 AA with axe-core."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

_RUN = """async tags => {
    // Something that is still fading in would be measured at the wrong contrast.
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    // Preloading copies each style sheet into an inline one, which the site's CSP refuses.
    const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def assert_accessible(page):
    if not AXE.exists():
        pytest.skip("needs axe-core: npm ci")
    if not page.evaluate("'axe' in window"):
        # Evaluated rather than added as a script, which the site's CSP would refuse.
        page.evaluate(AXE.read_text())
    violations = page.evaluate(_RUN, TAGS)
    assert not violations, "\n".join([page.url, *violations])
