from datetime import timedelta

from django.utils import timezone

from accounts.lifecycle import merging_players
from accounts.models import Player
from matches.models import Game, Phrase
from matches.phrases import export_phrases
from portal.account.deletion import delete_account
from tests.support.api import refusal
from tests.support.rated import give_up, seated


def say(caller, game, phrase="good_luck"):
    return caller.post(f"{game.path}/phrases", {"phrase": phrase})


def heard(caller, game):
    said = caller.get(f"{game.path}/phrases").json()["phrases"]
    return [(each["seat"], each["text"]) for each in said]


def test_a_phrase_reaches_the_players_and_changes_no_turn(api, alice, bob, charlie):
    game = seated(alice, bob)
    before = game.turn(1)
    said = say(api(alice), game)
    assert said.status_code == 201
    assert heard(api(alice), game) == heard(api(bob), game) == [(0, "Good luck")]
    assert api(bob).get("/me/inbox").json()["phrases"] == [said.json()]
    assert api(alice).get("/me/inbox").json()["phrases"] == []
    assert game.turn(1) == before
    assert refusal(api(charlie).get(f"{game.path}/phrases")) == (403, "not_your_seat")
    assert refusal(say(api(charlie), game)) == (403, "not_your_seat")
    for free_text in ("You stink", "", None, ["oops"], {}):
        assert refusal(say(api(alice), game, free_text)) == (400, "malformed")


def test_each_player_reads_it_in_their_own_language(api, alice, bob):
    game, in_spanish = seated(alice, bob), api(bob)
    in_spanish.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    say(in_spanish, game, "good_game")
    assert heard(in_spanish, game) == [(1, "Buena partida")]
    assert heard(api(alice), game) == [(1, "Good game")]


def test_a_blocked_speaker_is_not_heard_and_cannot_tell(api, alice, bob, charlie):
    game = seated(alice, bob, charlie)
    api(alice).put(f"/blocks/{bob.pk}")
    assert say(api(bob), game, "oops").status_code == 201
    assert heard(api(bob), game) == heard(api(charlie), game) == [(1, "Oops")]
    assert heard(api(alice), game) == api(alice).get("/me/inbox").json()["phrases"] == []


def test_phrases_are_limited_in_pace_and_number_and_end_a_day_after_the_game(
    api, alice, bob, rate_limits, settings
):
    game, alices = seated(alice, bob), api(alice)
    assert [say(alices, game).status_code for _ in range(4)] == [201, 201, 201, 429]
    settings.GRIDLOCK_RATE_LIMITS = False
    assert {say(alices, game).status_code for _ in range(17)} == {201}
    assert refusal(say(alices, game)) == (409, "too_many_phrases")
    give_up(game, bob)
    assert say(api(bob), game, "good_game").status_code == 201
    Game.objects.update(ended_at=timezone.now() - timedelta(hours=25))
    assert refusal(say(api(bob), game)) == (409, "game_over")


def test_phrases_follow_a_guest_into_an_account_and_go_with_it(api, alice, bob, guest):
    game = seated(guest, bob, rated=False)
    say(api(guest), game, "hello")
    say(api(bob), game, "thanks")
    merging_players.send(sender=Player, source=guest, target=alice)
    assert [each["phrase"] for each in export_phrases(alice)] == ["hello", "thanks"]
    delete_account(alice)
    assert list(Phrase.objects.values_list("reader", "key")) == [(bob.pk, "thanks")]
