"""What a host's routes take."""

from typing import Any

from rest_framework import serializers

from common.api.bodies import Body
from common.api.fields import Boolean, Integer, Text
from matches.setup.terms import MOST_BANK_SECONDS, MOST_TURN_SECONDS
from tournaments.formats import FORMATS, USUAL_FORMAT
from tournaments.hosting.fit import GAMES
from tournaments.models import FEWEST_ENTRANTS, MOST_MINUTES, Pairing, Tournament
from tournaments.planning.rights import HOSTS_CAPACITY
from tournaments.running.announcements import MOST_CHARACTERS

AUDIENCES = [each for each in Tournament.Audience if each != Tournament.Audience.HOUSE_BOTS]
_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class NewTournament(Body):
    """Its checked keys are a Tournament's fields, but for `entrants`."""

    name = Text(max_length=80)
    game = serializers.ChoiceField(list(GAMES), source="game_name")
    format = serializers.ChoiceField(list(FORMATS))
    audience = serializers.ChoiceField(
        [each.value for each in AUDIENCES], help_text="By default, `both`.", **_OPTIONAL
    )
    bestOf = serializers.ChoiceField(
        [1, 3, 5], source="best_of", help_text="By default, 1.", **_OPTIONAL
    )
    turnSeconds = Integer(
        source="turn_seconds",
        min_value=1,
        max_value=MOST_TURN_SECONDS,
        help_text="By default, 60.",
        **_OPTIONAL,
    )
    bankSeconds = Integer(
        source="bank_seconds",
        min_value=1,
        max_value=MOST_BANK_SECONDS,
        help_text="Each seat's time for a whole game, in place of `turnSeconds`.",
        **_OPTIONAL,
    )
    incrementSeconds = Integer(
        source="increment_seconds",
        min_value=0,
        max_value=MOST_TURN_SECONDS,
        help_text="Added to a seat's bank as it ends each turn.",
        **_OPTIONAL,
    )
    startsAt = serializers.DateTimeField(
        source="starts_at", help_text="Within a year. With none, the host starts it.", **_OPTIONAL
    )
    minutes = Integer(
        min_value=1,
        max_value=MOST_MINUTES,
        help_text="How long there is, from the start. A format with no rounds needs it.",
        **_OPTIONAL,
    )
    entrants = Integer(
        min_value=FEWEST_ENTRANTS,
        max_value=HOSTS_CAPACITY,
        help_text="How many people you expect. A plan that won't fit `minutes` is then refused.",
        **_OPTIONAL,
    )
    visibility = serializers.ChoiceField(
        Tournament.Visibility.values, help_text="By default, `public`.", **_OPTIONAL
    )
    checkIn = Boolean(
        source="check_in",
        help_text="Only those who say that they are present are paired.",
        **_OPTIONAL,
    )
    mapBans = Boolean(
        source="map_bans",
        help_text="In a game with maps, each side bans one before a match.",
        **_OPTIONAL,
    )
    example = {"name": "Friday club", "game": next(iter(GAMES)), "format": USUAL_FORMAT}


class TournamentStart(Body):
    round = Integer(
        min_value=1,
        default=None,
        allow_null=True,
        help_text="The round to start. Sent again, it then can't start a later one.",
    )
    example = {"round": 1}


class Reasoned(Body):
    reason = Text(max_length=200, default="", allow_blank=True, help_text="Entrants see it.")
    example = {"reason": "Fire drill"}


class Renaming(Body):
    nickname = Text(max_length=200, help_text="1 to 24 letters, digits or emoji.")
    example = {"nickname": "Otter"}


class Correction(Body):
    result = serializers.ChoiceField(Pairing.Outcome.values, help_text="From a's side.")
    reason = Text(max_length=200)
    example = {"result": "draw", "reason": "The network was down"}


class NewAnnouncement(Body):
    text = Text(max_length=MOST_CHARACTERS, help_text="Plain text, on one line.")
    example = {"text": "Five minutes for lunch after this round."}
