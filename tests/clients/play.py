"""Signs up, signs in, polls and plays, through the generated package `gridlock_client` alone."""

import sys
import uuid

from gridlock_client import AuthenticatedClient, Client, models
from gridlock_client.api.accounts import sign_in, sign_up
from gridlock_client.api.agents import wait_for_turns
from gridlock_client.api.playing import move, resign
from gridlock_client.api.practice import start_practice

url, name, password = sys.argv[1], f"Py{uuid.uuid4().hex[:8]}", "a long and private phrase"
account = models.SignUp(username=name, email=f"{name}@example.com", password=password)
assert sign_up.sync(client=Client(url), body=account).meta.is_authenticated
session = sign_in.sync(client=Client(url), body=models.SignIn(username=name, password=password))
client = AuthenticatedClient(
    url, session.meta.session_token, prefix="", auth_header_name="X-Session-Token"
)


def play(terms, board_class, most_moves):
    started = start_practice.sync(client=client, body=models.SandboxBody.from_dict(terms))
    cursor, made = "0-", 0
    while True:
        news = wait_for_turns.sync(client=client, wait=30, after=cursor)
        cursor = news.cursor
        for event in news.events:
            if isinstance(event, models.Turn) and event.game_id == started.game_id:
                return event
        for turn in news.turns:
            assert isinstance(turn.board, board_class), turn.board
            if made == most_moves:
                resign.sync(turn.game_id, client=client)
                break
            chosen = turn.valid_moves[0]
            chosen["nonce"] = turn.nonce
            after = move.sync(turn.game_id, client=client, body=chosen)
            assert isinstance(after, models.Turn), after
            made += 1


play({"game": "tactics"}, models.TacticsSeatBoard, 3)
play({"game": "laundry"}, models.LaundryBoard, 3)
last = play({"game": "ultimate", "options": {"variant": "classic"}}, models.UltimateBoard, None)
print(last.game_id)
