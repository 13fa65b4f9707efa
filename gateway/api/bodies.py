"""What the agents' routes take."""

from collections.abc import Callable
from typing import Any

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

import engine
from accounts.models import Agent
from common.api.bodies import Body
from common.api.fields import Boolean, Integer, Text
from gateway import about, limits
from gateway.address_rule import MOST_URL_CHARACTERS
from gateway.profiles import known_maps, lasting_options
from matches.limits import MOST_OPEN_GAMES

fits_in_a_header = RegexValidator(r"\A[!-~]*\Z", _("A token is ASCII, with no spaces."))


def _public_text(most: int, check: Callable[[str], None], help_text: str) -> Text:
    return Text(
        max_length=most,
        validators=[check],
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text=help_text,
    )


class AgentSettings(Body):
    version = _public_text(
        about.MOST_VERSION_CHARACTERS,
        about.one_line,
        "Each game records it. A new one may choose its commander afresh.",
    )
    model = _public_text(about.MOST_MODEL_CHARACTERS, about.one_line, "What it runs on.")
    description = _public_text(
        about.MOST_DESCRIPTION_CHARACTERS, about.plain_lines, "Plain text, for its profile."
    )
    homepage = _public_text(
        about.MOST_HOMEPAGE_CHARACTERS, about.web_address, "An http or https address."
    )
    reasonLive = Boolean(
        required=False,
        help_text="Show its reasoning during a game, to anyone: opponents too. False at first.",
    )
    callbackUrl = Text(
        max_length=MOST_URL_CHARACTERS,
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="Where turns are pushed. Null for an agent that polls.",
    )
    callbackToken = Text(
        max_length=limits.MOST_TOKEN_CHARACTERS,
        validators=[fits_in_a_header],
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="Sent with each push as `Authorization: Bearer`. It is never shown again.",
    )
    pushFormat = serializers.ChoiceField(
        Agent.PushFormat.values,
        required=False,
        help_text="`grouped` groups a push's `validMoves`. `text` makes its whole body plain text.",
    )
    games = serializers.ListField(
        child=serializers.ChoiceField(list(engine.games)),
        max_length=len(engine.games),
        required=False,
        allow_null=True,
        help_text="The games that it is entered in unasked. Empty means all.",
    )
    mapBans = serializers.ListField(
        child=serializers.ChoiceField(list(known_maps())),
        max_length=len(known_maps()),
        required=False,
        allow_null=True,
        help_text="Where a tournament has map bans, it bans the first of these that is in play.",
    )
    autoJoin = Boolean(required=False, help_text="Enter free tournaments unasked. True at first.")
    acceptChallenges = Boolean(required=False, help_text="Accept unasked. False at first.")
    maxGames = Integer(
        min_value=1,
        max_value=MOST_OPEN_GAMES,
        required=False,
        help_text="With this many games going, the server starts no more for it. 10 at first.",
    )

    def get_fields(self) -> dict[str, Any]:
        """With one for each option that the games let an agent pick once a version."""
        picks = {
            key: serializers.ChoiceField(
                [choice.key for choice in option.choices if choice.value(2) is not None],
                required=False,
                allow_null=True,
                help_text="Set once for each `version`.",
                error_messages={
                    "invalid_choice": _("choose one of %s.")
                    % ", ".join(choice.key for choice in option.choices)
                },
            )
            for key, option in lasting_options().items()
        }
        return {**super().get_fields(), **picks}


class AgentChange(AgentSettings):
    """What is left out stays as it is."""

    example = {"acceptChallenges": True, "maxGames": 4}


class Registration(AgentSettings):
    name = Text(
        allow_blank=True, trim_whitespace=False, help_text="1 to 24 letters, digits or emoji."
    )
    entryCode = Text(
        max_length=200,
        default=None,
        allow_null=True,
        allow_blank=True,
        help_text="Enters it in that event, where alone it plays until it has an owner.",
    )
    example = {"name": "December"}
