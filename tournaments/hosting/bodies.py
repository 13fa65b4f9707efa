"""What a host's routes take."""

from rest_framework import serializers

from common.api.bodies import Body
from common.api.fields import Boolean, Integer, Text
from matches.setup.terms import MOST_BANK_SECONDS, MOST_TURN_SECONDS
from tournaments.formats import FORMATS, USUAL_FORMAT
from tournaments.hosting.fit import GAMES
from tournaments.models import FEWEST_ENTRANTS, MOST_MINUTES, Pairing, Tournament
from tournaments.planning.rights import HOSTS_CAPACITY

AUDIENCES = [each for each in Tournament.Audience if each != Tournament.Audience.HOUSE_BOTS]


class NewTournament(Body):
    """Its checked keys are a Tournament's fields, but for `entrants`."""

    name = Text(max_length=80)
    game = serializers.ChoiceField(list(GAMES), source="game_name")
    format = serializers.ChoiceField(list(FORMATS))
    audience = serializers.ChoiceField(
        [each.value for each in AUDIENCES],
        required=False,
        allow_null=True,
        help_text="By default, `both`.",
    )
    bestOf = serializers.ChoiceField(
        [1, 3, 5], source="best_of", required=False, allow_null=True, help_text="By default, 1."
    )
    turnSeconds = Integer(
        source="turn_seconds",
        min_value=1,
        max_value=MOST_TURN_SECONDS,
        required=False,
        allow_null=True,
        help_text="By default, 60.",
    )
    bankSeconds = Integer(
        source="bank_seconds",
        min_value=1,
        max_value=MOST_BANK_SECONDS,
        required=False,
        allow_null=True,
        help_text="Each seat's time for a whole game, in place of `turnSeconds`.",
    )
    incrementSeconds = Integer(
        source="increment_seconds",
        min_value=0,
        max_value=MOST_TURN_SECONDS,
        required=False,
        allow_null=True,
        help_text="Added to a seat's bank as it ends each turn.",
    )
    startsAt = serializers.DateTimeField(
        source="starts_at",
        required=False,
        allow_null=True,
        help_text="Within a year. With none, the host starts it.",
    )
    minutes = Integer(
        min_value=1,
        max_value=MOST_MINUTES,
        required=False,
        allow_null=True,
        help_text="How long there is, from the start. A format with no rounds needs it.",
    )
    entrants = Integer(
        min_value=FEWEST_ENTRANTS,
        max_value=HOSTS_CAPACITY,
        required=False,
        allow_null=True,
        help_text="How many people you expect. A plan that won't fit `minutes` is then refused.",
    )
    visibility = serializers.ChoiceField(
        Tournament.Visibility.values,
        required=False,
        allow_null=True,
        help_text="By default, `public`.",
    )
    checkIn = Boolean(
        source="check_in",
        required=False,
        allow_null=True,
        help_text="Only those who say that they are present are paired.",
    )
    mapBans = Boolean(
        source="map_bans",
        required=False,
        allow_null=True,
        help_text="In a game with maps, each side bans one before a match.",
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
