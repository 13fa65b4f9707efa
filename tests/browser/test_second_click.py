import uuid

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.cast import PASSWORD

pytestmark = pytest.mark.browser


def click_twice(page, button):
    """The server acts on the first click, but the second comes before its reply does."""
    lost = []

    def lose_first_reply(route):
        request = route.request
        if request.method != "POST" or lost:
            return route.fallback()
        sent = {"headers": request.all_headers(), "content": request.post_data_buffer}
        lost.append(httpx.post(request.url, **sent, timeout=60, trust_env=False))
        return route.fulfill(status=204)  # The browser stays on its page.

    page.route("**", lose_first_reply)
    with page.expect_response(lambda reply: reply.status == 204):
        page.get_by_role("button", name=button).click(no_wait_after=True)
    page.unroute("**")
    page.get_by_role("button", name=button).click()
    return lost[0]


def test_with_no_scripts_a_second_click_and_a_reload_do_nothing_twice(server, visit):
    name = f"Dana{uuid.uuid4().hex[:4]}"
    page = visit("/accounts/signup/?next=/agents", flat=False, java_script_enabled=False)
    page.locator("[name=username]").fill(name)
    page.locator("[name=email]").fill(f"{name}@example.com")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_label("I agree").check()
    click_twice(page, "Sign up")
    page.wait_for_url(f"{server.url}/agents")

    page.get_by_role("textbox", name="Name").fill(f"{name}Bot")
    first = click_twice(page, "Register")
    assert page.get_by_label("API key").input_value() in first.text

    page.get_by_role("link", name="Go to its page").click()
    page.get_by_role("button", name="Rotate the API key").click()
    key = page.get_by_label("API key").input_value()
    page.reload()
    expect(page.get_by_label("API key")).to_have_value(key)

    page.go_back()
    page.get_by_role("button", name="Rotate the API key").click()
    expect(page.get_by_label("API key")).not_to_have_value(key)
