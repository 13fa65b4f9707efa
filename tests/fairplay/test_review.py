from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.lifecycle import merging_players
from accounts.models import Agent, Player
from fairplay.models import Flag, Report, Sanction
from ratings.ladder.sweep import sweep
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.events import Event, do_event_work
from tests.support.pages import browsing_as
from tests.support.rated import beat, seated, values
from tournaments.entering.entries import leave
from tournaments.models import Tournament
from tournaments.prizes.awards import pay_prize
from tournaments.running.controls import approve_prizes
from tournaments.running.steps import advance

NEXT_WEEK = str(timezone.now().date() + timedelta(days=7))


def act(client, row, verb, **fields):
    path = f"/admin/fairplay/{row._meta.model_name}/{row.pk}/{verb}/"
    return client.post(path, {"reason": "It was arranged", **fields}, follow=True)


def undo_all(client):
    for sanction in Sanction.objects.filter(undone_at=None):
        act(client, sanction, "undo", reason="A mistake")


def test_a_flags_page_links_to_each_replay(feeding, referee):
    page = referee.get(feeding.get_absolute_url()).text
    assert all(each.games.get().get_absolute_url() in page for each in feeding.evidence.all())
    found = referee.get("/admin/fairplay/flag/", {"q": "ali"}).context["cl"]
    assert list(found.result_list) == [feeding]


def test_only_impartial_staff_of_the_group_decide_and_say_why(feeding, referee, alice, charlie):
    Player.objects.update(is_staff=True)
    assert act(browsing_as(charlie), feeding, "dismiss").status_code == 403
    alice.groups.add(Group.objects.get(name="Fair play"))
    assert "Ask a colleague" in act(browsing_as(alice), feeding, "dismiss").text
    assert "required" in act(referee, feeding, "dismiss", reason=" ").text
    assert "Dismissed." in act(referee, feeding, "dismiss").text
    assert "This flag is dismissed" in act(referee, feeding, "confirm", void_evidence="on").text
    assert "Open." in act(referee, feeding, "reopen").text
    history = referee.get(f"/admin/fairplay/flag/{feeding.pk}/history/").text
    assert history.count("It was arranged") == 2
    assert not Sanction.objects.exists()


def test_voiding_gives_victims_their_points_back_and_can_be_undone(
    feeding, referee, alice, bob, charlie
):
    beat(alice, charlie)
    before = values(alice, bob, charlie)
    for _double_click in range(2):
        act(referee, feeding, "confirm", void_evidence="on", void_gains=[alice.pk])
    assert (values(alice, bob, charlie), Sanction.objects.count()) == ([1500] * 3, 2)
    undo_all(referee)
    assert values(alice, bob, charlie) == before
    assert "undone already" in act(referee, Sanction.objects.first(), "undo").text


def test_a_prize_waits_for_the_flag_and_follows_the_sanctions(referee, staff, alice, bob):
    Player.objects.update(address_hash="one address")
    event = Event([alice, bob], prizes=[30])
    approve_prizes(event.id, staff, 30)
    event.finish([alice, bob])

    def prizes():
        do_event_work()
        standing = event.row.awards.exclude(status="taken_back")
        return [(prize.entry.player, prize.status, prize.held_by) for prize in standing]

    assert prizes() == [(alice, "waiting", "flag")]
    flag, entry = Flag.objects.get(), event.entry(alice).pk
    act(referee, flag, "confirm", take_prize=[entry])
    assert prizes() == []
    act(referee, flag, "confirm", disqualify=[entry])
    assert prizes() == [(bob, "paid", "")]
    undo_all(referee)
    assert prizes() == [(alice, "paid", "")]


def test_a_prize_won_by_the_other_side_leaving_waits_until_the_match_is_looked_at(alice):
    winner, leaver = (register(name, owner=alice) for name in ("Winner", "Leaver"))
    event = Event([winner, leaver], prizes=[30], approved_prizes=30).next_round()
    leave(event.id, leaver)
    while advance(event.id):  # This worker is ahead of the one that settles the game.
        pass
    pay_prize(event.row.awards.get().pk)
    assert event.row.awards.values_list("status", "held_by").get() == ("waiting", "settling")
    do_event_work()
    assert event.row.awards.values_list("status", "held_by").get() == ("waiting", "flag")


