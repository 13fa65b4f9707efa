"""What each case needs in the database, made through the real services before a server starts."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction

import engine
from accounts.models import Player
from common.db.ids import new_id
from matches.models import Game
from matches.play.moves import make_move
from matches.play.snapshots import read_snapshot
from tests.support.api import session_token
from tests.support.cast import register
from tests.support.events import Event, people
from tests.support.games import CLASSIC, do_due_work, practice
from wallet.ledger.wallets import wallet_of
from wallet.models import Wallet

LONG_GAME_MOVES = 670
A_DAY = 24 * 3600


def print_seeded(*names: str) -> None:
    with transaction.atomic():
        seeded = {name: SEEDS[name]() for name in names}
    do_due_work()
    print(json.dumps(seeded))


def _guest() -> Player:
    return Player.objects.create_user(f"Guest{Player.objects.count()}", kind=Player.Kind.GUEST)


def _four_seat_game() -> Any:
    guest = _guest()
    return {"token": session_token(guest), "game": practice(guest, "self", players=4).id}


def _twelve_games() -> Any:
    seats = []
    for guest in [_guest() for _ in range(12)]:
        match = practice(guest, "self", options=CLASSIC)
        turn = match.turn(0)
        move = {**turn["validMoves"][0], "nonce": turn["nonce"]}
        seats.append({"token": session_token(guest), "game": match.id, "move": move})
    return seats


def _busy_agent() -> Any:
    agent = register("Busy", maxGames=200)
    for _ in range(200):
        practice(agent, "self", players=4, turn_seconds=A_DAY)
    return agent.api_key


def _long_games() -> Any:
    """One is played, and five are copies of its rows."""
    guest = _guest()
    snapshot = read_snapshot(practice(guest, "self", players=4).id)
    for seat, move in _long_list_of_moves():
        snapshot = make_move(guest, snapshot.game.pk, move, snapshot.seats[seat].nonce, seat)
    do_due_work()
    return [snapshot.game.pk, *(_copy_of(snapshot.game.pk) for _ in range(5))]


def _copy_of(game_id: str) -> str:
    game = Game.objects.select_related("series").get(pk=game_id)
    series, rows = game.series, [*game.seats.all(), *game.actions.all()]
    series.pk = new_id()
    series.save(force_insert=True)
    game.pk, game.series = new_id(), series
    game.save(force_insert=True)
    for row in rows:
        row.pk, row.game = None, game
        row._state.adding = True
        row.save(force_insert=True)
    return game.pk


def _long_list_of_moves() -> list[tuple[int, Any]]:
    """A whole game by chance, the first that is long enough."""
    chance = Random(1)
    while True:
        game, moves = engine.new_game("ultimate", players=4), []
        while game.to_move:
            seat = game.to_move[0]
            valid = game.valid_moves(seat)
            move = chance.choice([each for each in valid if each["type"] == "standard"] or valid)
            game.play(seat, move)
            moves.append((seat, move))
        if len(moves) >= LONG_GAME_MOVES:
            return moves


def _buyers() -> Any:
    tokens = []
    for number in range(10):
        buyer = Player.objects.create_user(f"Buyer{number}", f"buyer{number}@example.com")
        EmailAddress.objects.create(user=buyer, email=buyer.email, primary=True, verified=True)
        Wallet.objects.filter(pk=wallet_of(buyer).pk).update(is_tester=True)
        tokens.append(session_token(buyer))
    return tokens


def _large_event() -> Any:
    entrants = people(800)
    event = Event(entrants, capacity=800, turn_seconds=3600).next_round()
    seats = [{"token": session_token(one), "game": event.game_of(one).id} for one in entrants[:10]]
    return {"id": event.id, "seats": seats}


SEEDS: dict[str, Callable[[], Any]] = {
    "four_seat_game": _four_seat_game,
    "twelve_games": _twelve_games,
    "busy_agent": _busy_agent,
    "long_games": _long_games,
    "buyers": _buyers,
    "large_event": _large_event,
    "second_event": _large_event,  # Each case ends some of its games.
    "guest": lambda: session_token(_guest()),
}
