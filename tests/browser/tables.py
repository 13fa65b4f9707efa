"""Games on the shared server, and a player's hands on their page."""

import re

from playwright.sync_api import expect

from engine.cells import read_cell

CLASSIC = {"variant": "classic"}
A_SHORT_WIN_FOR_CROSS = "F3 H7 D3 C7 G2 C4 H2 D4 C2 I4 I2 G4 A2 A4 B2 E4 E3"


class Game:
    """`players` are API clients, by seat."""

    def __init__(self, game_id, players):
        self.path = f"/games/{game_id}"
        self.players = players

    def turn(self, seat=0):
        return self.players[seat].get(f"{self.path}/state?seat={seat}").json()

    def name(self, seat):
        return self.turn()["players"][seat]["name"]

    def history(self, seat=0):
        lines = self.players[seat].get(f"{self.path}/history?seat={seat}").json()["history"]
        return [line.split(": ", 1)[1] for line in lines]

    def play(self, *moves):
        """Each is like "E5" or "nuke E5", and is made by whoever is to move."""
        for move in moves:
            *kind, name = move.split()
            (seat,) = self.turn()["toMove"]
            turn = self.turn(seat)
            cell = read_cell(name, turn["board"]["width"])
            body = {"type": kind[0] if kind else "standard", "cell": cell, "nonce": turn["nonce"]}
            answer = self.players[seat].post(f"{self.path}/move?seat={seat}", json=body)
            assert answer.status_code == 200, answer.text

    def send(self, seat, move):
        """Any game's move, as the API takes it."""
        body = {**move, "nonce": self.turn(seat)["nonce"]}
        answer = self.players[seat].post(f"{self.path}/move?seat={seat}", json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()


def duel(one, other, **terms):
    return table_of([one, other], **terms)


def table_of(players, **terms):
    body = {"game": "ultimate", "players": len(players), "turnSeconds": 600, **terms}
    challenge_id = players[0].post("/challenges", json=body).json()["challengeId"]
    for player in players[1:]:
        game_id = player.post(f"/challenges/{challenge_id}/accept").json()["gameId"]
    by_seat = {player.get(f"/games/{game_id}/state").json()["seat"]: player for player in players}
    return Game(game_id, [by_seat[seat] for seat in sorted(by_seat)])


def practice(player, opponent="random", players=2, **terms):
    body = {"game": "ultimate", "opponent": opponent, "players": players, **terms}
    return Game(player.post("/sandbox/create", json=body).json()["gameId"], [player] * players)


def cell(page, name):
    return page.locator(f'[role=gridcell][aria-label^="{name},"]')


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{name}(,|$)"))


def tab_to(page, control):
    for _ in range(60):
        if control.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def expect_cell(page, name, holding):
    expect(cell(page, name)).to_have_attribute("aria-label", re.compile(rf"^{name}, {holding}"))


def expect_status(page, text):
    expect(page.locator("#status")).to_have_text(text)


def expect_moves(page, count):
    expect(page.locator("#moves li")).to_have_count(count)


def expect_previewed(page, *names):
    """Exactly these cells of the small board show a change that has not been played."""
    ghosts = page.locator(".ghost-pieces > g")
    expect(ghosts).to_have_count(len(names))
    for name in names:
        expect(ghosts.and_(page.locator(f'[data-on="{read_cell(name, 9)}"]'))).to_have_count(1)
