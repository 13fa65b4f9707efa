"""Round robins, knockouts and arenas, through the services, the API and the page."""

import pytest
from django.utils import timezone

from common.errors import Refusal
from matches.play.moves import resign
from ratings.models import Rating, Verdict
from ratings.scoring.ledger import lock_ratings_of
from tests.support.events import Event, do_event_work, people, players_in
from tests.support.games import do_due_work
from tests.tournaments.test_admin import add, organiser  # noqa: F401
from tournaments.entering.entries import join, leave
from tournaments.hosting.returns import let_back
from tournaments.models import Pairing, Tournament
from tournaments.news.entrants import news_for
from tournaments.record import Record
from tournaments.running import continuous, controls, corrections, steps
from tournaments.sheets.standings import standings_csv

pytestmark = pytest.mark.django_db


def arena(players, **plan):
    return Event(players, format="arena", minutes=30, **plan).next_round()


def in_play(event):
    return [set(players_in(each)) for each in event.pairings() if not each.result]


def knockout(count):
    players = people(count)
    for points, rating in enumerate(lock_ratings_of(players, "classic")):
        Rating.objects.filter(pk=rating.pk).update(value=2000 - points)
    return Event(players[::-1], format="knockout", rated=False).next_round(), players


def test_a_round_robin_has_a_cross_table_and_its_byes_score_nothing(api, client):
    players = people(3)
    event = Event(players, format="round_robin", playoff_size=4).finish(players)
    assert event.places() == players
    shown = api(players[0]).get(f"/tournaments/{event.id}").json()
    assert shown["crossTable"] == [[None, 3, 3], [0, None, 3], [0, 0, None]]
    assert [row["figures"]["sonnebornBerger"] for row in shown["standings"]] == [3, 0, 0]
    assert (shown["format"], shown["schedule"]["rounds"], shown["bracket"]) == (
        "round_robin",
        3,
        [],
    )
    page = client.get(f"/tournaments/{event.id}").text
    assert "Cross-table" in page
    assert "Counts as a win" not in page
    assert b"sonneborn berger" in standings_csv(Record(event.row))


def test_a_round_robins_leaver_gives_walkovers_and_nobody_enters_late():
    *players, late = people(5)
    event = Event(players, format="round_robin").next_round().finish_round(players)
    with pytest.raises(Refusal, match="closed"):
        join(event.id, late)
    leave(event.id, players[3])
    event.finish(players)
    assert [row.points for row in event.table().values()] == [9, 6, 3, 0]
    assert event.places() == players[:3]


def test_a_knockout_is_seeded_by_rating_and_a_draw_goes_to_the_higher_seed(api, client):
    event, players = knockout(5)
    assert [event.entry(player).seed for player in players] == [1, 2, 3, 4, 5]
    assert in_play(event) == [{players[0]}, set(players[3:]), {players[1]}, {players[2]}]
    event.draw_games(players[3])
    assert event.pairing_of(players[3]).series.games.count() == 2
    do_event_work()
    event.finish([players[key] for key in (0, 1, 3, 2, 4)])
    assert event.places() == [players[key] for key in (0, 1, 3, 2, 4)]
    shown = api(players[0]).get(f"/tournaments/{event.id}").json()
    assert [match["forThird"] for match in shown["bracket"][-1]] == [False, True]
    assert [row["place"] for row in shown["standings"]] == [1, 2, 3, 4, 5]
    assert shown["schedule"]["rounds"] == 3
    assert "For third place" in client.get(f"/tournaments/{event.id}").text


def test_if_both_finalists_lose_the_match_for_third_makes_the_champion(staff):
    event, players = knockout(4)
    event.finish(players)
    corrections.correct_result(event.pairing_of(players[0]), "0-0", staff, "Agreed in advance")
    assert event.places() == players[2:]


def test_an_arena_pairs_a_newcomer_and_whoever_is_free_at_once():
    ann, ben, cat = people(3)
    event = arena([ann, ben])
    event.lose(ben)
    assert in_play(event) == [{ann, ben}]
    join(event.id, cat)
    event.lose(ben)
    assert in_play(event) == [{ben, cat}]


