"""Games in the admin. Nothing here is editable, and a game in play shows its spectator's view."""

from base64 import b64encode
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.credentials.identity import signed_in
from accounts.rights import staff_who_may
from accounts.search import SearchedByPlayer, ids_matching
from common.staff.admin_tools import ReadOnly, WithActs
from matches.listings import listed_games
from matches.models import Ending, Game, Seat
from matches.play.moves import abort_as_staff
from matches.play.snapshots import read_snapshot
from matches.replay.positions import history_from


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["number", "player", "strikes", "awaited_since"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("matches.view_game")


class EndingInline(ReadOnly, admin.TabularInline[Ending, Game]):
    model = Ending
    fields = ["kind", "seat", "cause", "by", "actor", "action_count", "at"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("matches.view_game")


@admin.register(Game)
class GameAdmin(ReadOnly, WithActs, SearchedByPlayer):
    acts = ("abort",)
    id_converter = "slug"
    list_display = ["id", "title", "who", "status", "outcome", "action_count", "created_at"]
    list_filter = ["status", "series__kind", "series__is_demo"]
    ordering = ["-created_at", "-id"]
    sortable_by = ["created_at"]
    search_help_text = _("A game's id, or a player's id, e-mail address or name.")
    inlines = [SeatInline, EndingInline]
    view_on_site = False
    fields = [
        "id",
        "title",
        "terms",
        "status",
        "outcome",
        "created_at",
        "deadline",
        "ended_at",
        "bot_failed",
        "board",
        "moves",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return listed_games(signed_in(request))

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        if (named := rows.filter(pk=term.strip())).exists():
            return named
        theirs = Seat.objects.filter(player__in=ids_matching(request, term))
        return rows.filter(pk__in=theirs.values("game"))

    def abort_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        actor = staff_who_may(request, "matches.abort_game")
        return self.act_with_reason(
            request,
            get_object_or_404(Game, pk=row_id),
            lambda: abort_as_staff(row_id, actor),
            title=gettext("Abort game"),
            note=gettext(
                "The game ends with no winner, and credits spent in it go back. Its series ends "
                "too: in a rated match or a tournament, the games already finished decide it. "
                "If there are none, a tournament starts the match again."
            ),
            logged_as="Aborted",
            done=gettext("The game was aborted."),
        )

    @admin.display(description=_("Game"))
    def title(self, game: Game) -> str:
        return game.series.rules.title

    @admin.display(description=_("Players"))
    def who(self, game: Game) -> str:
        return ", ".join(seat.player.name for seat in game.seats.all())

    @admin.display(description=_("Result"))
    def outcome(self, game: Game) -> str:
        if game.result is None:
            return "-"
        winner = next((s.player for s in game.seats.all() if s.side == game.winning_side), None)
        scores = "–".join(map(str, game.result["scores"]))
        return f"{winner or _('No winner')}: {scores} ({game.result['reason']})"

    @admin.display(description=_("Terms"))
    def terms(self, game: Game) -> str:
        terms = {**game.series.terms(), "game in series": game.number}
        rows = ((name.replace("_", " "), value) for name, value in terms.items() if value)
        return format_html_join("", "<div>{}: {}</div>", rows)

    @admin.display(description=_("Board, as a spectator sees it"))
    def board(self, game: Game) -> str:
        position = read_snapshot(game.pk).position
        picture = b64encode(position.rules.picture(position.view(None)).encode()).decode()
        return format_html('<img width="360" alt="" src="data:image/svg+xml;base64,{}">', picture)

    @admin.display(description=_("Moves, as a spectator knows them"))
    def moves(self, game: Game) -> str:
        history = history_from(read_snapshot(game.pk), None)
        return format_html_join("", "<div>{}</div>", ((line,) for line in history))
