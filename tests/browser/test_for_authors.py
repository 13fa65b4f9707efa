from playwright.sync_api import expect


def test_the_guide_shows_the_three_requests_on_its_first_screen(visit, server):
    page = visit("/guide", permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("pre").nth(2)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert f"{server.url}/api/v1/agents/register" in page.evaluate("navigator.clipboard.readText()")


def test_the_reference_runs_a_request_and_needs_no_other_host(visit, server):
    # `visit` fails on any breach of the content security policy, which allows only this host.
    page = visit("/api/v1/docs#/Practice/startPractice", server.guest(), color_scheme="dark")
    operation = page.locator("#operations-Practice-startPractice")
    # The reply's example is made from schemas that other schemas refer to.
    expect(operation.locator(".responses-table .example").first).to_contain_text("validMoves")
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table .response-col_status").last).to_have_text("201")
