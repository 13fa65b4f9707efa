"""A notice as its reader gets it, by poll or by push. It tells of things as they stand now."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings

import engine
from accounts.models import Notice
from accounts.notices import SentDetails
from gateway.shapes import CHALLENGE_EVENTS, ChallengeEvent, Event, OtherEvent
from matches.listings import challenge_summary
from matches.play.snapshots import read_snapshot
from matches.play.translated_history import with_history_in
from matches.play.turns import turn_for
from matches.setup.challenges import find_challenge

PING = "ping"
_OUR_KEYS = ("game", "reason", "status", "played", "rating", "low", "high", "url")


def event_for(notice: Notice, language: str = settings.LANGUAGE_CODE) -> Event:
    if notice.event == "game_over":
        snapshot = read_snapshot(notice.details["gameId"])
        own = (seat for seat in snapshot.seats if seat.player_id == notice.player_id)
        turn = turn_for(snapshot, next(own, None))
        return with_history_in(language, turn["game"], turn)
    if notice.event in CHALLENGE_EVENTS:
        challenge = find_challenge(notice.details["challengeId"])
        url = settings.GRIDLOCK_URL + challenge.get_absolute_url()
        return ChallengeEvent(event=notice.event, **challenge_summary(challenge, url))
    details: SentDetails = notice.details
    return OtherEvent({"event": notice.event, **details})


def webhook_id_of(notice: Notice) -> str:
    return f"event_{notice.player_id}_{notice.pk}"


def is_json(pushed: bytes) -> bool:
    """A push is a JSON object, or else text, which begins with a word of ours."""
    return pushed.startswith(b"{")


def content_type_of(pushed: bytes) -> str:
    return "application/json" if is_json(pushed) else "text/plain; charset=utf-8"


def event_as_text(event: Mapping[str, Any], reader_id: str) -> str:
    """Like a turn's text, it holds no name: only ids, times and the terms."""
    if event["event"] == "game_over":
        return engine.text(event)
    if event["event"] in CHALLENGE_EVENTS:
        return _challenge_as_text(event, reader_id)
    facts = [f"{key} {value}" for key, value in sorted(event.items()) if _is_ours(key)]
    return ", ".join([f"Event {event['event']}", *facts]) + ".\n"


def _is_ours(key: str) -> bool:
    """Whether the server wrote its value, and not a player or an organiser."""
    return key.endswith(("Id", "At")) or key in _OUR_KEYS


def _challenge_as_text(event: Mapping[str, Any], reader_id: str) -> str:
    terms = f"{'rated' if event['rated'] else 'unrated'}, best of {event['bestOf']}"
    if event["paid"]:
        terms += ", with paid specials"
    line = f"Challenge {event['challengeId']}: {event['title']}, {terms}"
    clock = f"{event['turnSeconds']} seconds a turn"
    if bank := event["bankSeconds"]:
        clock = f"{bank} seconds for the whole game, plus {event['incrementSeconds']} a turn"
    line += f", {clock}. It is {event['status']}."
    unanswered = [each["playerId"] for each in event["players"] if each and not each["accepted"]]
    if event["status"] == "open" and reader_id in unanswered:
        line += f" Answer by POST /api/v1/challenges/{event['challengeId']}/accept or /decline."
    return line + "\n"
