"""One request to join through the API: by a player, by a guest, or by somebody yet to be one."""

from collections.abc import Mapping
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from rest_framework.request import Request

from accounts import guests
from accounts.credentials.authentication import caller_if_any
from accounts.credentials.identity import TOKEN_HEADER
from accounts.models import Player
from common.api.bodies import body_of
from common.errors import unauthenticated
from matches.setup.eligibility import kept_to_one_event
from tournaments import listings
from tournaments.entering import door, entries
from tournaments.entering.newcomers import enter_as_guest
from tournaments.hosting.returns import come_back
from tournaments.models import Tournament


class Arrival:
    def __init__(self, request: Request, body: Mapping[str, Any]) -> None:
        self.request, self.body, self.me = request, body, caller_if_any(request)
        self.code, self.nickname = body["entryCode"] or "", body["nickname"] or ""
        self.address = request.META.get("REMOTE_ADDR", "")
        self.new_token: str | None = None

    def enter(self) -> tuple[str, Player]:
        """Gives the event's id, and who is now in it."""
        me, named = self.me, self.body["tournament"]
        if not self.code:
            if me is None:
                raise unauthenticated()
            return self._join(named or listings.current_tournament(me).pk, me)
        if me and named and (not me.is_guest or me.only_event_id == named):
            return self._join(named, me)
        event, returning = door.open_with(self.code, me, self.address, named)
        if returning:
            door.check_may_return(me)
            return event.pk, self._become(come_back(returning))
        if me and (not me.is_guest or me.only_event_id == event.pk):
            return self._join(event.pk, me)
        elsewhere = Tournament.objects.not_over()
        if me and elsewhere.filter(pk=me.only_event_id).exists():
            raise kept_to_one_event(me)
        guest = enter_as_guest(
            event, me, self.nickname, self.address, body_of(self.request), wait=self.body["wait"]
        )
        return event.pk, self._become(guest)

    def _join(self, tournament_id: str, player: Player) -> tuple[str, Player]:
        picks = body_of(self.request)
        entries.check_keeps_picks(tournament_id, player, picks)
        entries.join(
            tournament_id,
            player,
            pay=self.body["pay"],
            entry_code=self.code,
            nickname=self.nickname,
            picks=picks,
            wait=self.body["wait"],
        )
        return tournament_id, player

    def _become(self, guest: Player) -> Player:
        """A caller keeps the token or the cookie that they came with."""
        token = self.request.headers.get(TOKEN_HEADER)
        if self.me and not token:
            guests.switch_to(self.request.session, guest)
            return guest
        session = SessionStore(token)
        guests.switch_to(session, guest)
        session.save()
        self.new_token = None if token else session.session_key
        return guest
