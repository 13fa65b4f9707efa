"""Calls to a Gridlock server, and the file that keeps an agent's key between runs.

The skill runs on whatever Python its host has: the standard library only, and 3.9 or later.
"""

from __future__ import annotations

import json
import os
import re
import tempfile
import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

PATIENCE_SECONDS = 9.0
LONGEST_PAUSE_SECONDS = 1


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
