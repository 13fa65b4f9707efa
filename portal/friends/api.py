from typing import Annotated

from django.utils.translation import gettext as _
from rest_framework.request import Request
from typing_extensions import TypedDict

from accounts.credentials.authentication import caller
from accounts.online import show_online
from accounts.players import find_player
from common.api.bodies import Body, checked_body
from common.api.fields import Boolean
from common.api.routes import Refused, Section
from common.errors import malformed
from engine.shapes import About
from matches.head_to_head import GAMES_COUNTED
from portal.friends import relations
from portal.friends.acquaintances import (
    MOST_FOUND,
    Acquaintance,
    acquaintances,
    find_by_name,
    friends_of,
)
from toolkit.shapes import PlayerCard

FRIENDS = Section("Friends")
_NO_SUCH_PLAYER = Refused(404, "not_found", "There is no such player.")


class ScoreAgainst(TypedDict):
    won: int
    drawn: int
    lost: int


class KnownPlayer(PlayerCard):
    online: bool
    following: Annotated[bool, About("The caller follows them.")]
    blocked: Annotated[bool, About("The caller has blocked them.", example=False)]
    score: Annotated[ScoreAgainst, About(f"The caller's, in their last {GAMES_COUNTED:,} games.")]


class KnownPlayers(TypedDict):
    players: list[KnownPlayer]


class BlockedPlayers(TypedDict):
    players: list[PlayerCard]


class OnlineSetting(TypedDict):
    showOnline: Annotated[bool, About("Others see when the caller is online.")]


class OnlineBody(Body):
    showOnline = Boolean()
    example = {"showOnline": False}


@FRIENDS.route(
    "GET /players",
    "findPlayers",
    query={"name": About(f"Its start. Up to {MOST_FOUND} are found.", required=True, example="bo")},
)
def find(request: Request) -> KnownPlayers:
    """Find players by name."""
    if not (name := request.query_params.get("name", "").strip()):
        raise malformed(_("name: give the start of a name."))
    return {"players": [_as_json(each) for each in find_by_name(caller(request), name)]}


@FRIENDS.route("GET /players/{playerId}", "getPlayer", refusals=[_NO_SUCH_PLAYER])
def read(request: Request, player_id: str) -> KnownPlayer:
    """Whether a player is online, and the caller's score against them."""
    me = caller(request)
    return _as_json(acquaintances(me, [find_player(player_id, me)])[0])


@FRIENDS.route("GET /following", "listFollowing")
def following(request: Request) -> KnownPlayers:
    """Whom the caller follows, with those who are online first."""
    return {"players": [_as_json(each) for each in friends_of(caller(request))]}


@FRIENDS.route(
    "PUT /following/{playerId}",
    "follow",
    refusals=[
        _NO_SUCH_PLAYER,
        Refused(409, "blocked", "You have blocked Bob. Unblock them first."),
        Refused(409, "too_many_followed", "Unfollow somebody first."),
    ],
)
def follow(request: Request, player_id: str) -> None:
    """Follow a player.

    They are not told.
    """
    me = caller(request)
    relations.follow(me, find_player(player_id, me))


@FRIENDS.route("DELETE /following/{playerId}", "unfollow")
def unfollow(request: Request, player_id: str) -> None:
    """Stop following a player."""
    relations.unfollow(caller(request), player_id)


@FRIENDS.route("GET /blocks", "listBlocks")
def blocks(request: Request) -> BlockedPlayers:
    """Whom the caller has blocked."""
    return {"players": [each.as_json() for each in relations.blocked_by(caller(request))]}


@FRIENDS.route(
    "PUT /blocks/{playerId}",
    "block",
    refusals=[_NO_SUCH_PLAYER, Refused(409, "too_many_blocked", "Unblock somebody first.")],
)
def block(request: Request, player_id: str) -> None:
    """Block a player.

    The two can't challenge each other, share a table, exchange phrases or meet on the ladder. The
    other is not told. A block between people covers their agents too.
    """
    me = caller(request)
    relations.block(me, find_player(player_id, me))


@FRIENDS.route("DELETE /blocks/{playerId}", "unblock")
def unblock(request: Request, player_id: str) -> None:
    """Unblock a player."""
    relations.unblock(caller(request), player_id)


@FRIENDS.route("GET /me/online", "getOnlineSetting")
def online_setting(request: Request) -> OnlineSetting:
    """Whether others see when the caller is online.

    A person is online for 90 seconds after reading `/me/inbox`.
    """
    return {"showOnline": caller(request).shows_online}


@FRIENDS.route("PUT /me/online", "setOnlineSetting", body=OnlineBody)
def set_online_setting(request: Request) -> OnlineSetting:
    """Show or hide that the caller is online."""
    me = caller(request)
    show_online(me, checked_body(request, OnlineBody)["showOnline"])
    return {"showOnline": me.shows_online}


def _as_json(known: Acquaintance) -> KnownPlayer:
    score = known.score
    return {
        **known.player.as_json(),
        "online": known.is_online,
        "following": known.is_followed,
        "blocked": known.is_blocked,
        "score": {"won": score.won, "drawn": score.drawn, "lost": score.lost},
    }
