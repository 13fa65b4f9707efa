"""Run in the shell of a site that has just migrated a release's database."""

import json
import os

from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from common.background.due import without_nudges
from matches.models import Action, Ending, Game
from matches.play.moves import resign
from portal.models import ActiveDay
from tests.support.cast import PASSWORD
from tests.support.events import do_event_work
from tests.support.figures import check_sums
from tests.support.games import Match
from tournaments.models import Tournament
from tournaments.running.controls import start_round_now
from wallet.models import Product, ProviderEvent, Purchase
from wallet.store.incoming import inbox


def audit():
    for name in ("audit_games", "audit_wallets", "audit_ratings"):
        call_command(name)


def read_it():
    audit()
    check_sums()
    assert ActiveDay.objects.exists()
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(authenticate(username="Alice", password=PASSWORD))
    assert browser.get("/api/v1/wallet/history").json()["history"][-1]["amount"] == 50
    resigned = Action.objects.filter(kind="resign").count()
    assert Ending.objects.filter(kind="resign").count() == resigned
    rows = [*Game.objects.all(), *Tournament.objects.all()]
    for path in ["/wallet", "/players/Alice", *(row.get_absolute_url() for row in rows)]:
        assert browser.get(path).status_code == 200, path


def read_its_purchases():
    check_sums()
    browser = Client(headers={"Host": "localhost"})
    for name, rows in json.loads(os.environ["PURCHASES_THEN"]).items():
        browser.force_login(Player.objects.get(username=name))
        listed = browser.get("/api/v1/wallet/purchases").json()["purchases"]
        for then, now in zip(rows, listed, strict=True):
            # A receipt's address is signed with the site's key.
            assert bool(then.pop("receiptUrl")) == bool(now["receiptUrl"])
            assert then.items() <= now.items(), (then, now)
            if then["status"] != "pending":
                assert now["paid"] == {"amount": then["price"]["cents"], "currency": "usd"}
                assert browser.get(f"/wallet/purchases/{then['id']}").status_code == 200
        assert browser.get("/wallet").status_code == 200

    # Every message comes again, and only the one that was waiting grants anything.
    Product.objects.create(code="unknown", name="Now known", credits=1, cents=99)
    # Stripe's were paid with a test key, so they are no revenue.
    marks = set(Purchase.objects.values_list("provider", "is_sandbox"))
    assert marks == {("stripe", True), ("revenuecat", False)}
    statuses = dict(Purchase.objects.values_list("id", "status"))
    ProviderEvent.objects.exclude(type__startswith="customer.").update(status="waiting")
    for event in ProviderEvent.objects.unfinished():
        assert inbox.replay(event).status == "done", event
    assert statuses.items() < dict(Purchase.objects.values_list("id", "status")).items()
    assert Purchase.objects.count() == len(statuses) + 1
    call_command("audit_wallets")


def play_out(game):
    """A game of version 1 takes 200 turns, so only one that has moves is played to its end."""
    match = Match(game.pk)
    if match.turn(None)["actionCount"]:
        match.play_on()
    else:
        match.play_on(actions=4)
        resign(match.players[0], game.pk)


def finish_what_was_in_play():
    """What had begun goes on by the rules that it began with, and the rest gets the latest."""
    causes = set(Ending.objects.values_list("kind", "cause"))
    assert {kind for kind, _cause in causes} == {"resign", "abort"}, causes
    laundry = Game.objects.filter(series__game_name="laundry", series__is_demo=False)
    series = laundry.get(series__kind="challenge", status="active").series
    begun, coming = (Tournament.objects.get(name=name) for name in ("Under Way", "Yet To Start"))
    turn = Match(series.games.get().pk).turn(0)
    assert turn["rulesUrl"].endswith("/rules/laundry.md?version=1")
    with without_nudges():
        for event in (begun, coming):
            while not event.is_over:
                if not laundry.filter(status="active").exists():
                    start_round_now(event.pk, None, event.rounds_paired + 1)
                for game in laundry.filter(status="active"):
                    play_out(game)
                do_event_work()
                event.refresh_from_db()

    def versions(**filters):
        return [Match(game.pk).turn(0)["rulesVersion"] for game in laundry.filter(**filters)]

    assert versions(series=series) in ([1, 1], [1, 1, 1])
    assert set(versions(series__pairing__round__tournament=begun)) == {1}
    assert set(versions(series__pairing__round__tournament=coming)) == {2}
    assert begun.rounds_paired == 3
    audit()
