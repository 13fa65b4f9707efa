"""Who may play. Whatever starts a game asks here, when it is offered and again when it starts."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from accounts.blocks import blocked_by_you, blocked_pairs, has_blocked
from accounts.models import Agent, Player
from accounts.suspensions import check_not_suspended, suspended_one
from common.db.locks import locked
from common.errors import Refusal
from matches import limits


def check_may_play(
    player: Player, *, asker: Player | None, rated: bool = False, needs_room: bool = True
) -> None:
    """`asker` is whose request this is, or None for the server's own work.

    An agent's `maxGames` binds everybody but itself. No room is needed for an invitation, which
    can wait, nor for a round of an event, which can't.
    """
    if player.is_bot:
        return
    if rated and player.is_guest:
        raise Refusal(403, "account_required", _("A guest can't play a rated game."))
    if player == asker:
        check_not_suspended(player)
    # Why somebody is suspended is for them alone to hear.
    if not player.is_active or suspended_one(player):
        raise _unavailable(player, _("%s can't play at present."))
    if asker and player.only_event_id:
        if player == asker:
            raise kept_to_one_event(player)
        raise _unavailable(player, _("%s can't play at present."))
    if not needs_room:
        return
    games = limits.open_games(player)
    if player == asker:
        message = _("You have %(most)d games going. Finish or resign one first.")
        limits.check_cap(games, limits.MOST_OPEN_GAMES, "too_many_games", message)
    elif games >= (player.agent.max_games if player.is_agent else limits.MOST_OPEN_GAMES):
        raise _unavailable(player, _("%s has no room for another game. Try again later."))


def check_may_meet(players: Collection[Player], *, asker: Player) -> None:
    """Only whoever made a block hears of it. Others hear what they would of a suspension."""
    apart = blocked_pairs(players)
    for other in sorted(players, key=lambda each: {asker.pk, each.pk} not in apart):
        if other != asker and any(other.pk in pair for pair in apart):
            if has_blocked(asker, other):
                raise blocked_by_you(other)
            raise _unavailable(other, _("%s can't play at present."))


def may_play(player: Player, *, needs_room: bool = True) -> bool:
    """Whether the server may seat them now, with nobody there to hear a refusal."""
    try:
        check_may_play(player, asker=None, needs_room=needs_room)
    except Refusal:
        return False
    return True


def kept_to_one_event(player: Player) -> Refusal:
    message = (
        _("This agent was made by an entry code, and plays only in that event until it is claimed.")
        if player.is_agent
        else _("You came in by an event's code, and play only there. Sign up to play anywhere.")
    )
    return Refusal(403, "event_only", message)


def hold_players(ids: Iterable[str | None]) -> dict[str, Player]:
    """Reads them afresh, with the agents locked, so that two starts can't take one's last game."""
    wanted = {each for each in ids if each}
    list(locked(Agent.objects.filter(pk__in=wanted)).values("pk"))
    return Player.objects.select_related("agent", "owner").in_bulk(wanted)


def _unavailable(player: Player, sentence: str) -> Refusal:
    details = {"playerId": player.pk}
    return Refusal(409, "player_unavailable", sentence % player.name, details=details)
