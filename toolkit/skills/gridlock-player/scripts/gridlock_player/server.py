"""Requests to a server, and what can go wrong with them."""

from __future__ import annotations

import json
import re
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, Request, build_opener

API = "/api/v1"
PATIENCE_SECONDS = 9.0
LONGEST_PAUSE_SECONDS = 1


class Problem(Exception):
    """Its message is for the player to read. `reply` is the server's refusal, if it was one."""

    def __init__(self, message: str, reply: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.reply = reply or {}
        self.error: dict[str, Any] = self.reply.get("error", {})
        self.status = 0
        self.retry_after = 0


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
            request.data = json.dumps(body, ensure_ascii=False).encode(errors="replace")
            request.add_header("Content-Type", "application/json")
        seconds = max(PATIENCE_SECONDS, float(str(query.get("wait", 0))) + 2)
        return self._send(request, seconds, may_retry=True)

    def json(
        self, method: str, route: str, key: str = "", body: object = None, **query: object
    ) -> Any:
        """`route` is under the API's own address."""
        return parsed(self.call(method, API + route, key, body, **query))

    def _send(self, request: Request, seconds: float, may_retry: bool) -> str:
        try:
            with build_opener(_NoRedirects).open(request, timeout=seconds) as response:
                text: str = response.read().decode(errors="replace")
                return text
        except HTTPError as refused:
            problem = _problem_in(refused)
            pause = refused.headers.get("Retry-After", "")
            problem.status = refused.code
            problem.retry_after = int(pause) if re.fullmatch(r"[0-9]{1,9}", pause) else 0
            if not may_retry or problem.retry_after != LONGEST_PAUSE_SECONDS:
                raise problem from None
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", type(error).__name__)
            raise Problem(f"Can't reach {self.url} ({reason}). Try again shortly.") from None
        time.sleep(LONGEST_PAUSE_SECONDS)
        return self._send(request, seconds, may_retry=False)


def _problem_in(refused: HTTPError) -> Problem:
    try:
        with refused:
            reply = json.load(refused)
        error = reply["error"]
        message = error["message"]
        if error["code"] == "player_unavailable":  # The server's sentence has their name.
            message = f"Player {error.get('playerId', '')} can't take a game now. Try again later."
        return Problem(f"Refused ({error['code']}): {message}", reply)
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return Problem(f"The server answered with status {refused.code}. Check its address.")


def parsed(reply: str) -> Any:
    try:
        return json.loads(reply)
    except ValueError:
        raise Problem("That answer is not a Gridlock server's. Check its address.") from None
