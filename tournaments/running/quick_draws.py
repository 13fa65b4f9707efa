"""Where pairing is continuous, a draw scores and frees both players, so it must be played for."""

from django.utils.translation import gettext as _

from matches.models import Series
from matches.play.draws import OPENING_TURNS, too_soon
from matches.play.snapshots import Snapshot
from tournaments.models import Tournament


def refuse_quick_draw(snapshot: Snapshot) -> None:
    if snapshot.series.kind != Series.Kind.EVENT or snapshot.position.turn_number > OPENING_TURNS:
        return
    event = Tournament.objects.filter(rounds__pairings__series=snapshot.series).first()
    if event and event.system.is_continuous:
        message = _("In this event, a draw can be offered once each player has had %d turns.")
        raise too_soon(message % (OPENING_TURNS // 2), OPENING_TURNS + 1)
