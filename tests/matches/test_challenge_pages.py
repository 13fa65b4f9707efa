import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from matches.models import Challenge
from matches.play.snapshots import read_snapshot
from matches.setup.challenges import accept_challenge, issue_challenge
from matches.setup.terms import Entrant, Proposal
from tests.support.pages import browsing_as


def invite(host, *opponents, game="ultimate", **terms):
    return issue_challenge(Entrant(host), opponents, Proposal(game, **terms))


def answer(client, challenge, word, **fields):
    return client.post(challenge.get_absolute_url(), {"answer": word, **fields}, follow=True)


def test_the_terms_and_prices_are_in_words_before_anyone_accepts(alice, client):
    options = {"walls": [3, 40], "uses": {"utility": 7}}
    sent = invite(alice, options=options, paid=True, best_of=3, turn_seconds=7200)
    page = client.get(sent.get_absolute_url())
    assert {term.label: term.value for term in page.context["terms"]} == {
        "Variant": "Specials",
        "Walls": "3, 40",
        "Free uses": "utility 7",
        "Clock": "2 hours a turn",
        "Series": "Best of 3",
        "Paid specials": "On: utility 5 credits, tactical 10 credits, spectacle 20 credits",
    }
    assertContains(page, "spectacle 20 credits")
    assert not Player.objects.filter(kind="guest").exists()


def test_a_stranger_accepts_as_a_guest_with_their_own_pick(alice, client):
    sent = invite(alice, game="tactics")
    response = answer(client, sent, "accept", pick_commander="defensive")
    snapshot = read_snapshot(response.redirect_chain[-1][0].removeprefix("/games/"))
    commanders = snapshot.position.setup.options["commanders"]
    by_kind = {seat.player.kind: commanders[seat.number] for seat in snapshot.seats}
    assert by_kind == {"person": None, "guest": "defensive"}


def test_the_sender_gets_the_link_and_then_the_game(alice, bob, client):
    sent, sender = invite(alice), browsing_as(alice)
    url = sent.get_absolute_url()
    assertContains(sender.get(url), f'value="http://testserver{url}"')
    assertNotContains(sender.get(url), 'value="accept"')
    game_url = accept_challenge(bob, sent.pk, {}).first_game.get_absolute_url()
    assert sender.get(url).url == game_url
    assertContains(client.get(url), f'href="{game_url}"')


def test_one_who_has_accepted_waits_for_the_rest(alice, bob):
    page = answer(browsing_as(bob), invite(alice, bob, players=3), "accept")
    assertContains(page, "as soon as everyone has accepted")
    assertNotContains(page, 'value="accept"')


def test_somebody_elses_challenge_cannot_be_answered(alice, bob, charlie, client):
    sent, outsider = invite(alice, bob), browsing_as(charlie)
    assertNotContains(outsider.get(sent.get_absolute_url()), 'name="answer"')
    assertContains(answer(outsider, sent, "accept"), "for somebody else")
    assertContains(answer(outsider, sent, "decline"), "for somebody else")
    assertContains(answer(browsing_as(bob), sent, "withdraw"), "Only its sender")
    assertContains(answer(client, sent, "withdraw"), "not an answer you can give")
    sent.refresh_from_db()
    assert sent.status == "open"


def test_a_pick_that_is_not_offered_accepts_nothing(alice, client):
    page = answer(client, invite(alice, game="tactics"), "accept", pick_commander="wizard")
    assertContains(page, "Choose among the options")
    assert not Player.objects.filter(kind="guest").exists()


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "lapsed"])
def test_a_closed_challenge_says_why_and_makes_no_guest(alice, bob, client, ending):
    sent = invite(alice, bob, players=3)
    if ending == "declined":
        answer(browsing_as(bob), sent, "decline")
    elif ending == "withdrawn":
        answer(browsing_as(alice), sent, "withdraw")
    else:
        Challenge.objects.update(expires_at=timezone.now())
    page = answer(client, sent, "accept")
    assertContains(page, ending)
    assertNotContains(page, 'name="answer"')
    assert not Player.objects.filter(kind="guest").exists()
