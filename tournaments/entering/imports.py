"""An organiser enters a list of existing players, who are not charged. It is all or nothing."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.names import name_key
from common.errors import Refusal, malformed
from tournaments.changes import log, wake
from tournaments.entering.entries import check_has_room, check_may_play, check_takes_entries
from tournaments.models import MOST_ENTRANTS, Entry, Tournament
from tournaments.planning.rights import changing_as, check_may_run
from tournaments.sheets.reading import read_rows

COLUMNS = {"name": ("player", "player name", "username")}
LOOKED_UP_AT_ONCE = 500


class Line(NamedTuple):
    """One row of the file. It is entered if it has a player, and no fault or remark."""

    number: int
    name: str
    player: Player | None
    fault: str = ""
    remark: str = ""


def preview_import(
    tournament: Tournament, content: bytes, encoding: str, actor: Player | None
) -> list[Line]:
    check_may_run(actor, tournament)
    rows = read_rows(content, COLUMNS, encoding)
    if not 0 < len(rows) <= MOST_ENTRANTS:
        raise malformed(_("The file must have 1 to %d names below its header.") % MOST_ENTRANTS)
    keys = [name_key(row.cells["name"]) for row in rows]
    batches = (
        Player.objects.filter(name_key__in=keys[at : at + LOOKED_UP_AT_ONCE], is_active=True)
        for at in range(0, len(keys), LOOKED_UP_AT_ONCE)
    )
    players = {player.name_key: player for player in chain.from_iterable(batches)}
    entered = dict(tournament.entries.values_list("player", "status"))
    first_lines: dict[str, int] = {}
    lines = []
    for row, key in zip(rows, keys, strict=True):
        player = players.get(key)
        line = Line(row.line, row.cells["name"], player)
        if fault := _fault_in(tournament, player, entered):
            line = line._replace(fault=fault)
        elif first_lines.setdefault(key, row.line) != row.line:
            line = line._replace(remark=_("Also on line %d.") % first_lines[key])
        elif player and entered.get(player.pk) == Entry.Status.ACTIVE:
            line = line._replace(remark=_("Already entered."))
        lines.append(line)
    return lines


def enter_free_of_charge(
    tournament_id: str, players: Sequence[Player], actor: Player | None
) -> int:
    """Returns how many were not in it already."""
    with changing_as(actor, tournament_id) as tournament:
        check_takes_imports(tournament)
        entered = dict(tournament.entries.values_list("player", "status"))
        for player in players:
            if fault := _fault_in(tournament, player, entered):
                raise Refusal(409, "cannot_import", f"{player.name}: {fault}")
        before = {player: entered.get(player.pk, Entry.Status.LEFT) for player in players}
        wanted = [player for player, status in before.items() if status != Entry.Status.ACTIVE]
        check_has_room(tournament, [*before.values()].count(Entry.Status.LEFT))
        Entry.objects.bulk_create(
            (Entry(tournament=tournament, player=player) for player in wanted),
            update_conflicts=True,
            unique_fields=["tournament", "player"],
            update_fields=[
                "status",
                "barred",
                "why_out",
                "withdrew_after_round",
                "changed_at",
                "waiting_since",
                "left_because",
            ],
        )
        wake(tournament)
        what = ngettext("Imported %d entrant", "Imported %d entrants", len(wanted))
        log(tournament, actor, what % len(wanted))
        return len(wanted)


def check_takes_imports(tournament: Tournament) -> None:
    """As for anyone, but an organiser needn't wait for entry to open."""
    if not tournament.is_coming:
        check_takes_entries(tournament)


def _fault_in(tournament: Tournament, player: Player | None, entered: dict[str, str]) -> str:
    if player is None or not player.is_active:
        return _("No player has this name.")
    if entered.get(player.pk) == Entry.Status.DISQUALIFIED:
        return _("Disqualified from this tournament.")
    if player.is_guest:
        return _("A guest can't enter.")
    try:
        check_may_play(tournament, player)
    except Refusal as refusal:
        return refusal.message
    return ""
