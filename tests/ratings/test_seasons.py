from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts.lifecycle import deleting_players, exporters, merging_players
from accounts.models import Player
from ratings import seasons, tasks
from ratings.corrections import void_match
from ratings.leaderboards import leaderboard
from ratings.models import Change, Placing, Season
from ratings.pools import POOLS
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
