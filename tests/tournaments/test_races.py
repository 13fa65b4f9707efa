from functools import partial

import pytest
from django.db import transaction

from common.errors import Refusal
from matches.models import Game, GameEnded, MatchEnded
from matches.play.moves import resign
from matches.setup import listeners, series
from tests.support.cast import sign_up
from tests.support.events import Event, people
from tests.support.ledger import history
from tests.support.races import race
from tournaments.entering.entries import join
from tournaments.models import Prize, Round
from tournaments.prizes import awards
from tournaments.running import controls, rounds
from tournaments.running.steps import advance
from wallet.ledger.audit import audit_wallets

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def work(event):
    while advance(event.id):
        pass


def end_matches(event):
    """Returns the rows by which the event is still to hear of them."""
    for pairing in event.pairings():
        resign(pairing.b.player, event.game_of(pairing.b.player).id)
    for game_id in GameEnded.objects.values_list("pk", flat=True):
        series.settle_game(game_id)
    for other in MatchEnded.objects.exclude(listener="tournaments"):
        listeners.pass_on(other.pk)
    return list(MatchEnded.objects.values_list("pk", flat=True))


def test_results_and_workers_at_once_give_each_player_of_an_arena_one_next_match():
    event = Event(people(12), format="arena", minutes=30).next_round()

    def hear(ending_id):
        listeners.pass_on(ending_id)
        work(event)

    race(*(partial(hear, ending_id) for ending_id in end_matches(event)))
    in_play = [each for each in event.pairings() if not each.result]
    assert (
        len({key for each in in_play for key in (each.a_id, each.b_id)}) == 2 * len(in_play) >= 10
    )
    assert Game.objects.filter(status="active").count() == len(in_play)


def test_two_workers_and_the_organiser_starting_a_round_make_one_match_per_pair():
    event = Event(people(4 * rounds.MATCHES_AT_ONCE))

    def organiser():
        controls.start_round_now(event.id, None, 1)
        work(event)

    controls.start_round_now(event.id, None, 1)
    race(organiser, partial(work, event), partial(work, event))
    assert Round.objects.count() == 1
    assert Game.objects.count() == len(event.pairings()) == 2 * rounds.MATCHES_AT_ONCE


def test_the_last_two_matches_ending_at_once_both_count_and_each_prize_is_paid_once():
    players = people(4)
    event = Event(players, rounds_wanted=1, prizes=[30, 20], approved_prizes=50).next_round()

    def hear(ending_id):
        listeners.pass_on(ending_id)
        work(event)

    race(*(partial(hear, ending_id) for ending_id in end_matches(event)))
    assert set(event.places()[:2]) == {each.a.player for each in event.pairings()}
    race(*(partial(awards.pay_prize, prize.pk) for prize in Prize.objects.all() for _ in "ab"))
    assert [history(each) for each in event.places()] == [[("prize", 25)], [("prize", 25)], [], []]
    audit_wallets()


def test_the_last_place_goes_to_one_player_and_a_double_click_pays_one_fee():
    with transaction.atomic():
        alice, *others = map(sign_up, ["Alice", "Bob", "Charlie", "Player4", "Player5"])
    event = Event(capacity=2, fee=10)
    race(*[partial(join, event.id, alice, pay=10)] * 3)
    assert history(alice) == [("sign_up", 50), ("spend", -10)]
    answers = race(*(partial(join, event.id, player, pay=10) for player in others))
    assert sum(isinstance(answer, Refusal) for answer in answers) == 3
    audit_wallets()
