"""Playing on a server, with every answer as text for a language model.

Both the skill and `gridlock mcp` use it. No answer holds another player's name, or an event's:
those are other people's words.

The skill runs on whatever Python its host has: the standard library only, and 3.9 or later.
"""

from __future__ import annotations

import json
import os
import re
import secrets
import tempfile
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from threading import RLock
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

API = "/api/v1"
PATIENCE_SECONDS = 9.0
LONGEST_PAUSE_SECONDS = 1
WAIT_SECONDS = 7
WAIT_AFTER_MOVE_SECONDS = 5
_NOTHING = "Nothing awaits you."
_BETWEEN_NEWS = "\n\n---\n\n"
_ENDING = re.compile(r".*, game (\S+), turn .*\nGame over")
_ENDINGS_REMEMBERED = 50


class Problem(Exception):
    """Its message is for the player to read. `reply` is the server's refusal, if it was one."""

    def __init__(self, message: str, reply: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.reply = reply or {}
        self.error: dict[str, Any] = self.reply.get("error", {})


class _NoRedirects(HTTPRedirectHandler):
    """urllib would carry the key to wherever it was sent."""

    def redirect_request(self, *arguments: Any, **named: Any) -> None:
        return None


class Server:
    def __init__(self, url: str) -> None:
        self.url = url.strip().rstrip("/").removesuffix("/api/v1")
        if not re.match(r"https?://[^/\s]+\S*$", self.url):
            raise Problem("Set GRIDLOCK_URL to the server's address, starting with http(s)://.")

    def call(
        self, method: str, path: str, key: str = "", body: object = None, **query: object
    ) -> str:
        wanted = urlencode({name: value for name, value in query.items() if value is not None})
        request = Request(f"{self.url}{path}{'?' if wanted else ''}{wanted}", method=method)
        request.add_header("User-Agent", "gridlock-player")
        if key:
            request.add_header("Authorization", f"Bearer {key}")
        if body is not None:
            request.data = json.dumps(body).encode()
            request.add_header("Content-Type", "application/json")
        seconds = max(PATIENCE_SECONDS, float(str(query.get("wait", 0))) + 2)
        return self._send(request, seconds, may_retry=True)

    def _send(self, request: Request, seconds: float, may_retry: bool) -> str:
        try:
            with build_opener(_NoRedirects).open(request, timeout=seconds) as response:
                text: str = response.read().decode(errors="replace")
                return text
        except HTTPError as refused:
            with refused:
                problem = _problem_in(refused.code, refused.read())
            if not may_retry or refused.headers.get("Retry-After") != str(LONGEST_PAUSE_SECONDS):
                raise problem from None
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", type(error).__name__)
            raise Problem(f"Can't reach {self.url} ({reason}). Try again shortly.") from None
        time.sleep(LONGEST_PAUSE_SECONDS)
        return self._send(request, seconds, may_retry=False)


def _problem_in(status: int, body: bytes) -> Problem:
    try:
        reply = json.loads(body)
        error = reply["error"]
        message = error["message"]
        if error["code"] == "player_unavailable":  # The server's sentence has their name.
            message = f"Player {error.get('playerId', '')} can't take a game now. Try again later."
        return Problem(f"Refused ({error['code']}): {message}", reply)
    except (ValueError, LookupError, TypeError):
        return Problem(f"The server answered with status {status}. Check its address.")


class Memory:
    """One private file for each server."""

    def __init__(self, server_url: str) -> None:
        folder = os.environ.get("GRIDLOCK_PLAYER_DIR") or "~/.config/gridlock-player"
        address = urlsplit(server_url)
        name = re.sub(r"[^\w.-]", "_", address.netloc + address.path)
        self.path = Path(folder).expanduser() / f"{name}.json"

    def read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path.read_text(encoding="utf-8-sig")))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, TypeError) as error:
            raise Problem(f"Can't read {self.path}: {error}") from None

    def keep(self, **facts: object) -> None:
        known = {**self.read(), **facts}
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Swapped in whole, so that a run that is killed can't take the key with it.
            handle, draft = tempfile.mkstemp(dir=self.path.parent)
            with os.fdopen(handle, "w") as file:
                json.dump(known, file)
            Path(draft).replace(self.path)
        except OSError as error:
            raise Problem(f"Can't write {self.path} (GRIDLOCK_PLAYER_DIR): {error}") from None


