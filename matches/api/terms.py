"""The sections, queries and refusals that the games' routes share."""

from accounts.shapes import ACCOUNT_REQUIRED
from common.api.routes import JSON, TEXT, Refused, Section, Terms
from engine.shapes import About
from matches.shapes import MoveWithNonce, RefusalWithTurn
from toolkit.shapes import Turn

PRACTICE, PLAYING, WATCHING = Section("Practice"), Section("Playing"), Section("Watching")

SEAT_QUERY = {"seat": About("For a caller who holds several.", type="integer", minimum=0)}
FORM_QUERY = {
    "format": About("`text` draws the board and groups the moves.", enum=["json", "text"]),
    "moves": About("`grouped` shortens a long menu.", enum=["list", "grouped"]),
}
TURN_QUERY = {**SEAT_QUERY, **FORM_QUERY}

NOT_YOUR_SEAT = Refused(403, "not_your_seat", "You are watching this game, not playing it.")
NO_SUCH_THING = Refused(404, "not_found", "There is no such game or player.")
ALREADY_SET = Refused(409, "already_set", "This version of the agent has made that pick.")
GAME_OVER = Refused(409, "game_over", "The game is over.")
NOT_YOUR_TURN = Refused(409, "not_your_turn", "It is not your turn.")
ILLEGAL = Refused(422, "occupied", "An illegal move has one of the codes on its rules page.")
TOO_MANY_GAMES = Refused(429, "too_many_games", "Finish or resign a game first.")
TOO_MANY_STREAMS = Refused(429, "too_many_streams", "Close a stream first.")
DATABASE_AWAY = Refused(503, "unavailable", "The database is away. Try again shortly.")

OF_AN_ACT: Terms = {"query": TURN_QUERY, "refusal_type": RefusalWithTurn}
OF_A_MOVE: Terms = {
    "body": MoveWithNonce,
    "takes_a_move": True,
    "query": TURN_QUERY,
    "replies": {JSON: Turn, TEXT: str},
    "refusal_type": RefusalWithTurn,
    "refusals": [
        Refused(402, "insufficient_credits", "That costs more than your wallet holds."),
        NOT_YOUR_SEAT,
        ACCOUNT_REQUIRED,
        GAME_OVER,
        Refused(409, "stale_nonce", "The game has moved on since that turn."),
        Refused(409, "out_of_time", "Your time has run out."),
        NOT_YOUR_TURN,
        ILLEGAL,
    ],
}
