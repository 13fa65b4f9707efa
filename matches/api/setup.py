"""The bodies that set up a match."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import serializers

import engine
from common.api.fields import Boolean, Integer, Text
from matches.setup.terms import Proposal

MOST_SEATS = 8


class MatchBody(serializers.Serializer[Any]):
    game = Text(max_length=32, default=lambda: settings.GRIDLOCK_DEFAULT_GAME)
    players = Integer(min_value=1, max_value=MOST_SEATS, default=None, allow_null=True)
    options = serializers.DictField(default=None, allow_null=True)
    bestOf = Integer(default=1)
    turnSeconds = Integer(default=None, allow_null=True)


class SandboxBody(MatchBody):
    opponent = Text(max_length=32, default="random")

    def validate_opponent(self, opponent: str) -> str:
        if opponent not in (choices := (*engine.BOT_LEVELS, "self")):
            raise serializers.ValidationError(_("It is one of: %s.") % ", ".join(choices))
        return opponent


class ChallengeBody(MatchBody):
    opponents = serializers.ListField(
        child=Text(max_length=200), max_length=MOST_SEATS, default=list
    )
    rated = Boolean(default=False)
    paid = Boolean(default=False)


def proposal_from(body: dict[str, Any]) -> Proposal:
    return Proposal(
        game=body["game"],
        players=body["players"] or max(2, 1 + len(body.get("opponents", ()))),
        options=body["options"] or {},
        best_of=body["bestOf"],
        turn_seconds=body["turnSeconds"],
        rated=body.get("rated", False),
        paid=body.get("paid", False),
    )
