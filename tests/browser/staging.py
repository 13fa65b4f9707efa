"""Run in a server's own shell: makes what its pages need, and prints their addresses as JSON."""

import json
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone

from accounts.models import Player
from exams.running.controls import start_exam, stop_exam
from fairplay.demo import fill_demo_flags
from fairplay.models import Flag
from gateway.agents import claim_url, register_agent
from matches.models import Game
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from notifications.unsubscribing import unsubscribe_url
from tests.support.games import CLASSIC, practice
from tests.support.server import wait_until
from tournaments.entering.imports import enter_free_of_charge
from tournaments.hosting.events import host_event
from tournaments.planning.plans import create_tournament
from tournaments.planning.rehearsal import plan_rehearsal, play_through
from tournaments.running.controls import start_round_now
from wallet.demo import fill_demo_queue, fill_demo_sales, fill_demo_wallet
from wallet.models import AdSlot, Order, Outage, Product, ProviderEvent, RefundRequest, Subscription

SHORT = {"options": CLASSIC, "best_of": 1, "rounds_wanted": 1}


def event_of(players):
    plan = {"game_name": "ultimate", "playoff_size": 0, "rated": False, "entry_code": "club"}
    starts_at = timezone.now() + timedelta(hours=1)
    event = create_tournament(None, name="Club Night", starts_at=starts_at, **SHORT, **plan)
    enter_free_of_charge(event.pk, list(players), None)
    return event


def running_event(*player_ids):
    event = event_of(Player.objects.filter(pk__in=player_ids))
    start_round_now(event.pk, None, 1)
    print(json.dumps(event.get_absolute_url()))


def every_page(admin_id, rival_id):
    """One of each kind, for a stranger, for a player and for staff."""
    Player.objects.filter(pk=admin_id).update(is_staff=True, is_superuser=True)
    me, rival = Player.objects.get(pk=admin_id), Player.objects.get(pk=rival_id)
    fill_demo_sales()
    for fill in (fill_demo_wallet, fill_demo_queue, fill_demo_flags):
        fill(me)
    coming, past = event_of([rival]), plan_rehearsal(4, "ultimate", playoff_size=2, **SHORT)
    list(play_through(past))
    replay = Game.objects.filter(series__pairing__round__tournament=past).latest("created_at")
    own = register_agent(f"{me.name}Bot", {"autoJoin": False}, owner=me).agent
    stray = register_agent(f"{me.name}Stray", {"autoJoin": False}).agent
    # Each that is stopped loses four games, and 24 earn a row of the benchmark.
    for _try in range(6):
        stop_exam((exam := start_exam(own.pk, "laundry", by=me)).pk, me)
    refund = RefundRequest.objects.get(purchase__wallet=me.pk)
    flag = wait_until(Flag.objects.order_by("pk").last)  # The server's worker raises it.
    sale = {"wallet_id": me.pk, "provider": "stripe", "product": Product.objects.get(kind="pass")}
    order = Order.objects.create(**sale, name="Monthly pass", credits=600, cents=499, status="paid")
    held = Subscription.objects.create(
        **sale,
        order=order,
        reference=me.pk,
        store="stripe",
        status="active",
        ends_at=coming.starts_at,
    )
    hosted = host_event(me, name="Year 8", game_name="ultimate", format="swiss")
    stranger = [
        f"/wallet/orders/{order.pk}",
        "/",
        "/watch",
        "/learn",
        "/puzzles",
        "/rules/laundry",
        "/guide",
        "/api/v1/docs",
        "/terms",
        "/offline",
        urlsplit(unsubscribe_url(rival)).path,
        "/leaderboard",
        "/benchmark?game=laundry",
        exam.get_absolute_url(),
        "/tournaments",
        "/join",
        past.get_absolute_url(),
        f"{past.get_absolute_url()}/highlights",
        f"{past.get_absolute_url()}/broadcast",
        f"{past.get_absolute_url()}/screen",
        f"{coming.get_absolute_url()}/screen",
        f"{replay.get_absolute_url()}?at=9",
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/turnstile/",
        "/accounts/confirm-email/used/",
        "/games/nothing",
    ]
    player = [
        "/",
        "/play?mode=friend",
        "/tournaments/new",
        f"{hosted.get_absolute_url()}/host",
        issue_challenge(Entrant(rival), [me], Proposal("tactics")).get_absolute_url(),
        *(practice(me, "self", game=name).path for name in ("ultimate", "laundry")),
        practice(me, game="tactics").path,
        "/ladder",
        f"/friends?name={rival.name}",
        coming.get_absolute_url(),
        f"/players/{me.name}",
        "/players/Level%203",
        f"/players/{rival.name}/report",
        "/wallet",
        refund.purchase.get_absolute_url(),
        f"/wallet/passes/{held.pk}/cancel",
        "/agents",
        f"/agents/{own.pk}",
        urlsplit(claim_url(stray)).path,
        "/account",
        "/notifications",
        "/account/profile",
        "/account/delete",
        "/accounts/email/",
        "/accounts/reauthenticate/",
        "/accounts/2fa/",
    ]
    now = timezone.now()
    AdSlot.objects.create(wallet_id=me.pk, day=now.date(), reserved_at=now)
    outage = Outage.objects.create(began_at=now, ended_at=now + timedelta(minutes=1))
    staff = [
        "",
        "accounts/player/?q=a",
        f"accounts/player/{rival.pk}/change/",
        f"matches/game/{replay.pk}/change/",
        "tournaments/tournament/add/",
        f"tournaments/tournament/{past.pk}/change/",
        f"tournaments/tournament/{coming.pk}/import/",
        f"fairplay/flag/{flag.pk}/change/",
        "auth/group/add/",
        f"wallet/wallet/{me.pk}/change/",
        f"wallet/wallet/{me.pk}/adjust/",
        f"wallet/wallet/outages/{outage.pk}/",
        "wallet/shop/",
        "wallet/code/add/",
        f"wallet/wallet/passes/{held.pk}/",
        f"wallet/refundrequest/{refund.pk}/change/",
        f"wallet/providerevent/{ProviderEvent.objects.latest('pk').pk}/change/",
        "portal/dailysum/",
    ]
    pages = {"stranger": stranger, "player": player, "staff": [f"/admin/{p}" for p in staff]}
    print(json.dumps(pages))
