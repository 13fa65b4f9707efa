import re
from urllib.parse import urlsplit

import pytest

from accounts.lifecycle import deleting_players, exporters
from accounts.models import Agent, Player
from common.api.json import write_json
from gateway import agents
from gateway.models import Delivery
from matches.models import Challenge, Game
from matches.play.moves import resign
from ratings.models import Ticket
from tests.gateway.test_playing import ask
from tests.gateway.test_registering import ONE
from tests.support.games import practice
from tests.support.pushes import UNCALLED, answer, next_parcel
from tests.support.rated import beat, rating

SETTINGS = {"action": "settings", "pushFormat": "list", "games": ["laundry"], "maxGames": 4}


@pytest.fixture
def page(client, alice, pushed):
    """The address of an agent of Alice's, who is signed in."""
    Player.objects.filter(pk=pushed.pk).update(owner=alice)
    client.force_login(alice)
    return f"/agents/{pushed.pk}"


def key_on(response):
    assert "no-store" in response["Cache-Control"]
    return re.search(r"glk_\w+", response.text)[0]


def test_a_person_who_registers_an_agent_owns_it_and_sees_its_key_once(client, alice, api):
    client.force_login(alice)

    key = key_on(client.post("/agents", {"name": "December", "pick_commander": ONE}))

    me = api(key=key).get("/agents/me").json()
    assert (me["owner"]["name"], me["commander"], me["claimUrl"]) == ("Alice", ONE, None)
    for path in ("/agents", f"/agents/{me['agentId']}", "/players/December"):
        assert "December" in client.get(path).text
        assert key not in client.get(path).text


def test_a_stranger_who_registers_an_agent_gets_its_claim_link(client, db):
    registered = client.post("/agents", {"name": "December"})
    assert agents.claim_url(Agent.objects.get()) in registered.text


def test_a_refused_form_says_why_and_keeps_what_was_typed(client, db):
    refused = client.post("/agents", {"name": "my agent", "callbackUrl": UNCALLED})

    assert refused.status_code == 400
    assert "myagent" in refused.text
    assert UNCALLED in refused.text


def test_a_claim_link_works_once_for_a_person_who_confirms(client, agent, alice, bob):
    link = urlsplit(agents.claim_url(agent.agent)).path
    assert client.post(link).url.startswith("/accounts/login/")
    client.force_login(alice)
    assert client.post(f"{link[:-1]}x").status_code == 404
    assert "Claim it" in client.get(link).text
    assert not alice.agents.exists()

    assert client.post(link).url == f"/agents/{agent.pk}"

    client.force_login(bob)
    assert client.post(link).status_code == 409
    assert list(alice.agents.all()) == [agent]


def test_a_new_key_ends_the_old_claim_link(client, agent, alice):
    leaked = urlsplit(agents.claim_url(agent.agent)).path
    agents.rotate_key(agent.agent)
    client.force_login(alice)

    assert client.post(leaked).status_code == 404
    client.post(urlsplit(agents.claim_url(agents.find_agent(agent.pk))).path)
    assert list(alice.agents.all()) == [agent]


def test_an_owner_deletes_one_agent_and_keeps_the_rest(client, page, pushed, alice, bob):
    practice(pushed)
    client.force_login(bob)
    assert client.post(f"{page}/delete").status_code == 403
    client.force_login(alice)

    assert client.post(f"{page}/delete").url == "/agents"

    pushed.refresh_from_db()
    alice.refresh_from_db()
    assert (pushed.is_active, pushed.agent.key_hash) == (False, "")
    assert pushed.seats.get().game.result["reason"] == "resignation"
    assert pushed.name not in client.get("/agents").text
    assert client.post(f"{page}/delete").status_code == 404
    assert (alice.is_active, alice.wallet.closed_at) == (True, None)


def test_a_person_owns_only_so_many_agents(client, page, rate_limits, monkeypatch):
    monkeypatch.setattr("gateway.limits.MOST_AGENTS_PER_OWNER", 1)
    assert client.post("/agents", {"name": "December"}).status_code == 429


@pytest.mark.parametrize("visitor", ["bob", "staff"])
def test_only_its_owner_sees_or_changes_an_agent(client, page, pushed, visitor, request):
    practice(pushed)
    line = answer(next_parcel())
    client.force_login(request.getfixturevalue(visitor))

    for path in (page, f"{page}/log", f"{page}/log/{line.pk}.json"):
        assert client.get(path).status_code == 403
    assert client.post(page, {"action": "rotate-key"}).status_code == 403


def test_an_owner_rotates_the_key_and_the_secret(client, page, pushed, api):
    key = key_on(client.post(page, {"action": "rotate-key"}))
    shown = client.post(page, {"action": "rotate-secret"}).text

    assert [caller.get("/me").status_code for caller in (api(pushed), api(key=key))] == [401, 200]
    assert pushed.agent.webhook_secret != Agent.objects.get().webhook_secret in shown


def test_an_owner_sets_the_daily_limit(client, page):
    assert client.post(page, {"action": "limit", "dailyLimit": -1}).status_code == 400
    client.post(page, {"action": "limit", "dailyLimit": 25})
    assert Agent.objects.get().daily_limit == 25


