from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts.lifecycle import deleting_players, exporters, merging_players
from accounts.models import Player
from ratings import seasons, tasks
from ratings.leaderboards import leaderboard, rank_of
from ratings.models import Change, Placing, Rating, Season
from ratings.pools import POOLS
from ratings.scoring.corrections import correct_match, restore_matches, void_match, void_matches
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.pages import browsing_as
from tests.support.rated import beat, rating, values


def table(api, path="/leaderboard", **query):
    rows = api().get(path, game="ultimate", **query).json()["players"]
    return [(row["name"], row["rating"]) for row in rows]


def test_a_season_lasts_three_calendar_months():
    assert seasons.months_after(datetime(2026, 11, 30, tzinfo=UTC), 3).date().isoformat() == (
        "2027-02-28"
    )


def test_beat_closes_a_season_into_a_permanent_table_and_pulls_ratings_back(alice, bob, api):
    series = beat(alice, bob)
    tasks.turn_season()
    assert values(alice) == [1520]
    Season.objects.update(ends_at=timezone.now())
    tasks.turn_season()
    tasks.turn_season()
    assert table(api) == table(api, "/leaderboard/season/2") == [("Alice", 1510), ("Bob", 1490)]
    void_match(series, "Thrown")
    assert table(api, "/leaderboard/season/1") == [("Alice", 1520), ("Bob", 1480)]
    assert refusal(api().get("/leaderboard/season/3")) == (404, "not_found")
    for model in (Placing, Change):
        with pytest.raises(DatabaseError), transaction.atomic():
            model.objects.all().delete()


def test_only_a_closed_seasons_table_says_that_later_voids_are_not_in_it(alice, bob, client):
    beat(alice, bob)
    reset()
    pages = [client.get("/leaderboard", {"game": "ultimate", "season": n}).text for n in (1, 2)]
    assert ["as it stood when the season closed" in page for page in pages] == [True, False]


def test_a_match_that_ends_before_the_carrying_over_counts_in_the_new_season(alice, bob, api):
    beat(alice, bob)
    seasons.close_season(1)
    series = beat(bob, alice)
    seasons.carry_over_some()
    assert sorted(each.before for each in series.verdict.outcomes.all()) == [1490, 1510]
    assert table(api, "/leaderboard/season/1") == [("Alice", 1520), ("Bob", 1480)]
    assert (rating(alice).won, rating(alice).lost) == (0, 1)


def test_staff_close_a_season_early_with_a_reason(staff, alice):
    path = f"/admin/ratings/season/{seasons.current_season().number}/"
    Player.objects.filter(pk=alice.pk).update(is_staff=True)
    assert browsing_as(alice).post(f"{path}close/", {"reason": "Mine"}).status_code == 403
    client = browsing_as(staff)
    assert f"{path}close/" in client.get(f"{path}change/").text
    for _twice in range(2):
        client.post(f"{path}close/", {"reason": "New rules"})
    assert seasons.current_season().number == 2
    assert "New rules" in client.get(f"{path}history/").text


def test_a_leaderboard_filters_and_pages_with_ranks(alice, bob, api):
    beat(alice, bob)
    beat(register("December"), bob)
    assert [name for name, _rating in table(api, kind="people")] == ["Alice", "Bob"]
    assert table(api, kind="agents") == [("December", 1519)]
    cursor = leaderboard(POOLS["ultimate"], seasons.current_season(), size=2).next
    last = api().get("/leaderboard", game="ultimate", cursor=cursor).json()
    assert [(row["rank"], row["name"]) for row in last["players"]] == [(3, "Bob")]
    assert last["next"] is None


@pytest.mark.parametrize(
    "query",
    [{"game": "chess"}, {"kind": "cats"}, {"cursor": "x"}, {"cursor": "5.x"}, {"cursor": "5"}],
)
def test_a_bad_filter_is_refused(api, query):
    assert refusal(api().get("/leaderboard", **query)) == (400, "malformed")


def test_a_merge_keeps_the_rating_with_more_matches(alice, bob, charlie, api):
    beat(charlie, alice)
    beat(charlie, alice)
    first = beat(bob, charlie)
    [worn] = values(alice)
    merging_players.send(Player, source=alice, target=bob)
    assert table(api)[1:] == [("Bob", worn)]
    void_match(first, "Thrown")
    assert table(api)[1:] == [("Bob", worn)]
    assert [each["retired"] for each in exporters["ratings"](bob)] == [False, True]
    assert len(list(exporters["ratingChanges"](bob))) == 4


