"""Makes a row's request as one of the cast, on the caller's database connection."""

import asyncio
import json
from dataclasses import dataclass
from unittest.mock import patch
from urllib.parse import urlencode

from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.messages import WARNING
from django.test import RequestFactory
from django.test.client import ClientHandler

from common.web import lanes, wsgi
from gridlock.router import Router

JSON_ROUTES = ("/api/", "/_allauth/", "/webhooks/")
FORM = "application/x-www-form-urlencoded"


@dataclass
class Reply:
    status: int
    body: bytes = b""
    location: str = ""
    complains: bool = False
    """It leaves a warning or an error for the next page to show."""


class Visitor:
    """Django's test client would copy the context of every template, at twice the cost."""

    def __init__(self, world):
        self.world = world
        self.handler = ClientHandler(enforce_csrf_checks=False)

    def ask(self, row, role):
        address = row.address.format_map(self.world)
        headers = self._credentials(role, address) | self._filled(row.headers)
        kind = "application/json" if address.startswith(JSON_ROUTES) else FORM
        kind = headers.pop("Content-Type", kind)
        body = self._filled(row.sends)
        if not isinstance(body, str):
            body = urlencode(body) if kind == FORM else json.dumps(body)
        if row.by_router:
            headers["Host"] = "testserver"
            return async_to_sync(_ask_router)(row.method, address, headers, body.encode())
        body = "" if row.method == "GET" else body
        request = RequestFactory().generic(row.method, address, body, kind, headers=headers)
        response = self.handler(request.environ)
        left = getattr(getattr(response.wsgi_request, "_messages", None), "_queued_messages", [])
        return Reply(
            response.status_code,
            response.getvalue(),
            response.get("Location", ""),
            any(message.level >= WARNING for message in left),
        )

    def _credentials(self, role, address):
        if role == "stranger":
            return {}
        if role == "agent":
            return {"Authorization": f"Bearer {self.world.agent.api_key}"}
        if address.startswith(("/api/", "/_allauth/app/")):
            return {"X-Session-Token": self.world.sessions[role]}
        return {"Cookie": f"sessionid={self.world.sessions[role]}"}

    def _filled(self, value):
        if isinstance(value, dict):
            return {key: self._filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._filled(each) for each in value]
        return value.format_map(self.world) if isinstance(value, str) else value


async def _ask_router(method, address, headers, body):
    """Hangs up on a stream after its first event. What is left to Django counts as a 404."""
    reply, has_enough = Reply(404), asyncio.Event()
    arriving = [{"type": "http.request", "body": body}]

    async def receive():
        if arriving:
            return arriving.pop()
        await has_enough.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        reply.status = message.get("status", reply.status)
        reply.body += message.get("body", b"")
        if b"data: " in reply.body:
            has_enough.set()

    async def django(*_request):
        pass

    path, _, query = address.partition("?")
    scope = {"type": "http", "scheme": "http", "method": method, "path": path}
    scope["query_string"] = query.encode()
    scope["headers"] = [(name.lower().encode(), value.encode()) for name, value in headers.items()]

    async def on_callers_thread(_lane, _caller, work, *args):
        """Database work goes back to the caller's thread, and so into its transaction."""
        return await sync_to_async(work)(*args)

    with patch.object(lanes.Lane, "run", on_callers_thread), patch.object(wsgi, "serve", django):
        await Router(None, None)(scope, receive, send)
    return reply
