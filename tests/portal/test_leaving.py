"""Exporting and deleting an account."""

import json

import pytest
from allauth.account.models import EmailAddress

from accounts.models import Player
from gateway.agents import register_agent
from matches.models import Challenge
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from portal.account.deletion import delete_account
from tests.support.api import refusal
from tests.support.cast import PASSWORD, sign_up
from tests.support.games import challenge, practice
from tests.support.ledger import audited_ledger, history  # noqa: F401
from tests.support.sign_in import fresh_token, just_signed_in
from tests.wallet.doing import buy, check_out, last_event
from wallet import tasks
from wallet.models import ProviderEvent


def test_an_export_has_everything_of_the_players_and_no_secret(api, alice, bob, stripe):
    buy(stripe, alice)
    registered = register_agent("AlicesBot", {}, owner=alice)
    over, in_play = practice(alice), challenge(alice, bob, game="tactics")
    resign(alice, over.id)
    text = b"".join(just_signed_in(alice).get("/account/export").streaming_content).decode()
    export = json.loads(text)
    assert (export["account"]["email"], export["wallet"]["balance"]) == (alice.email, 150)
    assert [line["amount"] for line in export["credits"]] == [50, 100]
    assert export["purchases"][0]["product"] == "credits_100"
    assert export["agents"][0]["account"]["name"] == "AlicesBot"
    finished, unfinished = export["games"]
    assert finished["replay"]["seed"]
    assert unfinished["turn"]["board"] == api(alice).get(f"{in_play.path}/state").json()["board"]
    agent = registered.agent
    for secret in (
        read_snapshot(in_play.id).position.setup.seed,
        alice.password,
        bob.email,
        agent.key_hash,
        agent.webhook_secret,
    ):
        assert secret not in text


def test_a_guest_can_export_and_delete_too(api, guest):
    app = api(guest)
    assert json.loads(b"".join(app.get("/me/export").streaming_content))["games"] == []
    assert app.delete("/me").status_code == 204
    assert app.get("/me").status_code == 401


def test_deleting_anonymises_ends_what_is_under_way_and_keeps_the_ledger(api, alice, bob):
    match, other_device = challenge(alice, bob, best_of=3), api(alice)
    issue_challenge(Entrant(alice), [], Proposal("ultimate"))
    issue_challenge(Entrant(bob), [alice], Proposal("ultimate"))
    key = register_agent("AlicesBot", {}, owner=alice).api_key
    EmailAddress.objects.create(user=alice, email=alice.email)
    assert api(token=fresh_token(alice)).delete("/me").status_code == 204
    gone = Player.objects.get(pk=alice.pk)
    assert (gone.name, gone.email, gone.has_usable_password()) == (f"Deleted{alice.pk}", "", False)
    assert other_device.get("/me").status_code == 401
    assert (
        api().client.get("/api/v1/me", headers={"Authorization": f"Bearer {key}"}).status_code
        == 401
    )
    assert match.row.result["ranks"][match.players.index(bob)] == 1
    assert match.next() is None
    assert sorted(Challenge.objects.values_list("status", flat=True)) == [
        "declined",
        "started",
        "withdrawn",
    ]
    assert (history(alice), EmailAddress.objects.count()) == ([("sign_up", 50)], 0)
    assert sign_up("Alice").pk != alice.pk


@pytest.mark.parametrize("stripe_is_down", [False, True])
def test_deleting_stops_the_stripe_pass(
    alice, stripe, django_capture_on_commit_callbacks, stripe_is_down
):
    buy(stripe, alice, "pass_monthly")
    stripe.api.is_down, customer = stripe_is_down, stripe.all("customer")[0]
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(alice)
    if stripe_is_down:
        stripe.api.is_down = False
        tasks.run_errands()
    assert stripe.all("subscription")[0]["status"] == "canceled"
    assert not any(event.body for event in ProviderEvent.objects.all())
    players = Player.objects.count()
    stripe.deliver(stripe.events[-1], stripe.event("customer.deleted", customer))
    assert (last_event().status, len(history(alice)), Player.objects.count()) == (
        "done",
        2,
        players,
    )


def test_a_pass_paid_for_after_the_deletion_is_cancelled_and_waits_for_a_refund(alice, stripe):
    session = check_out(stripe, alice, "pass_monthly")
    delete_account(alice)
    stripe.deliver(*stripe.pay(session))
    tasks.run_errands()
    assert "account was deleted" in ProviderEvent.objects.stuck().get().note
    assert (stripe.all("subscription")[0]["status"], len(history(alice))) == ("canceled", 1)


def test_the_page_says_what_is_lost_and_asks_for_the_name(alice):
    browser = just_signed_in(alice)
    assert "You lose your 50 credits" in browser.get("/account/delete").text
    assert "not this account" in browser.post("/account/delete", {"name": "Bob"}).text
    assert (
        "Your account is deleted"
        in browser.post("/account/delete", {"name": "alice"}, follow=True).text
    )


def test_neither_staff_nor_an_owned_agent_delete_themselves(api, alice, staff):
    staff.set_password(PASSWORD)
    staff.save()
    assert refusal(api(token=fresh_token(staff)).delete("/me")) == (409, "staff_account")
    headers = {"Authorization": f"Bearer {register_agent('AlicesBot', {}, owner=alice).api_key}"}
    assert refusal(api().client.delete("/api/v1/me", headers=headers)) == (403, "owner_only")
