"""A slice of a site's life, through the real services. A database is filled with copies of it.

The world's player, their agent, its staff and a house bot take part, so their own histories grow
with the site's. Its other player takes none.
"""

import random
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.admin.models import CHANGE, LogEntry

from accounts.models import Player
from accounts.players import house_bot
from fairplay import review
from fairplay.flags import raise_flag
from fairplay.models import Sanction
from fairplay.reports import close_report, report
from fairplay.rules import Finding
from gateway.courier.claims import claim_due
from gateway.courier.parcels import pack
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from tests.support.api import session_token
from tests.support.cast import register, sign_up
from tests.support.events import Event
from tests.support.games import CLASSIC, challenge, do_due_work
from tests.support.pushes import UNCALLED, answer
from tests.support.rated import beat, give_up, seated
from tests.wallet.doing import buy, give, pay
from wallet import tasks
from wallet.rewards.ads import release_slot, slot_for_a_test
from wallet.rewards.daily import claim_daily
from wallet.store.refund_requests import ask_for_refund, decline

MOVES_IN_A_GAME = 28
A_DAY = 24 * 3600
_lot = random.Random(1)


def prepare_veterans(world: Any) -> None:
    """Gives them the rows of which a player has only one, and which must not be copied."""
    beat(world.agent, house_bot("random"), options=CLASSIC)
    _deliver_pushes()


def live_a_while(world: Any) -> None:
    people = [sign_up(f"Person{number}") for number in range(10)]
    agents = [register(f"Agent{number}", people[number]) for number in range(3)]
    agents.append(register("Pushed", people[3], callbackUrl=UNCALLED))
    guests = [Player.objects.create_user(f"Guest{n}", kind=Player.Kind.GUEST) for n in range(6)]
    for player in (*people, *guests):
        session_token(player)
    for person in people:
        EmailAddress.objects.create(user=person, email=person.email, primary=True, verified=True)
    linked = SocialAccount.objects.create(user=people[0], provider="github", uid="copied")
    SocialToken.objects.create(account=linked, app=world.social_app, token="copied")
    _play(world, people, agents, guests)
    _pay(world, people)
    _review(world, people)
    _deliver_pushes()
    world.agent.deliveries.filter(pk__gt=world.delivery.pk).delete()  # Its log has a cap.


def _play(world: Any, people: list[Player], agents: list[Player], guests: list[Player]) -> None:
    rated = zip([world.player, world.agent, *people[:4]], [*agents, *people[4:6]], strict=True)
    for winner, loser in rated:
        give_up(_played(seated(winner, loser, options=CLASSIC), MOVES_IN_A_GAME), loser)
    for guest in guests[:4]:
        match = seated(guest, house_bot("random"), kind="practice", rated=False, options=CLASSIC)
        give_up(_played(match, MOVES_IN_A_GAME), guest)
    challenge(people[6], people[7], options=CLASSIC).play_on()
    do_due_work()
    challenge(people[8], guests[4], options=CLASSIC, turn_seconds=3 * A_DAY).play_on(10)
    issue_challenge(Entrant(people[9]), [guests[5]], Proposal("ultimate"))
    field = [people[0], people[1], agents[0], world.agent]
    Event(field, world.cast["organiser"], name="Daily Open", rounds_wanted=2).finish(field)


def _played(match: Any, moves: int) -> Any:
    for number in range(moves):
        match.play(number % 2, _lot.choice(match.turn(number % 2)["validMoves"]))
    return match


def _pay(world: Any, people: list[Player]) -> None:
    for person in people:
        claim_daily(person)
    for person in (world.player, *people):
        give(person, 10, "subscription", days=2)  # Its lot is spent first, even before a pass.
        pay(person, 10, reference=f"game:{person.pk}")
    release_slot(people[2], slot_for_a_test(people[2]).token, "no_fill")
    buy(world.stripe, people[0])
    buy(world.stripe, people[1], "pass_monthly")
    # As beat would have, soon after each sale.
    tasks.run_errands()
    tasks.tell_of_prices()
    asked = ask_for_refund(people[0], people[0].wallet.purchases.get().pk, "A slip")
    decline(asked, staff=world.cast["support"], note="It was spent")
    wallets = [person.wallet for person in people[:3]]
    LogEntry.objects.log_actions(world.cast["support"].pk, wallets, CHANGE)


def _review(world: Any, people: list[Player]) -> None:
    referee, game = world.cast["fair play"], people[0].seats.earliest("pk").game
    flag = raise_flag(Finding("staff", people[4].pk, None, [game.series_id]))
    review.confirm(flag, referee, "Plain", [Sanction(kind="void_gains", player=people[4])])
    close_report(report(people[5], game, "Odd"), referee, "Nothing in it")


def _deliver_pushes() -> None:
    for claim in claim_due(100):
        if parcel := pack(claim):
            answer(parcel)
