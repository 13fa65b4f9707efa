import pytest

from tests.support.server import ROOT

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# To preload an imported style sheet, axe would inline it, which our policy forbids.
# `region` is a slow rule, and is never serious.
FIND_FAULTS = """async () => {
    const rules = {region: {enabled: false}};
    return (await axe.run({resultTypes: ["violations"], preload: false, rules})).violations
        .filter(({impact}) => ["serious", "critical"].includes(impact))
        .map(({id, nodes}) => [id, nodes.slice(0, 3).map(({html}) => html.slice(0, 120))]);
}"""
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def serious_accessibility_faults(page):
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm ci`")
    page.evaluate(AXE.read_text())
    return page.evaluate(FIND_FAULTS)
