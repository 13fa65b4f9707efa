import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from pytest_django.asserts import assertContains

import engine
from common.api import throttling
from common.web.rate_limits import Rate
from engine.ultimate.notation import short_move
from portal.learning import chapters

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("rules", engine.games.values(), ids=engine.games)

CLAIM = "/lessons/ultimate/claim"
RIGHT, WRONG, TAKEN = map(short_move, ("F6", "A9", "E5"))


@every_game
def test_a_stranger_finishes_every_chapter_and_nothing_is_stored(client, api, rules):
    index = client.get("/learn")
    for lesson in rules.lessons():
        address = f"/learn/{rules.name}/{lesson.slug}"
        assertContains(index, f'href="{address}"')
        page = client.get(address)
        stage, earlier = page.context["data"]["stage"], []
        with CaptureQueriesContext(connection) as queries:
            while stage:
                body = {"earlier": earlier, "move": stage["answer"]}
                verdict = api().post(f"/lessons/{rules.name}/{lesson.slug}/move", body).json()
                assert verdict["right"], stage["goal"]
                stage, earlier = verdict["next"], [*earlier, stage["answer"]]
        assert len(earlier) == len(lesson.tasks)
        assert not queries
    assertContains(page, f'<input type="hidden" name="game" value="{rules.name}">')


@every_game
def test_the_front_page_the_lobby_and_the_rules_lead_to_it(client, rules):
    for path in ("/", f"/play?game={rules.name}", f"/rules/{rules.name}"):
        assertContains(client.get(path), f'href="/learn/{rules.name}"')
    assert client.get(f"/learn/{rules.name}").context["lesson"] == rules.lessons()[0]


def test_a_wrong_move_is_played_out_and_leads_nowhere(api):
    verdict = api().post(f"{CLAIM}/move", {"earlier": [RIGHT], "move": WRONG}).json()
    assert (verdict["right"], verdict["next"]) == (False, None)
    assert [turn["board"]["scores"] for turn in verdict["turns"]] == [[1, 0], [1, 1]]


def test_a_preview_is_of_the_task_in_hand(api):
    answer = api().post(f"{CLAIM}/preview", {"earlier": [RIGHT], "move": WRONG})
    cells = answer.json()["board"]["cells"]
    assert cells[RIGHT["cell"]] == cells[WRONG["cell"]] == {"seat": 0}


def test_the_fog_hides_what_it_would_in_a_game(client):
    turn = client.get("/learn/tactics/fog").context["data"]["stage"]["turn"]
    assert "phantom" not in [piece["id"] for piece in turn["board"]["enemyPieces"]]


def test_the_move_that_starts_spin_cycle_raises_its_flag_through_the_reply():
    answer = chapters.first_stage("laundry", "spin-cycle")["answer"]
    turns = chapters.judge("laundry", "spin-cycle", [], answer)["turns"]
    assert [turn["board"]["finalPhaseAnnouncing"] for turn in turns] == [True, True]


def test_its_words_are_translated_when_they_are_asked_for(monkeypatch):
    monkeypatch.setattr(translation._trans, "gettext", str.upper, raising=False)
    verdict = chapters.judge("ultimate", "claim", [], RIGHT)
    assert all(map(str.isupper, (verdict["words"], *map(verdict["next"].get, ("goal", "hint")))))


@pytest.mark.parametrize("route", ["move", "preview"])
@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({}, 400, "malformed"),
        ({"move": 5}, 400, "malformed"),
        ({"move": {"type": "standard", "cell": True}}, 400, "malformed"),
        ({"move": RIGHT, "earlier": [None]}, 400, "malformed"),
        ({"move": RIGHT, "earlier": [WRONG]}, 400, "malformed"),
        ({"move": RIGHT, "earlier": [TAKEN]}, 400, "malformed"),
        ({"move": RIGHT, "earlier": [RIGHT, short_move("C3")]}, 400, "malformed"),
        ({"move": TAKEN}, 422, "occupied"),
    ],
)
def test_a_bad_request_is_refused(api, route, body, status, code):
    answer = api().post(f"{CLAIM}/{route}", body)
    assert (answer.status_code, answer.json()["error"]["code"]) == (status, code)


@pytest.mark.parametrize("path", ["chess/claim", "ultimate/castling"])
def test_an_unknown_lesson_is_not_found(client, api, path):
    assert client.get(f"/learn/{path}").status_code == 404
    assert api().post(f"/lessons/{path}/move", {"move": RIGHT}).status_code == 404


def test_moves_and_previews_count_against_the_rate_of_requests(
    api, alice, rate_limits, monkeypatch
):
    monkeypatch.setattr(throttling, "REQUESTS", Rate(per_second=0.01, burst=2))
    routes = ("move", "preview", "move")
    answers = [api(alice).post(f"{CLAIM}/{route}", {"move": RIGHT}) for route in routes]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
