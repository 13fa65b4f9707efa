import pytest

from tests.support.api import refusal

pytestmark = pytest.mark.django_db


def test_every_api_error_has_the_same_form(api, alice):
    assert refusal(api().get("/nowhere")) == (404, "not_found")
    assert refusal(api().post("/nowhere")) == (404, "not_found")
    assert refusal(api(alice).get("/sandbox/create")) == (405, "method_not_allowed")
    assert refusal(api().get("/games", player="a\0")) == (400, "malformed")
    assert refusal(api().get("/games/a%00/state")) == (400, "malformed")


def test_a_missing_page_is_a_page_under_the_strict_policy(client):
    response = client.get("/games/nosuchgame")
    assert response.status_code == 404
    assert "There is no such game." in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_a_fault_of_ours_shows_no_detail(client, monkeypatch):
    monkeypatch.setattr("matches.play.snapshots._seats_with_game", None)
    client.raise_request_exception = False
    assert refusal(client.get("/api/v1/games/abc/state")) == (500, "server_error")
    assert "on our side" in client.get("/games/abc").text
    monkeypatch.undo()
