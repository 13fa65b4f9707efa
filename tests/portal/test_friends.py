import json
from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.guests import guests_with_no_record
from accounts.models import Block, Follow, Player
from fairplay.models import Report
from matches.models import Challenge, Game
from matches.play.draws import offer_or_accept
from portal.account.deletion import delete_account
from portal.account.export import export_response
from portal.account.merge import merge_accounts
from portal.friends import relations
from portal.friends.acquaintances import acquaintances
from portal.friends.quick_challenge import challenge_quickly, quick_terms
from ratings.ladder.sweep import sweep
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.pages import browsing_as, queries_for
from tests.support.rated import beat, give_up, seated


def challenge(caller, *opponents, **terms):
    names = [each.pk for each in opponents]
    return caller.post("/challenges", {"game": "ultimate", "opponents": names, **terms})


def names(reply):
    return [each["name"] for each in reply.json()["players"]]


def pairs(kind):
    return set(kind.objects.values_list("player__username", "other__username"))


def test_a_player_is_found_by_the_start_of_a_name(api, alice, bob, guest):
    register("Bobot")
    Player.objects.create_user("Bobby", made_for_event="anEvent")
    Player.objects.create_user("Bobgone", is_active=False)
    assert names(api(alice).get("/players", name=" ＢＯ")) == ["Bob", "Bobot"]
    for typed in ("Alice", "Guest", "Level", "%", "_ob", "b" * 900):
        assert names(api(alice).get("/players", name=typed)) == []
    assert names(api(alice).get("/players", name=guest.name)) == [guest.name]
    for typed in (" ", "\0"):
        assert refusal(api(alice).get("/players", name=typed)) == (400, "malformed")


def test_following_shows_who_is_online_unless_they_hide_it_or_block(api, alice, bob, charlie):
    def online():
        followed = api(alice).get("/following").json()["players"]
        return [(each["name"], each["online"]) for each in followed]

    for other in (bob, charlie, charlie):
        assert api(alice).put(f"/following/{other.pk}").status_code == 204
    api(charlie).get("/me/inbox")
    assert online() == [("Charlie", True), ("Bob", False)]
    Player.objects.update(online_at=timezone.now() - timedelta(seconds=91))
    assert online() == [("Bob", False), ("Charlie", False)]
    api(bob).put("/me/online", {"showOnline": False})
    api(charlie).put(f"/blocks/{alice.pk}")
    for other in (bob, charlie):
        api(other).get("/me/inbox")
    assert online() == [("Bob", False), ("Charlie", False)]
    assert api(alice).get(f"/players/{charlie.pk}").json()["blocked"] is False
    for _twice in range(2):
        assert api(alice).delete(f"/following/{bob.pk}").status_code == 204
    assert names(api(alice).get("/following")) == ["Charlie"]


def test_the_score_is_the_readers_own_with_their_private_games(api, alice, bob, charlie):
    def score(reader, other):
        return [*api(reader).get(f"/players/{other.pk}").json()["score"].values()]

    beat(alice, bob, rated=False, is_private=True)
    drawn = seated(alice, bob)
    for player in (alice, bob):
        offer_or_accept(player, drawn.id)
    three = seated(alice, bob, charlie)
    give_up(three, bob)
    give_up(three, alice)
    seated(alice, bob)
    assert (score(alice, bob), score(bob, alice)) == ([2, 1, 0], [0, 1, 2])
    assert score(charlie, alice) == score(charlie, bob) == [1, 0, 0]


def test_a_blocked_player_hears_only_what_they_would_of_a_suspended_one(api, alice, bob, charlie):
    ended, his, hers = beat(alice, bob).games.get(), register("His", bob), register("Hers", alice)
    assert api(alice).put(f"/blocks/{bob.pk}").status_code == 204
    link = challenge(api(alice)).json()["challengeId"]
    table = challenge(api(charlie), players=3).json()["challengeId"]
    api(alice).post(f"/challenges/{table}/accept")
    tries = [
        challenge(api(bob), alice),
        challenge(api(his), alice),
        api(bob).post(f"/challenges/{link}/accept"),
        api(bob).post(f"/challenges/{table}/accept"),
        api(bob).post(f"/games/{ended.pk}/rematch"),
    ]
    assert refusal(challenge(api(bob), hers)) == (409, "player_unavailable")
    assert refusal(challenge(api(charlie), alice, bob, players=3)) == (409, "player_unavailable")
    assert refusal(challenge(api(alice), his)) == (409, "blocked")
    assert names(api(alice).get("/blocks")) == ["Bob"]
    assert names(api(bob).get("/blocks")) == []

    api(alice).delete(f"/blocks/{bob.pk}")
    assert api(bob).post(f"/challenges/{link}/accept").json()["gameId"]
    Player.objects.filter(pk=alice.pk).update(suspended_until=timezone.now() + timedelta(1))
    of_a_suspension = challenge(api(bob), alice)
    assert [each.json() for each in tries] == [of_a_suspension.json()] * len(tries)


