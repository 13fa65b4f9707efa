import json

import pytest
from django.test import RequestFactory
from playwright.sync_api import expect

from common.errors import Refusal
from common.web.error_pages import refuse
from tests.browser.tables import CLASSIC, duel, expect_moves
from tests.support.loopback import answering_posts
from tests.support.notifications import Browser
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

# A real subscription would be made at Google's service, and this browser shows no notifications.
SUBSCRIBING = """
const held = () => localStorage.subscribed && {
  endpoint: SUBSCRIPTION.endpoint,
  toJSON: () => (SUBSCRIPTION),
  unsubscribe: async () => localStorage.removeItem("subscribed"),
};
PushManager.prototype.getSubscription = async () => held() ?? null;
PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes") && held();
ServiceWorkerRegistration.prototype.getNotifications = async () => [];
Object.defineProperty(Notification, "permission", {get: () => localStorage.asked ?? "default"});
Notification.requestPermission = async () => (localStorage.asked = "granted");
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
STILL_SUBSCRIBED = """async () => {
  await (await import("/static/notifications/subscription.js")).keepInStep();
  return localStorage.subscribed;
}"""
KEPT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map(({url}) => url);
}"""


def test_a_player_is_offered_pushes_gets_one_goes_offline_and_signs_out(visit, server):
    game = duel(server.sign_up("Ann"), server.sign_up("Ben"), turnSeconds=86400, options=CLASSIC)
    game.play("E5")
    bodies = []
    with answering_posts(lambda _request, body: (bodies.append(body) or 201, b"")) as service:
        browser = Browser(service)
        page = visit("/offline", game.players[0], phone=True, service_workers="allow")
        page.add_init_script(SUBSCRIBING.replace("SUBSCRIPTION", json.dumps(browser.subscription)))
        page.goto(game.path)
        expect(page.get_by_role("button", name="Notify me")).to_be_in_viewport()
        assert page.evaluate("Notification.permission") == "default"
        page.get_by_role("button", name="Notify me").click()
        expect(page.get_by_text("Notifications are on.")).to_be_visible()
        with page.expect_response(
            lambda reply: '"looking":false' in (reply.request.post_data or "")
        ):
            page.evaluate(HIDE)
        game.play("D4")
        expect_moves(page, 2)
        wait_until(lambda: bodies)

    (worker,) = page.context.service_workers
    shown = worker.evaluate(
        """(data) => new Promise((resolve) => {
            registration.showNotification = async (title, {tag}) => resolve([title, tag]);
            dispatchEvent(new PushEvent("push", {data}));
        })""",
        json.dumps(browser.decrypt(bodies[0])),
    )
    assert shown == ["Your move", game.path]

    # An outage's page can't say who is here, and that is not a sign-out.
    outage = refuse(RequestFactory().get("/"), Refusal(503, "unavailable", "Try again.")).text
    page.goto("/offline")
    page.set_content(outage)
    expect(page.get_by_role("heading", name="We are gridlocked")).to_be_visible()
    assert page.evaluate(STILL_SUBSCRIBED)

    page.goto("/notifications")
    expect(page.get_by_role("button", name="Turn off")).to_be_visible()
    assert all(url.endswith("offline") for url in page.evaluate(KEPT))
    page.context.set_offline(True)
    page.goto("/account")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("link", name="Sign out").click()
    page.locator("main").get_by_role("button", name="Sign out").click()
    wait_until(lambda: page.wait_for_load_state() or not page.evaluate("localStorage.subscribed"))