def test_a_deleted_player_leaves_the_leaderboard_and_the_queue(alice, bob, api):
    beat(alice, bob)
    api(alice).post("/ladder/join")
    deleting_players.send(Player, players=[alice])
    assert table(api) == [("Bob", 1480)]
    assert not alice.tickets.exists()


def reset(times=1):
    for _season in range(times):
        seasons.close_season(seasons.current_season().number)
    seasons.carry_over_some()


def exactly(*players):
    return [rating(player).value for player in players]


@pytest.mark.parametrize("resets", [1, 2, 3])
def test_voiding_after_a_reset_takes_back_only_what_is_left(alice, bob, charlie, resets):
    beat(alice, charlie)
    beat(charlie, bob)
    honest = [1500 + (value - 1500) / 2**resets for value in exactly(alice, bob)]
    thrown = [beat(alice, bob).pk for _match in range(4)]
    reset(resets)
    fed = exactly(alice, bob)
    void_matches(thrown, "Thrown", by="staff")
    assert exactly(alice, bob) == pytest.approx(honest)
    reset()
    restore_matches(thrown, "Not thrown", by="staff")
    assert exactly(alice, bob) == pytest.approx([(value + 1500) / 2 for value in fed])


def test_four_thrown_games_voided_in_the_next_season_give_back_half(alice, bob, monkeypatch):
    with monkeypatch.context() as fixed:
        fixed.setattr("ratings.scoring.elo.changes", lambda *_match: [79.4, -33.4])
        beat(alice, bob)
        fixed.setattr("ratings.scoring.elo.changes", lambda *_match: [35 / 4, -45 / 4])
        thrown = [beat(alice, bob).pk for _match in range(4)]
    reset()
    assert values(bob, alice) == [1461, 1557]
    void_matches(thrown, "Thrown", by="staff")
    assert values(bob, alice) == [1483, 1540]


def test_a_correction_after_a_reset_is_as_if_it_had_come_before(alice, bob):
    series = beat(alice, bob)
    seasons.close_season(1)  # No worker has carried these two over yet.
    correct_match(series, 1, "Misreported")
    assert values(alice, bob) == [1490, 1510]
    reset()
    void_match(series, "Never played")
    assert values(alice, bob) == [1500, 1500]


def test_a_rating_that_came_by_a_merge_gives_back_only_what_is_left(alice, bob, charlie):
    series = beat(alice, bob)
    reset()
    merging_players.send(Player, source=alice, target=charlie)
    void_match(series, "Thrown")
    assert values(charlie, bob) == [1500, 1500]


def test_upgrading_mends_a_void_that_took_back_too_much(alice, bob, charlie, monkeypatch):
    series = beat(alice, bob)
    void_match(beat(charlie, register("December")), "In its own season")
    reset()
    with monkeypatch.context() as released:
        released.setattr("ratings.scoring.ledger.share_left", lambda *_seasons: 1)
        void_matches([series.pk], "Thrown", by="staff")
    reset()
    assert values(alice, bob) == [1495, 1505]
    import_module("ratings.migrations.0002_mend_late_reversals").mend(apps, None)
    assert values(alice, bob, charlie) == [1500, 1500, 1500]
    restore_matches([series.pk], "Not thrown", by="staff")
    assert values(alice, bob) == [1505, 1495]


@pytest.mark.parametrize("size", [1, 2, 50])
def test_level_players_share_a_rank_across_pages_and_in_past_seasons(size):
    agents = [register(f"Agent{number}") for number in range(6)]
    for winner, loser in zip(agents[:3], agents[3:], strict=True):
        beat(winner, loser)
    beat(register("Top"), register("Bottom"))
    for name, amount in {"Top": 1.5, "Agent0": 0.5, "Agent1": -0.3, "Bottom": -9}.items():
        row = Rating.objects.get(player__username=name)
        row.value += amount
        row.save()
        row.changes.create(kind="match", amount=amount, after=row.value)

    def ranks():
        found, cursor = [], ""
        while cursor is not None:
            board = leaderboard(POOLS["ultimate"], Season.objects.get(pk=1), "", cursor, size)
            found, cursor = found + [rank for rank, _row in board.rows], board.next
        return found

    own = [rank_of(each) for each in Rating.objects.order_by("-value")]
    assert ranks() == own == [1, 2, 2, 2, 5, 5, 5, 8]
    reset()
    assert ranks() == own
