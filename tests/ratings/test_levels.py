"""The house levels among the ratings, and on the ladder."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

import engine
from accounts.models import Agent
from accounts.players import house_bot
from fairplay.models import Flag, Showing
from matches.bots import turns
from matches.models import Challenge, Game
from ratings.ladder.sweep import sweep
from ratings.models import Change, Placing, Rating, Ticket, Verdict
from ratings.scoring import elo
from ratings.scoring.corrections import correct_match, void_match
from ratings.seasons import carry_over_some, close_season
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.games import Match, do_due_work, practice
from tests.support.pages import browsing_as
from tests.support.rated import beat, give_up, rating, seated, values

RUNGS = dict(zip(engine.LEVELS, range(900, 2301, 200), strict=True))


@pytest.fixture
def rungs(db, monkeypatch):
    """The measured ratings change with each calibration. These stand still until a test says."""
    ratings = dict(RUNGS)
    monkeypatch.setattr(engine, "level_ratings", lambda _form: dict(ratings))
    return ratings


def wait(seconds):
    Ticket.objects.update(waiting_since=timezone.now() - timedelta(seconds=seconds))
    return sweep()


def join(api, player, **more):
    return api(player).post("/ladder/join", {"game": "ultimate", **more}).json()


def in_play():
    return Match(Game.objects.get(status="active", series__kind="ladder").pk)


def names_in(match):
    return {player.name for player in match.players}


@pytest.mark.parametrize("form", engine.forms)
def test_anybody_can_list_a_forms_levels(api, db, form):
    listed = [{"name": name, "rating": r} for name, r in engine.level_ratings(form).items()]
    assert api(None).get(f"/levels?game={form}").json() == {"levels": listed}


def test_the_levels_of_an_unknown_game_are_refused(api, db):
    assert refusal(api(None).get("/levels?game=chess")) == (400, "malformed")


def test_a_level_moves_its_opponent_and_stays_where_it_is(alice, api, rungs):
    level = house_bot("level-6")
    for _match in range(2):
        beat(level, alice)
    first = elo.START - 40 * elo.expectation(elo.START, 1900)
    assert rating(alice).value == pytest.approx(first - 40 * elo.expectation(first, 1900))
    assert not Change.objects.filter(rating__player=level).exists()
    board = api(None).get("/leaderboard?game=ultimate").json()["players"]
    assert [row["name"] for row in board] == ["Alice"]

    close_season(1)
    carry_over_some()
    assert [placing.player for placing in Placing.objects.all()] == [alice]
    call_command("audit_ratings")


def test_the_audit_finds_a_level_on_a_leaderboard(alice, rungs):
    beat(house_bot("level-6"), alice)
    Rating.objects.update(is_listed=True)
    with pytest.raises(CommandError):
        call_command("audit_ratings")
    Rating.objects.update(is_listed=False)


def test_a_match_keeps_the_rating_that_its_level_began_it_with(alice, rungs):
    match = seated(alice, house_bot("level-4"))
    rungs["level-4"] = 1900
    series = give_up(match, alice)
    assert values(alice) == [1480]
    correct_match(series, 0, "A slip")
    assert values(alice) == [1520]
    void_match(series, "No game")
    assert (values(alice), rating(alice).matches) == ([1500], 0)
    call_command("audit_ratings")


def test_beating_the_weakest_level_gains_next_to_nothing(alice, rungs):
    level = house_bot("level-1")
    for _match in range(3):
        beat(alice, level)
    assert values(alice) == [1504]


def test_a_match_whose_bot_failed_is_unrated(alice, rungs, monkeypatch):
    monkeypatch.setattr(turns, "think", lambda *_: 1 / 0)
    match = seated(house_bot("level-4"), alice)
    do_due_work()
    give_up(match, alice)
    assert (Verdict.objects.get().unrated, values(alice)) == ("bot_failed", [1500])


def test_games_against_a_level_are_no_evidence_of_foul_play(alice, rungs):
    beat(house_bot("level-4"), alice)
    assert not Showing.objects.exists()


def test_a_level_at_the_table_hides_no_collusion(alice, rungs):
    first, second = register("First", owner=alice), register("Second", owner=alice)
    match = seated(first, second, house_bot("level-1"))
    give_up(match, first)
    give_up(match, second)
    assert Flag.objects.get().rule == Flag.Rule.SAME_OWNER


def test_a_seat_shows_its_levels_rating_in_practice_too(alice, api, rungs):
    players = api(alice).get(f"/games/{practice(alice, 'level-2').id}/state").json()["players"]
    assert [(each["name"], each["rating"]) for each in players] == [
        ("Alice", None),
        ("Level 2", 1100),
    ]


def test_the_nearest_level_steps_in_after_fifteen_seconds_alone(alice, api, rungs):
    beat(alice, house_bot("level-8"))
    rungs["level-5"] = 1570
    assert join(api, alice, bots=True)["queues"][0]["bots"]
    assert wait(14) == 0
    assert (wait(15), sweep()) == (1, 0)
    match = in_play()
    assert (names_in(match), match.row.series.rated) == ({"Alice", "Level 5"}, True)
    assert api(alice).get("/ladder").json()["queues"][0]["gameId"] == match.id


def test_no_level_steps_in_unasked(api, rungs):
    agent = register("Patient")
    join(api, agent, bots=True)
    assert not join(api, agent)["queues"][0]["bots"]
    assert wait(60) == 0


def test_a_waiting_player_goes_before_a_level(alice, bob, api, rungs):
    for player in (alice, bob):
        join(api, player, bots=True)
    assert wait(20) == 1
    assert names_in(in_play()) == {"Alice", "Bob"}


def test_an_agent_waits_afresh_after_each_level_and_meets_one_at_a_time(api, rungs):
    agent = register("Keen")
    for game in ("ultimate", "classic"):
        join(api, agent, game=game, bots=True)
    assert wait(15) == 1
    api(agent).post("/ladder/leave", {"game": Ticket.objects.get(series=None).pool})
    give_up(in_play(), agent)
    assert (sweep(), wait(15)) == (0, 1)


def test_no_level_steps_in_for_a_game_that_an_agent_gave_up(api, rungs):
    join(api, register("Fickle"), bots=True)
    Agent.objects.update(games=["tactics"])
    assert wait(15) == 0


def test_a_guest_meets_a_level_unrated(guest, api, rungs):
    join(api, guest, bots=True)
    wait(15)
    assert not in_play().row.series.rated


@pytest.fixture
def waiting(alice, rungs):
    page = browsing_as(alice)
    page.post("/ladder", {"game": "classic"})
    return page


def test_the_page_seats_the_offered_level_once(waiting):
    wait(15)
    assert "Play Level 4" in waiting.get("/ladder?game=classic").text
    for _click in range(2):
        reply = waiting.post("/ladder/instead", {"game": "classic", "choice": "level"}, follow=True)
        assert reply.redirect_chain[-1][0] == f"/games/{in_play().id}"
    assert names_in(in_play()) == {"Alice", "Level 4"}


def test_the_page_cannot_skip_the_wait(waiting):
    waiting.post("/ladder/instead", {"game": "classic", "choice": "level"})
    assert not Game.objects.exists()
    assert wait(15) == 1


def test_the_page_gives_a_link_in_place_of_the_wait(waiting):
    reply = waiting.post("/ladder/instead", {"game": "classic", "choice": "link"})
    challenge = Challenge.objects.get()
    assert reply.url == challenge.get_absolute_url()
    assert (challenge.options, challenge.rated) == (dict(engine.forms["classic"].options), False)
    assert not Ticket.objects.exists()


def test_a_levels_profile_gives_its_rating_in_each_form(client, rungs):
    page = client.get("/players/Level 3").text
    assert page.count("<strong>1300</strong>") == len(engine.forms)