def test_a_suspension_stops_all_play_and_says_why(feeding, referee, alice, charlie, api):
    agent = register("Hers", owner=alice)
    Agent.objects.update(last_reachable_at=timezone.now())
    games = {each: seated(each, charlie, rated=False) for each in (alice, agent)}
    entered, other = Event([alice]), Event([charlie, register("Another")])
    offer = api(alice).post("/challenges", {"game": "ultimate"}).json()["challengeId"]
    for each in (agent, charlie):
        api(each).post("/ladder/join")
    assert "needs a date" in act(referee, feeding, "confirm", suspend=[alice.pk]).text
    act(referee, feeding, "confirm", suspend=[alice.pk], until=NEXT_WEEK)

    def move(player):
        turn = games[player].turn(0)
        body = {**turn["validMoves"][0], "nonce": turn["nonce"]}
        return api(player).post(f"{games[player].path}/move", body)

    for player in (alice, agent):
        client = api(player)
        for answer in (
            move(player),
            client.post("/sandbox/create"),
            client.post("/challenges", {"game": "ultimate"}),
            client.post("/ladder/join"),
            client.post("/tournaments/join", {"tournament": other.id}),
        ):
            assert refusal(answer) == (403, "suspended")
            assert "It was arranged" in answer.json()["error"]["message"]
    named = api(charlie).post("/challenges", {"game": "ultimate", "opponents": [agent.pk]})
    taken_up = api(charlie).post(f"/challenges/{offer}/accept")
    assert refusal(named) == refusal(taken_up) == (409, "player_unavailable")
    assert sweep() == 0
    assert other.next_round().row.entries.count() == 2
    assert not entered.entry(alice).is_active
    assert "It was arranged" in browsing_as(alice).get("/").text

    undo_all(referee)
    assert [move(each).status_code for each in (alice, agent)] == [200, 200]
    assert entered.entry(alice).is_active


def test_a_suspension_follows_a_merge_and_ends_on_its_date(feeding, referee, bob, charlie, api):
    act(referee, feeding, "confirm", suspend=[bob.pk], until=NEXT_WEEK)
    merging_players.send(Player, source=bob, target=charlie)
    assert refusal(api(charlie).post("/ladder/join")) == (403, "suspended")
    Player.objects.filter(pk=charlie.pk).update(suspended_until=timezone.now())
    assert api(charlie).post("/ladder/join").status_code == 200


def test_a_reported_name_is_renamed_logged_and_put_back(
    referee, alice, bob, mailoutbox, django_capture_on_commit_callbacks
):
    client = browsing_as(alice)
    assert "/players/Bob/report" in client.get("/players/Bob").text
    for words in ("Rude", "<b>Very</b> rude"):
        assert "Thank you" in client.post("/players/Bob/report", {"text": words}, follow=True).text
    assert "&lt;b&gt;Very" in referee.get("/admin/").text
    path = f"/admin/fairplay/sanction/rename/{bob.pk}/"
    assert path in referee.get(Report.objects.get().get_absolute_url()).text
    assert "ALICE2" in referee.post(path, {"name": "ALICE", "reason": "Rude"}).text
    with django_capture_on_commit_callbacks(execute=True):
        logged = referee.post(path, {"name": "Robert", "reason": "Rude"}, follow=True).text
    assert "Renamed “Bob”, who is now “Robert”" in logged
    assert "Robert" in mailoutbox[0].body
    assert not Report.objects.get().is_open
    undo_all(referee)
    assert Player.objects.named("bob").get() == bob


def test_a_reported_game_raises_no_flag_until_staff_do(referee, alice, bob, guest, api):
    game = beat(alice, bob).games.get()
    assert f"/games/{game.pk}/report" in referee.get(game.get_absolute_url()).text
    assert api(guest).post("/reports", {"gameId": game.pk}).status_code == 201
    assert not Flag.objects.exists()
    assert (
        "Staff raised this flag on Bob"
        in act(referee, Report.objects.get(), "flag", suspect=bob.pk).text
    )
    assert "closed already" in act(referee, Report.objects.get(), "close").text


