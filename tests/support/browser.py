import pytest

from tests.support.server import ROOT

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def serious_accessibility_faults(page):
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm ci`")
    page.evaluate(AXE.read_text())
    # To preload an imported style sheet, axe would inline it, which our policy forbids.
    run = "axe.run({resultTypes: ['violations'], preload: false})"
    violations = page.evaluate(run)["violations"]
    return [
        (violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