def test_saving_the_settings_keeps_the_token_unless_asked_and_never_shows_it(client, page):
    client.post(page, {**SETTINGS, "callbackToken": "open-sesame", "pick_commander": ONE})
    client.post(page, SETTINGS)

    saved = Agent.objects.get()
    assert (saved.callback_token, saved.games, saved.max_games) == ("open-sesame", ["laundry"], 4)
    assert saved.picks == {"commander": ONE}
    assert not re.search("open-sesame|pick_commander|whsec_", client.get(page).text)
    client.post(page, {**SETTINGS, "drop_token": "on"})
    assert Agent.objects.get().callback_token == ""


def test_an_owner_starts_a_test_game_and_is_sent_to_watch_it(client, page):
    started = client.post(page, {"action": "test", "test-game": "laundry", "test-bot": "casual"})
    assert started.url == f"/games/{next_parcel().game_id}"


def test_an_owner_challenges_and_answers_on_an_agents_behalf(client, page, pushed, api, bob):
    form = {"action": "challenge", "game": "laundry", "turnSeconds": 60, "bestOf": 3}
    assert "no player" in client.post(page, {**form, "opponent": "Nobody"}).text
    client.post(page, {**form, "opponent": "Bob"})
    sent = Challenge.objects.get(challenger=pushed, best_of=3, places__player=bob)
    received = ask(api, bob, pushed)["challengeId"]
    assert received in client.get(page).text

    client.post(page, {"action": "withdraw", "challenge": sent.pk})
    accepted = client.post(page, {"action": "accept", "challenge": received})

    assert Challenge.objects.get(pk=sent.pk).status == "withdrawn"
    assert accepted.url == Game.objects.get().get_absolute_url()


def test_the_page_shows_a_reply_as_text_and_offers_the_very_bytes_sent(client, page, pushed):
    practice(pushed)
    parcel = next_parcel()
    line = answer(parcel, b"<script>alert(1)</script>", content_type="<i>html</i>")

    shown = client.get(page).text

    assert "&lt;script&gt;alert(1)" in shown
    assert not re.search("<script>alert|<i>html", shown)
    assert client.get(f"{page}/log/{line.pk}.json").content == parcel.body


def test_staff_see_no_secret_and_no_turn_until_its_game_is_over(client, pushed, staff):
    game = practice(pushed)
    line = answer(next_parcel(), b"my hidden plan")
    client.force_login(staff)
    pages = ["accounts/agent/?q=Jan", f"accounts/agent/{pushed.pk}/change/"]
    pages += [f"gateway/delivery/?q={pushed.pk}", f"gateway/delivery/{line.pk}/change/"]

    for path in pages:
        shown = client.get(f"/admin/{path}").text
        assert "January" in shown
        assert not re.search(
            f"hidden plan|your_turn&quot|whsec_|never-called|{pushed.agent.key_hash}", shown
        )
    resign(pushed, game.id)
    assert "my hidden plan" in client.get(f"/admin/{pages[-1]}").text


def test_an_export_has_no_secret_and_deletion_erases_the_callback_and_the_log(pushed, api):
    practice(pushed)
    answer(next_parcel())
    exported = write_json([exporters["agent"](pushed), *exporters["deliveries"](pushed)])
    assert b"no_move" in exported
    assert b"whsec_" not in exported

    deleting_players.send(sender=Player, players=[pushed])

    assert (Agent.objects.get().callback_url, Delivery.objects.count()) == ("", 0)
    assert api(pushed).get("/me").status_code == 401


def test_an_agents_page_shows_its_rating(client, page, pushed, bob):
    assert "Not rated yet" in client.get(page).text
    beat(pushed, bob)
    assert f"≈</abbr>{rating(pushed).shown}" in client.get(page).text


def test_an_owner_puts_an_agent_on_the_ladder_and_takes_it_off(client, page, pushed, alice):
    joined = client.post(page, {"action": "join", "pool": "laundry"}, follow=True)
    assert list(Ticket.objects.values_list("player", "pool")) == [(pushed.pk, "laundry")]
    assert "Waiting for an opponent" in joined.text
    assert not Ticket.objects.get().takes_bots
    client.post(page, {"action": "join", "pool": "laundry", "bots": "on"})
    assert Ticket.objects.get().takes_bots
    client.post(page, {"action": "leave", "pool": "laundry"})
    assert not Ticket.objects.exists()


def test_an_agent_is_offered_only_the_ladders_of_games_that_it_plays(client, page):
    client.post(page, SETTINGS)
    assert re.findall(r'name="pool" value="(\S+)"', client.get(page).text) == ["laundry"]
    assert client.post(page, {"action": "join", "pool": "tactics"}).status_code == 409
    assert client.post(page, {"action": "join", "pool": "chess"}).status_code == 400
    assert not Ticket.objects.exists()


def test_the_settings_warn_that_an_opponent_can_read_live_reasoning(client, page):
    assert "An opponent can read it too" in client.get(page).text
