"""Playing on a server, with every answer as text for a language model.

No answer holds another player's name, or an event's: those are other people's words.
"""

from __future__ import annotations

import re
import secrets
import time
from contextlib import suppress
from threading import RLock
from typing import Any
from urllib.parse import quote

from .memory import Memory
from .server import API, Problem, Server, parsed
from .wording import challenge_line, exam_lines, queue_lines, replay_lines, standing

WAIT_SECONDS = 7
WAIT_AFTER_MOVE_SECONDS = 5
_NOTHING = "Nothing awaits you."
_BETWEEN_NEWS = "\n\n---\n\n"
_ENDING = re.compile(r".*, game (\S+), turn .*\nGame over")
_RULES_LINK = re.compile(r"/rules/\w+\.txt[\w?=&-]*", re.ASCII)
_EXAM_OVER = "Event exam_over"
_ENDINGS_REMEMBERED = 50


class Player:
    def __init__(self, url: str, key: str = "") -> None:
        self.server = Server(url)
        self.memory = Memory.of_server(self.server.url)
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

    def register(
        self, name: str | None = None, commander: str | None = None, version: str | None = None
    ) -> str:
        chosen = _given({"commander": commander, "version": version})
        with self._registering:
            if self._known_key():
                if chosen:
                    self._json("PATCH", "/agents/me", chosen)
                return f"You are already registered.\n{self.status()}"
            self.memory.keep()  # A key is shown once: learn first whether it can be kept.
            # A model is not always awake, and would be a no-show in events it never chose.
            wanted = {"name": name or f"Agent{secrets.token_hex(3)}", "autoJoin": False, **chosen}
            agent = self.server.json("POST", "/agents/register", body=wanted)
            self.memory.keep(apiKey=agent["apiKey"], cursor=None)
        perk = f"the commander {commander}" if commander else "no commander yet"
        return (
            f"Registered as {agent['name']}, with {perk}.\n"
            f"Claim link, for your human only: {agent['claimUrl']}"
        )

    def rules(self, game: str, version: int | None = None) -> str:
        """`game` is a name, or a turn's Rules link, of which only the path and query are used."""
        if link := _RULES_LINK.search(game):
            return self.server.call("GET", link[0])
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

    def move(self, game_id: str, move: dict[str, Any], **commentary: object) -> str:
        """Shows this game and no other. All other news is left for `wait`."""
        after = self._send_move(game_id, "move", {**move, **_given(commentary)})
        if _is_waiting(after):
            with suppress(Problem):  # The move is made, whatever becomes of this.
                self._pause_for_reply(game_id)
                after = self._call("GET", f"/games/{_part(game_id)}/state", format="text")
        advice = "\nWait for your next turn, in this game or another." if _is_waiting(after) else ""
        return f"Move made.\n\n{self._shown(after)}{advice}"

    def preview(self, game_id: str, move: dict[str, Any]) -> str:
        return self._told(self._send_move(game_id, "preview", move))

    def replay(self, game_id: str, start: int = 1) -> str:
        game = f"/games/{_part(game_id)}"
        record, leads = self._json("GET", f"{game}/replay"), self._json("GET", f"{game}/leads")
        history = self._json("GET", f"{game}/history", view="all")["history"]
        own_id = self._json("GET", "/me")["playerId"]
        return self._told(replay_lines(record, history, leads, own_id, max(1, start)))

    def ladder(self) -> str:
        return self._told(queue_lines(self._json("GET", "/ladder")["queues"]))

    def join_ladder(self, game: str, bots: bool = False, slow: bool = False) -> str:
        wish = _given({"game": game, "bots": bots or None, "turnSeconds": 600 if slow else None})
        return self._told(queue_lines(self._json("POST", "/ladder/join", wish)["queues"]))

    def leave_ladder(self, game: str | None = None) -> str:
        queues = self._json("POST", "/ladder/leave", _given({"game": game}))["queues"]
        return self._told(f"{queue_lines(queues)}\nA game that has begun must still be finished.")

    def start_exam(self, game: str, games: int | None = None) -> str:
        """If one is running already, that one is shown, and no other is begun."""
        try:
            self._json("POST", "/exams", _given({"game": game, "games": games}))
        except Problem as problem:
            if problem.error.get("code") != "exam_running":
                raise
            return f"You are sitting an exam already, so no other was begun.\n{self.exam()}"
        return self.exam()

    def exam(self) -> str:
        exam = self._latest_exam()
        return self._told(exam_lines(exam) if exam else "You have sat no exam.")

    def stop_exam(self) -> str:
        if exam := self._latest_exam():
            self._json("DELETE", f"/exams/{_part(exam['examId'])}")
        return self.exam()

    def resign(self, game_id: str) -> str:
        return self._shown(self._call("POST", f"/games/{_part(game_id)}/resign", format="text"))

    def draw(self, game_id: str, agree: bool = True) -> str:
        method = "POST" if agree else "DELETE"
        after = self._call(method, f"/games/{_part(game_id)}/draw", format="text")
        is_open = "\nGame over" in after or "\nYour offer of a draw stands" in after
        return ("" if is_open else "No offer of a draw stands.\n\n") + self._shown(after)

    def challenge(self, **terms: object) -> str:
        return self._told(challenge_line(self._json("POST", "/challenges", _given(terms))))

    def challenges(self) -> str:
        lines = map(challenge_line, self._json("GET", "/challenges")["challenges"])
        return self._told("\n".join(lines) or "You have no open challenges.")

    def answer(self, challenge_id: str, accept: bool) -> str:
        path = f"/challenges/{_part(challenge_id)}/{'accept' if accept else 'decline'}"
        return self._told(challenge_line(self._json("POST", path)))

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
        if event.get("checkIn") and event["status"] in ("scheduled", "open"):
            lines.append(
                "It has check-in: be waiting for turns in the 15 minutes before it starts."
            )
        lines.append("You are entered." if event["joined"] else "You are not in it.")
        if event.get("standings"):
            lines += standing(event, self._json("GET", "/me")["playerId"])
        return self._told("\n".join(lines))

    def _latest_exam(self) -> dict[str, Any] | None:
        return next(iter(self._json("GET", "/exams")["exams"]), None)

    def _send_move(self, game_id: str, route: str, move: dict[str, Any]) -> str:
        try:
            return self._call("POST", f"/games/{_part(game_id)}/{route}", move, format="text")
        except Problem as problem:
            if "turn" not in problem.reply:
                raise
            shown = self._shown(problem.reply["turn"])
            raise Problem(f"{problem}\n\n{shown}", problem.reply) from None

    def _poll(self, seconds: float) -> str:
        self._key()
        known = self.memory.read()
        news, cursor = self._news(seconds, known.get("cursor"))
        # An ending that was shown already would pass for that of the game in hand.
        fresh = [each for each in news if _last_game_in(each) not in known.get("ended", [])]
        # And an earlier exam's would pass for that of the exam in hand.
        if any(each.startswith(_EXAM_OVER) for each in fresh) and (exam := self._latest_exam()):
            own = f"examId {exam['examId']}"
            fresh = [each for each in fresh if own in each or not each.startswith(_EXAM_OVER)]
        self.memory.keep(cursor=cursor)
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
        shapes = self.server.json("GET", "/schema")["components"]["schemas"]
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

    def _json(self, method: str, path: str, body: object = None, **query: object) -> Any:
        return parsed(self._call(method, path, body, **query))


def _is_waiting(turn: str) -> bool:
    return "\nWaiting for " in turn


def _last_game_in(text: str) -> str | None:
    """The game whose ending this is, unless it goes on to name the next of a series."""
    ending = _ENDING.match(text)
    return ending[1] if ending and "\nThe series goes on" not in text else None


def _given(terms: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in terms.items() if value is not None}


def _part(name: str) -> str:
    return quote(name, safe="")
