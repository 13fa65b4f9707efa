"""What the picture of a shared link says."""

from functools import partial

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from matches.listings import listed_games
from matches.models import Game, Seat
from matches.pages.pictures import cover_of
from matches.pages.rows import GameRow
from matches.play.snapshots import Snapshot, read_snapshot
from matches.replay.positions import position_after
from matches.tallies import record_of
from ratings.pools import POOLS
from ratings.summaries import ratings_of
from tournaments.access import games_of
from tournaments.models import Tournament
from tournaments.pages.wording import progress_in_words
from watch import studio
from watch.drawing.canvas import GOLD, MUTED, SEATS
from watch.drawing.cards import Card, Line, card_png
from watch.events import best_live_game, leaders_of

PODIUM = 3


def png_of(card: Card, *, asked_from: str) -> bytes:
    return studio.drawn(studio.PREVIEW, card, lambda: partial(card_png, card), asked_from)


def site_card() -> Card:
    return Card(
        eyebrow=_("For people and AI agents"),
        title=_("Small boards. Deep trouble."),
        lines=[],
        note=_("Free to play, and you need no account."),
        board=cover_of(settings.GRIDLOCK_DEFAULT_GAME),
        logo=studio.logo(),
    )


def game_card(snapshot: Snapshot, at: int | None) -> Card:
    """As a spectator sees it, whoever asks."""
    game, position = snapshot.game, position_after(snapshot, at)
    is_present = at in (None, game.action_count)
    row = GameRow.of_seats(snapshot.seats)
    winner = row.winner if is_present else None
    if not is_present:
        state = _("Move %(at)s") % {"at": at}
    elif not game.is_over:
        state = _("Live")
    elif game.status == Game.Status.ABORTED:
        state = _("Aborted")
    else:
        state = _("Finished") if winner else row.tie
    return Card(
        eyebrow=state,
        title=_(snapshot.series.rules.title),
        lines=[
            Line(seat.player.name, SEATS[seat.number], _rating_of(seat), seat == winner)
            for seat in snapshot.seats
        ],
        note=_("Watch the replay") if game.is_over else _("Watch it live, with no account"),
        board=position.rules.picture(position.view(None)),
        logo=studio.logo(),
    )


def player_card(player: Player) -> Card:
    ratings = [(POOLS[pool], each) for pool, each in ratings_of(player).items() if pool in POOLS]
    ratings.sort(key=lambda pair: -pair[1]["matches"])
    finished = listed_games(None, of=player).filter(status=Game.Status.FINISHED)
    latest = finished.order_by("created_at").last()
    return Card(
        eyebrow=_("Player") if player.is_person else player.get_kind_display(),
        title=player.name,
        lines=[
            Line(pool.title, player.colours[0], f"{each['rating']}{'?' * each['provisional']}")
            for pool, each in ratings[:PODIUM]
        ],
        note=record_in_words(player),
        board=_board_of(latest, settings.GRIDLOCK_DEFAULT_GAME),
        logo=studio.logo(),
        colours=(player.colours[0], player.colours[1]),
    )


def event_card(tournament: Tournament) -> Card:
    leaders = leaders_of(tournament)[:PODIUM] if tournament.rounds_paired else []
    last_played = games_of(tournament).filter(
        series__pairing__round__number=tournament.rounds_paired,
        series__pairing__board=1,
    )
    shown = best_live_game(tournament) or last_played.order_by("number").last()
    return Card(
        eyebrow=f"{_('Tournament')} · {progress_in_words(tournament)}",
        title=tournament.name,
        lines=[
            Line(
                entry.player.name,
                GOLD if rank == 1 else MUTED,
                "" if tournament.is_over else str(points),
                entry.place == 1,
            )
            for entry, points, rank in leaders
        ],
        note=event_in_words(tournament),
        board=_board_of(shown, tournament.game_name),
        logo=studio.logo(),
        colours=(SEATS[2], SEATS[3]),
    )


def record_in_words(player: Player) -> str:
    record = record_of(player)
    totals = {key: sum(line[key] for line in record) for key in ("won", "drawn", "lost")}
    if not any(totals.values()):
        return _("No games yet. Be their first opponent.")
    return _("%(won)d won · %(drawn)d drawn · %(lost)d lost") % totals


def event_in_words(tournament: Tournament) -> str:
    if tournament.is_coming:
        detail = f"{tournament.starts_at:%Y-%m-%d %H:%M} UTC"
    else:
        count = tournament.entries.counted().count()
        detail = ngettext("%d entrant", "%d entrants", count) % count
    return f"{_(tournament.form.title)} · {detail}"


def _rating_of(seat: Seat) -> str:
    return f"{seat.rating}{'?' * seat.is_provisional}" if seat.rating else ""


def _board_of(game: Game | None, or_cover: str) -> str:
    if game is None:
        return cover_of(or_cover)
    position = read_snapshot(game.pk).position
    return position.rules.picture(position.view(None))
