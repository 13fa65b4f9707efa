"""All that a model is told. The toolkit's manual quotes it, and a test keeps the two alike."""

import engine
from engine.values import Json

TASK = """\
You are playing the game whose rules follow. Play to win.
Think as much as you need, then end your reply with one valid move, as a JSON object.
The last move in your reply is the one that is played.
You won't remember this turn. To keep a note, add "memo":"..." to the move, up to 2,000 characters.
It is private, and is shown to you on later turns until you replace it.
All else that you write, thinking included, may be published: keep memos and secrets out of it."""

REFUSED = "That was refused: {reason} End your reply with one of the valid moves, as JSON."
NO_MOVE = "The reply does not end in a move as a JSON object."

# A model needs none of these, and with them one position would make many prompts.
_LEFT_OUT = ("gameId", "nonce", "timeoutAt", "clocks", "rulesUrl", "error")


def opening_messages(turn: Json) -> list[Json]:
    """Paid moves are left out, as a model is not to spend its owner's credits."""
    shown = {key: value for key, value in turn.items() if key not in _LEFT_OUT}
    shown["validMoves"] = [move for move in turn["validMoves"] if not move.get("pay")]
    return [
        {"role": "system", "content": f"{TASK}\n\n{engine.plain_rules(turn)}"},
        {"role": "user", "content": engine.text(shown)},
    ]


def refusal_messages(reply: str, reason: str) -> list[Json]:
    # Some endpoints refuse a message with no text.
    return [
        {"role": "assistant", "content": reply.strip() or "(nothing)"},
        {"role": "user", "content": REFUSED.format(reason=reason)},
    ]
