"""Every reply keeps the form that was asked for."""

import pytest

from tests.support.api import refusal
from tests.support.cast import register
from tests.support.games import CLASSIC, challenge, practice, standard


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("move", {**standard(0), "nonce": 99}),
        ("buy", {"nonce": 1}),
        ("preview", standard(999)),
        ("abort", {}),
    ],
)
def test_a_refusal_has_its_turn_as_text_with_no_name(api, alice, route, body):
    game = practice(alice, options=CLASSIC)

    refused = api(alice).post(f"{game.path}/{route}?format=text", body)

    assert refusal(refused)
    assert refused.json()["turn"] == api(alice).get(f"{game.path}/state", format="text").text
    assert "Alice" not in refused.text


def test_a_preview_as_text_draws_the_board_that_the_move_would_leave(api, alice):
    game = practice(alice, "self", options=CLASSIC)

    preview = api(alice).post(f"{game.path}/preview?format=text&seat=0", standard(40))

    assert preview["Content-Type"].startswith("text/plain")
    heading, board = preview.text.split("\n\n", 1)
    assert "not been made" in heading
    game.play(0, standard(40))
    assert board in api(alice).get(f"{game.path}/state", format="text", seat=0).text


def test_the_text_tells_no_agent_without_a_wallet_to_pay(api, alice):
    agent = register("December")
    game = challenge(alice, agent, paid=True)
    if game.players[0] != agent:
        game.play(0)

    text = api(agent).get(f"{game.path}/state", format="text").text

    assert "Valid moves" in text
    assert '"pay"' not in text
