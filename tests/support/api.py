import json

from django.test import Client
from django.test.client import ClientHandler
from django.utils import translation

from accounts.guests import SESSION_KEY, renew
from common.web.languages import language_for
from matches.api import move


class Handler(ClientHandler):
    """Sends a move to its own handler, as the router does, and all else through Django."""

    def get_response(self, request):
        if route := move.ROUTE.fullmatch(request.path):
            language = language_for(request.path, request.headers.get("Accept-Language", ""))
            with translation.override(language):
                return move.Move(request, route[1]).attempt("test")
        return super().get_response(request)


def session_token(player):
    client = Client()
    if player.is_guest:
        session = client.session
        session[SESSION_KEY] = player.pk
        renew(session)
        session.save()
    else:
        client.force_login(player)
    return client.session.session_key


class Api:
    """The HTTP API as an app calls it: by session token or key, with CSRF checks on."""

    def __init__(self, player=None, token=None, key=None, language=None):
        key = key or getattr(player, "api_key", None)
        token = session_token(player) if player and not key else token
        headers = {"X-Session-Token": token} if token else {}
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        headers |= {"Accept-Language": language} if language else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.client.handler = Handler()

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body=None, content_type="application/json", **extra):
        raw = body if isinstance(body, bytes) else json.dumps({} if body is None else body)
        return self.client.generic("POST", f"/api/v1{path}", raw, content_type, **extra)

    def patch(self, path, body):
        return self.client.patch(f"/api/v1{path}", json.dumps(body), "application/json")

    def put(self, path, body=None):
        return self.client.put(f"/api/v1{path}", json.dumps(body or {}), "application/json")

    def delete(self, path):
        return self.client.delete(f"/api/v1{path}")


def refusal(response):
    """The status and code of an error, which must also carry a sentence."""
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]
