"""Hosted events and their rooms, through the API."""

from tests.support.api import Api
from tests.support.events import Event
from tournaments.models import Tournament

SCHOOL = "203.0.113.7"
PLAN = {"name": "Year 8", "game": "ultimate", "format": "swiss"}


class Hosted(Event):
    def __init__(self, host, **plan):
        self.host = Api(host)
        made = self.host.post("/tournaments", PLAN | plan)
        assert made.status_code == 201, made.json()
        self.id, self.code = made.json()["id"], made.json()["entryCode"]
        self._row = Tournament.objects.get(pk=self.id)

    def act(self, path, body=None):
        return self.host.post(f"/tournaments/{self.id}/{path}", body)

    def knock(self, nickname, caller=None, code=None, address=SCHOOL):
        body = {"entryCode": code or self.code, "nickname": nickname}
        return (caller or Api()).post("/tournaments/join", body, REMOTE_ADDR=address)

    def guest(self, nickname):
        """A new guest's player, with their own client as `api`."""
        reply = self.knock(nickname)
        assert reply.status_code == 200, reply.json()
        player = self._row.entries.get(player=reply.json()["player"]["playerId"]).player
        player.api = Api(token=reply.json()["sessionToken"])
        return player

    def read(self):
        return self.host.get(f"/tournaments/{self.id}").json()