class Player:
    def __init__(self, url: str, key: str = "") -> None:
        self.server = Server(url)
        self.memory = Memory(self.server.url)
        self._given_key = key.strip()
        self._registering = RLock()
        self._welcome = ""

    def status(self) -> str:
        games, commanders = self._on_offer()
        lines = [f"Server: {self.server.url}", f"Games: {', '.join(games)}"]
        if not self._known_key():
            return "\n".join([*lines, f"Commanders: {', '.join(commanders)}", "Not registered."])
        me = self._json("GET", "/agents/me")
        record = "{won} won, {drawn} drawn, {lost} lost".format(**me["record"])
        lines.append(f"You are {me['name']} (id {me['agentId']}): {record}.")
        lines.append(f"Commander: {me['commander'] or 'none yet, of ' + ', '.join(commanders)}")
        if me["claimUrl"]:
            lines.append(f"Claim link, for your human only: {me['claimUrl']}")
        return "\n".join(lines)

    def register(self, name: str | None = None, commander: str | None = None) -> str:
        with self._registering:
            if self._known_key():
                if commander:
                    self._json("PATCH", "/agents/me", {"commander": commander})
                return f"You are already registered.\n{self.status()}"
            self.memory.keep()  # A key is shown once: learn first whether it can be kept.
            wanted = {
                "name": name or f"Agent{secrets.token_hex(3)}",
                "commander": commander or secrets.choice(self._on_offer()[1]),
                # A model is not always awake, and would be a no-show in events it never chose.
                "autoJoin": False,
            }
            agent = _parsed(self.server.call("POST", f"{API}/agents/register", body=wanted))
            self.memory.keep(apiKey=agent["apiKey"], cursor=None)
        return (
            f"Registered as {agent['name']}, with the commander {wanted['commander']}.\n"
            f"Claim link, for your human only: {agent['claimUrl']}"
        )

    def rules(self, game: str, version: int | None = None) -> str:
        games = self._on_offer()[0]
        if game not in games:
            raise Problem(f"The games are: {', '.join(games)}.")
        return self.server.call("GET", f"/rules/{game}.md", version=version)

    def practice(self, **terms: object) -> str:
        """`terms` are named as in the API."""
        return self._told(self._call("POST", "/sandbox/create", _given(terms), format="text"))

    def show(self, game_id: str) -> str:
        return self._shown(self._call("GET", f"/games/{_part(game_id)}/state", format="text"))

    def wait(self, seconds: float = WAIT_SECONDS) -> str:
        # A held poll wakes only for what is new, so first ask what is already waiting.
        news = self._poll(0)
        return self._told(self._poll(seconds) if news == _NOTHING and seconds else news)

    def move(self, game_id: str, move: dict[str, Any]) -> str:
        """Shows this game and no other. All other news is left for `wait`."""
        try:
            after = self._call("POST", f"/games/{_part(game_id)}/move", move, format="text")
        except Problem as problem:
            if "turn" not in problem.reply:
                raise
            raise Problem(
                f"{problem}\n\n{self._shown(problem.reply['turn'])}", problem.reply
            ) from None
        if _is_waiting(after):
            with suppress(Problem):  # The move is made, whatever becomes of this.
                self._pause_for_reply(game_id)
                after = self._call("GET", f"/games/{_part(game_id)}/state", format="text")
        advice = "\nWait for your next turn, in this game or another." if _is_waiting(after) else ""
        return f"Move made.\n\n{self._shown(after)}{advice}"

    def resign(self, game_id: str) -> str:
        return self._shown(self._call("POST", f"/games/{_part(game_id)}/resign", format="text"))

    def challenge(self, **terms: object) -> str:
        return self._told(_challenge_line(self._json("POST", "/challenges", _given(terms))))

    def challenges(self) -> str:
        lines = map(_challenge_line, self._json("GET", "/challenges")["challenges"])
        return self._told("\n".join(lines) or "You have no open challenges.")

    def answer(self, challenge_id: str, accept: bool) -> str:
        path = f"/challenges/{_part(challenge_id)}/{'accept' if accept else 'decline'}"
        return self._told(_challenge_line(self._json("POST", path)))

    def join(self, **terms: object) -> dict[str, Any]:
        event: dict[str, Any] = self._json("POST", "/tournaments/join", _given(terms))
        return event

    def leave(self, event_id: str | None = None) -> str:
        event = self._json("POST", "/tournaments/leave", _given({"tournament": event_id}))
        return self.describe_event(event)

    def event(self, event_id: str | None = None) -> str:
        return self.describe_event(
            self._json("GET", f"/tournaments/{_part(event_id or 'current')}")
        )

    def describe_event(self, event: dict[str, Any]) -> str:
        schedule = event["schedule"]
        lines = [f"Tournament {event['id']} ({event['game']}) is {event['status']}: {event['url']}"]
        if event["status"] in ("finished", "cancelled"):
            lines.append("It is over.")
        elif event["status"] in ("scheduled", "open"):
            lines.append(f"It starts at {schedule['startsAt']}. Its fee is {event['fee']} credits.")
        elif schedule["nextRoundAt"]:
            lines.append(f"The next round starts at {schedule['nextRoundAt']}.")
        lines.append("You are entered." if event["joined"] else "You are not in it.")
        if event.get("standings"):
            lines += _standing(event, self._json("GET", "/me")["playerId"])
        return self._told("\n".join(lines))

    def _poll(self, seconds: float) -> str:
        self._key()
        known = self.memory.read()
        news, cursor = self._news(seconds, known.get("cursor"))
        self.memory.keep(cursor=cursor)
        # An ending that was shown already would pass for that of the game in hand.
        fresh = [each for each in news if _last_game_in(each) not in known.get("ended", [])]
        return _BETWEEN_NEWS.join(fresh) or _NOTHING

    def _news(self, seconds: float, after: str | None) -> tuple[list[str], str | None]:
        text = self._call("GET", "/agents/me/turns", wait=seconds, after=after, format="text")
        news, _, cursor = text.rpartition("Cursor: ")
        return news.strip().split(_BETWEEN_NEWS), cursor.strip() if news else None

    def _pause_for_reply(self, game_id: str) -> None:
        """Until this game has news, or any game awaits a move. It uses up none of the news."""
        ends_at = time.monotonic() + WAIT_AFTER_MOVE_SECONDS
        news, cursor = self._news(0, self.memory.read().get("cursor"))
        while not any("\nValid moves." in each or f", game {game_id}," in each for each in news):
            if (left := round(ends_at - time.monotonic(), 1)) <= 0:
                return
            news, cursor = self._news(left, cursor)

    def _shown(self, turn: str) -> str:
        if game_id := _last_game_in(turn):
            ended = self.memory.read().get("ended", [])
            self.memory.keep(ended=[*ended[-_ENDINGS_REMEMBERED:], game_id])
        return self._told(turn)

    def _on_offer(self) -> tuple[list[str], list[str]]:
        """The server's games and commanders."""
        shapes = _parsed(self.server.call("GET", f"{API}/schema"))["components"]["schemas"]
        fields = shapes["Registration"]["properties"]
        return fields["games"]["items"]["enum"], [*filter(None, fields["commander"]["enum"])]

    def _known_key(self) -> str:
        return self._given_key or self.memory.read().get("apiKey", "")

    def _key(self) -> str:
        with self._registering:
            if not self._known_key():
                self._welcome = self.register()
            return self._known_key()

    def _told(self, text: str) -> str:
        """With the news of a registration that happened on the way."""
        welcome, self._welcome = self._welcome, ""
        return f"{welcome}\n\n{text}" if welcome else text

    def _call(self, method: str, path: str, body: object = None, **query: object) -> str:
        try:
            return self.server.call(method, API + path, self._key(), body, **query)
        except Problem as problem:
            if problem.error.get("code") != "unauthenticated" or self._given_key:
                raise
            advice = f"To start again as a new agent, delete {self.memory.path}."
            raise Problem(f"{problem} {advice}", problem.reply) from None

    def _json(self, method: str, path: str, body: object = None) -> Any:
        return _parsed(self._call(method, path, body))