@pytest.mark.parametrize(
    ("body", "status"),
    [({}, 400), ({"gameId": "none"}, 404), ({"playerId": "Alice", "text": "x" * 1001}, 400)],
)
def test_a_bad_report_is_refused(alice, api, body, status):
    assert refusal(api(alice).post("/reports", body))[0] == status


def test_reports_are_limited(alice, api, rate_limits):
    client = api(alice)
    statuses = [client.post("/reports", {"playerId": alice.pk}).status_code for _each in range(11)]
    assert statuses[-2:] == [201, 429]


def test_undoing_a_suspension_says_which_events_the_player_stays_out_of(
    feeding, referee, alice, mailoutbox, django_capture_on_commit_callbacks
):
    free, paid = Event([alice], name="Free Cup"), Event([alice], name="Paid Cup", fee=10)
    with django_capture_on_commit_callbacks(execute=True):
        act(referee, feeding, "confirm", suspend=[alice.pk], until=NEXT_WEEK)
        page = act(referee, Sanction.objects.get(), "undo", reason="A mistake").text
    assert (free.entry(alice).is_active, paid.entry(alice).is_active) == (True, False)
    stays = "Alice stays out of Paid Cup. The fee was returned"
    history = referee.get(f"/admin/fairplay/sanction/{Sanction.objects.get().pk}/history/").text
    imposed, undone = (mail.body for mail in mailoutbox)
    assert all(stays in each for each in (page, history, undone))
    assert "stays out of Free Cup" not in page
    assert all(each in imposed for each in ("It was arranged", "Free Cup", "Paid Cup"))
    assert "A mistake" in undone


def test_undoing_one_of_two_alike_says_that_the_other_stands(feeding, referee, bob):
    event = Event([bob])
    for flag in Flag.objects.all():
        act(referee, flag, "confirm", void_evidence="on", suspend=[bob.pk], until=NEXT_WEEK)
    void, suspension = Sanction.objects.order_by("pk")[:2]
    assert "4 of its matches stay void" in act(referee, void, "undo").text
    assert "Bob is still suspended" in act(referee, suspension, "undo").text
    undo_all(referee)
    assert event.entry(bob).is_active


def test_both_sides_are_told_once_why_their_matches_were_voided(
    feeding, referee, alice, bob, mailoutbox, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for _double_click in range(2):
            act(referee, feeding, "confirm", void_evidence="on")
    assert sorted(mail.to for mail in mailoutbox) == [[alice.email], [bob.email]]
    assert all("It was arranged" in mail.body for mail in mailoutbox)


def test_no_sanction_is_offered_in_a_cancelled_event(feeding, referee, bob):
    Event([bob], name="Live Cup")
    Tournament.objects.filter(pk=Event([bob], name="Dead Cup").id).update(status="cancelled")
    page = referee.get(f"/admin/fairplay/flag/{feeding.pk}/confirm/").text
    assert ("Live Cup" in page, "Dead Cup" in page) == (True, False)


def test_staff_clear_an_agents_abusive_profile_and_its_owner_is_told(referee, alice, mailoutbox):
    rude = {"model": "Rude 1", "description": "Rude words", "homepage": "https://rude.example/"}
    agent = register("Claw", **rude)
    Player.objects.filter(pk=agent.pk).update(owner=alice)
    path = f"/admin/fairplay/sanction/clear/{agent.pk}/"
    assert path in referee.get(f"/admin/accounts/player/{agent.pk}/change/").text
    assert referee.post(path, {"reason": "Abuse"}).status_code == 302
    assert not [words for words in rude.values() if words in referee.get("/players/Claw").text]
    assert "Rude words" in referee.get(f"/admin/accounts/player/{agent.pk}/history/").text
    assert "nothing to clear" in referee.post(path, {"reason": "Abuse"}).text
    (mail,) = mailoutbox
    assert (mail.to, "Abuse" in mail.body) == ([alice.email], True)
