"""A private event's viewing link. Whoever opens it may watch, until the host changes it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal
from tournaments.access import check_may_see
from tournaments.changes import changing, log, no_such_tournament
from tournaments.models import Tournament, Viewer, ViewingLink
from tournaments.planning.rights import check_may_run


def link_of(tournament: Tournament, actor: Player) -> ViewingLink:
    _check_may_share(tournament, actor)
    return ViewingLink.objects.get_or_create(tournament=tournament)[0]


def change_link(tournament_id: str, actor: Player) -> ViewingLink:
    with changing(tournament_id) as tournament:
        _check_may_share(tournament, actor)
        locked(ViewingLink.objects.filter(tournament=tournament)).first()
        ViewingLink.objects.filter(tournament=tournament).delete()
        log(tournament, actor, _("Changed the viewing link"))
        return ViewingLink.objects.get_or_create(tournament=tournament)[0]


def open_link(tournament_id: str, key: str, visitor: Callable[[], Player]) -> Player:
    """`visitor` is asked only for the right key, so a wrong one makes no guest."""
    link = ViewingLink.objects.filter(tournament=tournament_id).first()
    if link is None or not constant_time_compare(link.key, key):
        raise no_such_tournament()
    player = visitor()
    with transaction.atomic():
        if not locked(ViewingLink.objects.filter(pk=link.pk, key=link.key)).first():
            raise no_such_tournament()
        Viewer.objects.get_or_create(link=link, player=player)
    return player


def let_watch(tournament: Tournament, player: Player) -> None:
    link = ViewingLink.objects.get_or_create(tournament=tournament)[0]
    open_link(tournament.pk, link.key, lambda: player)


def hand_over_viewings(source: Player, target: Player, **_signal: Any) -> None:
    own, others = Viewer.objects.filter(player=source), Viewer.objects.filter(player=target)
    own.filter(link__in=others.values("link")).delete()
    own.update(player=target)


def forget_viewings(players: Sequence[Player], **_signal: Any) -> None:
    Viewer.objects.filter(player__in=players).delete()


def export_viewings(player: Player) -> list[str] | None:
    opened = Viewer.objects.filter(player=player).order_by("pk")
    return list(opened.values_list("link__tournament", flat=True)) or None


def _check_may_share(tournament: Tournament, actor: Player) -> None:
    check_may_see(actor, tournament)
    check_may_run(actor, tournament)
    if not tournament.is_private:
        raise Refusal(409, "not_private", _("Anybody can watch this event at its address."))