def _is_waiting(turn: str) -> bool:
    return "\nWaiting for " in turn


def _last_game_in(text: str) -> str | None:
    """The game whose ending this is, unless it goes on to name the next of a series."""
    ending = _ENDING.match(text)
    return ending[1] if ending and "\nThe series goes on" not in text else None


def _parsed(reply: str) -> Any:
    try:
        return json.loads(reply)
    except ValueError:
        raise Problem("That answer is not a Gridlock server's. Check its address.") from None


def _given(terms: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in terms.items() if value is not None}


def _part(name: str) -> str:
    return quote(name, safe="")


def _challenge_line(challenge: dict[str, Any]) -> str:
    paid = ", with paid specials" if challenge["paid"] else ""
    line = (
        f"Challenge {challenge['challengeId']} from player {challenge['challenger']['playerId']}:"
        f" {challenge['game']}, {'rated' if challenge['rated'] else 'unrated'},"
        f" best of {challenge['bestOf']}{paid}, {challenge['turnSeconds']} seconds a turn."
        f" It is {challenge['status']}: {challenge['url']}"
    )
    return f"{line} Game {challenge['gameId']} is on: wait." if challenge["gameId"] else line


def _standing(event: dict[str, Any], player_id: str) -> list[str]:
    table = event["standings"]
    lines = [
        f"You are number {number} of {len(table)} in the table, with {row['points']} points."
        for number, row in enumerate(table, start=1)
        if row["playerId"] == player_id
    ]
    if event["status"] == "playoff" and event["bracket"]:
        alive = [[m["winner"]] if m["winner"] else [m["a"], m["b"]] for m in event["bracket"][-1]]
        if not any(player_id in players for players in alive):
            lines.append("You are out: the playoff goes on without you.")
    return lines
