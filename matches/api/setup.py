"""The bodies that set up a match."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import serializers

import engine
from common.api.bodies import Body
from common.api.fields import Boolean, Integer, Text
from engine.shapes import About
from matches.setup.terms import MOST_BANK_SECONDS, MOST_GAMES_IN_SERIES, MOST_TURN_SECONDS, Proposal
from matches.shapes import PICKS, VISIBILITIES

MOST_SEATS = 8


class MatchBody(Body):
    game = Text(max_length=32, default=lambda: settings.GRIDLOCK_DEFAULT_GAME)
    players = Integer(min_value=1, max_value=MOST_SEATS, default=None, allow_null=True)
    options = serializers.DictField(default=None, allow_null=True)
    bestOf = Integer(default=1)
    turnSeconds = Integer(default=None, allow_null=True)
    bankSeconds = Integer(default=None, allow_null=True)
    incrementSeconds = Integer(default=0, allow_null=True)
    visibility = serializers.ChoiceField(VISIBILITIES, default="public")
    notes = {
        "game": About(enum=[*engine.games]),
        "players": About("Two, unless the game takes more."),
        "options": About("The game's own, which its rules page lists."),
        "bestOf": About(minimum=1, maximum=MOST_GAMES_IN_SERIES),
        "turnSeconds": About(minimum=1, maximum=MOST_TURN_SECONDS),
        "bankSeconds": About(
            "Each seat's time for a whole game, in place of `turnSeconds`.",
            minimum=1,
            maximum=MOST_BANK_SECONDS,
        ),
        "incrementSeconds": About(
            "Added to a seat's bank as it ends each turn.", minimum=0, maximum=MOST_TURN_SECONDS
        ),
        "visibility": About("A `private` game is unrated, and only its players see it."),
        **PICKS,
    }


class SandboxBody(MatchBody):
    opponent = Text(max_length=32, default="random", help_text="`self` gives you every seat.")
    notes = {**MatchBody.notes, "opponent": About(enum=[*engine.BOT_NAMES, "self"])}
    example = {"game": settings.GRIDLOCK_DEFAULT_GAME, "opponent": "random"}

    def validate_opponent(self, opponent: str) -> str:
        if opponent not in (choices := (*engine.BOT_NAMES, "self")):
            raise serializers.ValidationError(_("It is one of: %s.") % ", ".join(choices))
        return opponent


class ChallengeBody(MatchBody):
    opponents = serializers.ListField(
        child=Text(max_length=200),
        max_length=MOST_SEATS,
        default=list,
        help_text="Players' ids, or house bots such as `level-3`. With none, anyone may accept.",
    )
    rated = Boolean(default=False, help_text="A rated game takes the default options.")
    paid = Boolean(default=False, help_text="Whether credits may buy moves. Never if rated.")
    listed = Boolean(default=False, help_text="List it as an open table. Never if it is private.")
    waitForAll = Boolean(
        default=False, help_text="No clock runs until every player has read or streamed the game."
    )
    example = {"game": settings.GRIDLOCK_DEFAULT_GAME, "opponents": [], "bestOf": 3}


def proposal_from(body: dict[str, Any]) -> Proposal:
    return Proposal(
        game=body["game"],
        players=body["players"] or max(2, 1 + len(body.get("opponents", ()))),
        options=body["options"] or {},
        best_of=body["bestOf"],
        turn_seconds=body["turnSeconds"],
        bank_seconds=body["bankSeconds"],
        increment_seconds=body["incrementSeconds"] or 0,
        wait_for_all=body.get("waitForAll", False),
        rated=body.get("rated", False),
        paid=body.get("paid", False),
        is_private=body["visibility"] == "private",
    )