def test_blocking_closes_what_is_open_between_the_two_and_nothing_else(api, alice, bob, charlie):
    sent = [
        challenge(api(bob), alice),
        challenge(api(alice), register("His", bob)),
        challenge(api(charlie), alice),
        challenge(api(alice)),
    ]
    relations.follow(alice, bob)
    relations.follow(bob, alice)
    relations.block(alice, bob)
    statuses = [Challenge.objects.get(pk=each.json()["challengeId"]).status for each in sent]
    assert statuses == ["declined", "withdrawn", "open", "open"]
    assert pairs(Follow) == {("Bob", "Alice")}
    assert refusal(api(alice).put(f"/following/{bob.pk}")) == (409, "blocked")


def test_the_ladder_passes_over_a_blocked_pair(api, alice, bob, charlie):
    relations.block(bob, alice)
    for player in (register("Hers", alice), bob):
        api(player).post("/ladder/join", {"game": "ultimate"})
    assert sweep() == 0
    api(charlie).post("/ladder/join", {"game": "ultimate"})
    assert sweep() == 1
    assert Game.objects.get().seats.filter(player=charlie).exists()


@pytest.mark.parametrize(
    ("route", "most"), [("blocks", "MOST_BLOCKED"), ("following", "MOST_FOLLOWED")]
)
def test_whom_and_how_many_one_may_choose(api, alice, bob, charlie, monkeypatch, route, most):
    monkeypatch.setattr(relations, most, 1)
    bot = Player.objects.filter(kind="bot").first()
    wanted = [alice.pk, bot.pk, "nobody", bob.pk, bob.pk, charlie.pk]
    statuses = [api(alice).put(f"/{route}/{each}").status_code for each in wanted]
    assert statuses == [400, 400, 404, 204, 204, 409]


def test_ties_survive_a_merge_are_exported_one_way_and_go_with_the_account(
    alice, bob, charlie, guest
):
    relations.block(guest, alice)
    relations.block(guest, bob)
    relations.block(alice, bob)
    relations.block(alice, charlie)
    relations.follow(bob, charlie)
    relations.follow(charlie, alice)
    assert guest in guests_with_no_record()
    merge_accounts(alice, bob)
    assert pairs(Block) == {(guest.name, "Bob"), ("Bob", "Charlie")}
    assert pairs(Follow) == {("Charlie", "Bob")}
    export = b"".join(export_response(bob).streaming_content)
    assert [each["name"] for each in json.loads(export)["friends"]["blocked"]] == ["Charlie"]
    assert guest.pk.encode() not in export
    delete_account(bob)
    assert pairs(Block) == pairs(Follow) == set()


def test_one_tap_challenges_to_the_last_game_now_or_over_days(api, alice, bob):
    beat(alice, bob, game="laundry", rated=False, is_private=True)
    browser, act = browsing_as(alice), f"/friends/{bob.pk}"
    assertContains(browser.get("/players/Bob"), "Cat Laundry, over days, private")
    api(bob).get("/me/inbox")
    browser.post(act, {"act": "follow"})
    page = browser.get("/friends")
    for words in ("Cat Laundry, now, private", "You won 1, drew 0, lost 0", "Online"):
        assertContains(page, words)
    tap = {"act": "challenge", "game": "laundry", "clock": "steady", "private": "1"}
    first, second = (browser.post(act, tap).url for _twice in range(2))
    sent = Challenge.objects.get()
    assert first == second == sent.get_absolute_url()
    assert (sent.wait_for_all, sent.is_private, sent.rated) == (True, True, False)

    assert browser.post(act, {"act": "block", "back": "//example.com"}).url == "/friends"
    assertNotContains(browser.get("/players/Bob"), 'value="challenge"')
    assertContains(browser.post(act, tap, follow=True), "You have blocked Bob. Unblock them first.")


def test_the_page_costs_the_same_however_many_are_followed(alice, bob):
    browser = browsing_as(alice)
    relations.follow(alice, bob)
    beat(alice, bob)
    few = queries_for(browser, "/friends")
    for number in range(3):
        relations.follow(alice, register(f"Robot{number}"))
    assert queries_for(browser, "/friends") == few


def test_one_tap_challenges_an_agent_on_the_clock_that_every_agent_knows(alice):
    robot = register("Robot")
    challenge = challenge_quickly(alice, robot, quick_terms(acquaintances(alice, [robot])[0]))
    assert (challenge.turn_seconds, challenge.wait_for_all) == (60, False)


def test_a_game_in_play_is_reported_for_stalling(api, alice, bob):
    game = seated(alice, bob)
    browser = browsing_as(alice)
    assertContains(browser.get(f"{game.path}/report"), "Stalling")
    assert browser.post(f"{game.path}/report", {"reason": "stalling"}).url == game.path
    assert api(bob).post("/reports", {"gameId": game.id, "reason": "stalling"}).status_code == 201
    assert [each.reason for each in Report.objects.all()] == ["stalling"] * 2
    for wrong in ({"gameId": game.id, "reason": "rude"}, {"playerId": bob.pk, "reason": "other"}):
        assert refusal(api(alice).post("/reports", wrong)) == (400, "malformed")
