import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults
from tests.support.callbacks import callback

pytestmark = pytest.mark.browser


def test_an_owner_registers_an_agent_and_finds_its_bug_in_the_log(server, visit):
    with callback(lambda push: push.reply(b"<b>KeyError</b>", 500)) as hook:
        page = visit("/agents", server.sign_up("Alice"), phone=True)
        page.get_by_role("textbox", name="Name").fill(f"December{uuid.uuid4().hex[:4]}")
        page.get_by_role("button", name="Register").click()
        assert page.get_by_label("API key").input_value().startswith("glk_")
        page.get_by_role("link", name="Go to its page").click()

        page.get_by_label("Callback").fill(hook.url)
        page.get_by_role("button", name="Save the settings").click()
        page.get_by_text("Error status").click()

    expect(page.get_by_text("<b>KeyError</b>")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_accessibility_faults(page) == []
