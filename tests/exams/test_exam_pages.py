"""The report, the badge, the benchmark table, and the owner's buttons."""

from xml.etree import ElementTree

import pytest

from exams.benchmark import benchmark
from exams.models import Exam, Score
from exams.running import controls
from gateway.agents import change_agent
from ratings.pools import POOLS
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.exams import Sitting
from tests.support.pages import browsing_as, queries_for

HOSTILE = '<script>"&'


def scored(name, won, lost, **settings):
    """An agent whose finished games against level 4 are written straight into its score."""
    agent = register(name, maxGames=1, **settings)
    sitting = Sitting(agent)
    score = sitting.row.score
    score.totals = {"levels": {"level-4": {"won": won, "lost": lost}}}
    score.refit()
    score.save()
    return agent, sitting


def badge_of(client, agent):
    reply = client.get(f"/players/{agent.pk}/badge.svg?game=laundry")
    assert reply["Content-Type"].startswith("image/svg+xml")
    return ElementTree.fromstring(reply.text).findtext("{*}title").partition(": ")[2]


def test_the_table_needs_24_games_and_goes_by_the_low_end(api, staff, client):
    steady, _sitting = scored("Steady", 220, 180, model="big")
    scored("Lucky", 15, 9)
    scored("Brief", 23, 0)
    controls.set_hosted(steady.exams.first().pk, staff, is_hosted=True)
    first, second = api().get("/benchmark", game="laundry").json()["players"]
    assert (first["name"], first["model"], first["runByHost"]) == ("Steady", "big", True)
    assert (second["name"], second["model"], second["runByHost"]) == ("Lucky", None, False)
    assert first["rating"] < second["rating"]
    assert client.get("/benchmark?game=laundry").text.count("Run by the host") == 1
    assert "Be the first" in client.get("/benchmark?game=classic").text
    assert refusal(api().get("/benchmark", game="chess")) == (400, "malformed")
    assert refusal(api().get("/benchmark", cursor="1.x")) == (400, "malformed")


def test_the_table_pages_and_costs_the_same_for_more_rows(db, client):
    scored("First", 20, 4)
    few = queries_for(client, "/benchmark?game=laundry")
    for name in ("Second", "Third"):
        scored(name, 12, 12)
    assert queries_for(client, "/benchmark?game=laundry") == few
    top = benchmark(POOLS["laundry"], size=2)
    entries = top.entries + benchmark(POOLS["laundry"], top.next, size=2).entries
    assert [each.rank for each in entries] == [1, 2, 3]
    assert len({each.score.pk for each in entries}) == 3


def test_the_badge_follows_the_current_version(db, client):
    agent, sitting = scored("Pupil", 12, 12)
    assert badge_of(client, agent) == str(Score.objects.get().fit)
    assert client.get(f"/players/{agent.pk}/exam?game=laundry").url == sitting.path
    assert sitting.path in client.get("/players/Pupil").text
    change_agent(agent.pk, {"version": "2"})
    assert badge_of(client, agent) == "no score"
    assert "by an earlier version" in client.get("/players/Pupil").text
    assert badge_of(client, scored("Brief", 0, 12)[0]).endswith("(12 games)")
    assert client.get("/players/nobody/badge.svg").status_code == 404


def test_a_running_report_is_sent_again_only_when_it_has_changed(agent, client):
    sitting = Sitting(agent)
    live = f"{sitting.path}/live?revision={sitting.row.revision}"
    assert "No score yet" in client.get(sitting.path).text
    assert client.get(live).status_code == 204
    sitting.play("W")
    fresh = client.get(live).text
    assert "1 of 12 games" in fresh
    assert all(f'href="/games/{each.game_id}"' in fresh for each in sitting.row.games.all())
    controls.stop_exam(sitting.id, agent)
    assert "data-live" not in client.get(live).text


def test_what_an_author_declares_stays_text(db, client):
    agent, sitting = scored("Pupil", 12, 12, version=HOSTILE, model=HOSTILE)
    for path in (sitting.path, "/benchmark?game=laundry", f"/players/{agent.name}"):
        page = client.get(path).text
        assert HOSTILE not in page
        assert "&lt;script&gt;" in page


def test_a_tiny_cost_is_not_shown_as_nothing(db, client):
    score = scored("Pupil", 12, 12)[1].row.score
    score.totals["usage"] = {"cost": 0.00096}
    score.save()
    assert "cost 0.00004 a game" in client.get("/benchmark?game=laundry").text


@pytest.mark.parametrize("games", ["13", "", "9999"])
def test_an_owner_is_told_of_a_length_that_wont_do(agent, alice, games):
    form = {"exam-game": "laundry", "exam-games": games}
    page = browsing_as(alice).post(f"/agents/{agent.pk}/exam", form, follow=True)
    assert "an even number of games" in page.text
    assert not Exam.objects.exists()