def test_an_arenas_entrant_pauses_and_plays_on_by_api_and_by_page(api, client):
    ann, ben = people(2)
    event = arena([ann, ben])
    for _twice in range(2):
        assert api(ann).post("/tournaments/pause").json()["joined"] is True
    event.lose(ben)
    assert in_play(event) == []
    client.force_login(ann)
    assert "Play on" in client.get(f"/tournaments/{event.id}").text
    client.post(f"/tournaments/{event.id}/entry", {"join": ann.pk})
    do_event_work()
    assert in_play(event) == [{ann, ben}]
    client.post(f"/tournaments/{event.id}/entry", {"pause": ann.pk})
    assert api(ben).get(f"/tournaments/{event.id}").json()["standings"][0]["paused"] is True


def test_nobody_pauses_in_an_event_of_rounds(api, alice):
    Event([alice])
    assert api(alice).post("/tournaments/pause").json()["error"]["code"] == "cannot_pause"


def test_an_absent_player_is_paused_told_and_keeps_their_place(monkeypatch):
    told = []
    ann, ben = people(2)
    event = arena([ann, ben])
    event.lose(ben)
    event.lose(ben)
    monkeypatch.setattr("tournaments.entering.notices.notify", lambda *a, **k: told.append(a))
    event.stay_away(ann)
    assert (in_play(event), told) == ([], [([ann], "tournament_entry_paused")])
    event.run_out_of_time()
    do_event_work()
    assert event.places() == [ann, ben]


def test_what_ended_in_time_counts_however_late_it_is_recorded_and_nothing_else_does(client):
    event = arena(people(4))
    (winner, loser), (late_winner, late_loser) = map(players_in, event.pairings())
    resign(loser, event.game_of(loser).id)
    event.run_out_of_time()
    resign(late_loser, event.game_of(late_loser).id)
    steps.advance(event.id)
    assert event.row.status == "running"
    do_due_work()
    Tournament.objects.update(due_at=timezone.now())
    do_event_work()
    assert (event.row.status, event.places()) == ("finished", [winner, loser])
    assert event.table()[late_winner].points == 0
    assert Verdict.objects.count() == 2
    assert "Too late to count" in client.get(f"/tournaments/{event.id}").text


def test_an_arena_in_which_nothing_was_finished_is_cancelled():
    event = arena(people(2))
    event.run_out_of_time()
    do_event_work()
    assert event.row.status == "cancelled"


def test_a_paused_arena_pairs_nobody_until_it_is_resumed(staff):
    ann, ben = people(2)
    event = arena([ann, ben])
    controls.pause(event.id, staff, "Fire drill")
    event.lose(ben)
    assert in_play(event) == []
    controls.resume(event.id, staff)
    do_event_work()
    assert in_play(event) == [{ann, ben}]


def test_an_arena_ends_at_its_limit_of_matches(monkeypatch):
    monkeypatch.setattr(continuous, "MOST_BOARDS", 1)
    ann, ben = people(2)
    event = arena([ann, ben])
    event.lose(ben)
    assert (event.row.status, Pairing.objects.count()) == ("finished", 1)
    assert "limit" in event.row.note


@pytest.mark.usefixtures("organiser")
def test_staff_choose_a_format_and_are_told_what_it_needs(client):
    assert "how many minutes" in str(add(client, format="arena").context["errors"])
    assert "at most 256" in str(add(client, format="round_robin", capacity=300).context["errors"])
    add(client, format="arena", minutes=45)
    event = Tournament.objects.get()
    assert (event.format, event.minutes, event.playoff_size) == ("arena", 45, 0)


def test_somebody_reinstated_after_a_round_robin_was_drawn_is_told_so(staff):
    late, *others = people(5)
    event = Event([late, *others], staff, format="round_robin")
    controls.disqualify(event.entry(late), staff, "A mistake")
    event.next_round()
    with pytest.raises(Refusal, match="drawn without them"):
        let_back(event.entry(late), staff)
    controls.reinstate(event.entry(late), staff, "Sorry")
    (news,) = news_for(late)
    assert (news["state"], news["message"]) == ("out", "The rounds were drawn without you.")
    event.finish(others)
    assert event.places() == others
