import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_signed_in_header_fits_the_narrowest_phones(visit, server):
    page = visit("/account", server.sign_up("Alice"))
    for balance in ("50", "1234567"):
        page.locator("[data-balance]").evaluate(
            "(shown, text) => (shown.innerText = text)", balance
        )
        for width in (390, 375, 360, 320):
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") == width, balance

    page.locator(".site-more summary").click()
    expect(page.locator(".site-nav").get_by_role("link", name="Watch")).to_be_visible()


def test_a_long_name_and_a_balance_fit_beside_the_links(visit, server):
    page = visit("/account", server.sign_up("W" * 20))
    balance = page.locator("[data-balance]")
    balance.evaluate("(shown) => (shown.innerText = '125000')")
    for width in (1241, 1100, 761):
        page.set_viewport_size({"width": width, "height": 640})
        for part in (balance, page.locator(".site-header-row")):
            assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth"), width
