import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, cell, expect_cell, expect_previewed
from tests.support.browser import serious_accessibility_faults

pytestmark = pytest.mark.browser


def expect_words(page, text):
    expect(page.locator("#words")).to_contain_text(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_wrong_move_a_hint_and_the_right_move_by_keyboard(visit):
    page = visit("/learn/ultimate/anchor", reduced_motion="reduce", color_scheme="dark")
    cell(page, "E5").focus()
    press(page, "Enter")
    expect_words(page, "Ring overwrote your marker")
    expect_cell(page, "E5", "Ring, anchored")
    expect(button(page, "Try again")).to_be_focused()

    press(page, "Enter", "Tab", "Enter")
    expect_cell(page, "E5", "empty")
    expect_words(page, "Choose Anchor first")
    press(page, "Enter")
    expect_words(page, "Anchor → E5")
    expect(page.locator("[data-hinted]")).to_have_count(2)
    assert serious_accessibility_faults(page) == []

    press(page, "Tab", "Enter")
    expect_previewed(page, "E5")
    press(page, "Enter")
    expect_words(page, "Everything fell but your anchor")
    expect_cell(page, "E5", "Cross, anchored")
    expect(page.get_by_role("link", name="Next: Placement")).to_be_focused()


def test_a_chapter_of_several_tasks_is_remembered_by_the_browser(visit):
    page = visit("/learn/tactics", reduced_motion="reduce")
    expect(page).to_have_url(re.compile("/learn/tactics/shop$"))
    for name in ("Add: Mine", "Add: Overclock", "Buy for 4 gold"):
        button(page, name).click()
    page.get_by_role("link", name="Next:").click()
    for number, squares in enumerate((("F1", "F3"), ("C1", "C3"), ("F3", "F6")), start=1):
        expect(page.locator("#task-number")).to_have_text(str(number))
        for square in squares:
            page.locator(f'[data-square="{square}"]').click()
    expect_words(page, "Three nodes")

    page.get_by_role("navigation", name="Main").get_by_role("link", name="Learn").click()
    course = page.locator('[data-course="tactics"]')
    expect(course).to_contain_text("2 of 11 done")
    assert serious_accessibility_faults(page) == []
    course.get_by_role("link", name="Continue").click()
    expect(page).to_have_url(re.compile("/learn/tactics/capture$"))


def test_on_a_phone_the_last_chapter_leads_to_a_game_against_a_bot(visit):
    page = visit("/learn/laundry/ending", phone=True, reduced_motion="reduce")
    page.wait_for_selector("[role=gridcell]")
    button(page, "Hint").tap()
    button(page, "Show me").tap()
    page.locator("[data-hinted]").tap()
    expect(page.locator(".advice")).to_contain_text("That ends the game. Tap again")
    page.locator("[data-hinted]").tap()
    expect(button(page, "Play a bot")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button(page, "Play a bot").tap()
    expect(page).to_have_url(re.compile("/games/"))
    expect(page.locator("h1")).to_have_text("Cat Laundry")
