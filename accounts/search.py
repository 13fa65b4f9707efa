"""What the admin's search boxes find: an id, any e-mail address, or the start of a name."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.names import name_key
from common.staff.admin_tools import LargeTableAdmin

MOST_PLAYERS_SEARCHED = 50


class SearchedByPlayer(LargeTableAdmin):
    searched_players: tuple[str, ...] = ("player",)
    """The fields that lead from a row to a player."""
    search_help_text = gettext_lazy("A player's id, e-mail address or name.")

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return self.searched_players

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return (self.search(request, queryset, search_term) if search_term else queryset), False

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        ids = ids_matching(request, term)
        return rows.filter(
            Q(*((f"{by}__in", ids) for by in self.searched_players), _connector=Q.OR)
        )


def players_matching(term: str) -> QuerySet[Player]:
    return Player.objects.filter(_exactly(term) | Q(name_key__startswith=name_key(term.strip())))


def ids_matching(request: HttpRequest, term: str) -> list[str]:
    """For a list of players' rows. Given the ids themselves, the database plans by their sizes."""
    exact = Player.objects.filter(_exactly(term)).values_list("pk", flat=True)
    return [*exact[:MOST_PLAYERS_SEARCHED], *ids_named_like(request, term)]


def ids_named_like(request: HttpRequest, term: str) -> list[str]:
    key, ids = name_key(term.strip()), Player.objects.values_list("pk", flat=True)
    found = list(ids.filter(name_key__startswith=key)[: MOST_PLAYERS_SEARCHED + 1])
    if len(found) <= MOST_PLAYERS_SEARCHED:
        return found
    message = _("Over %d names start like that, and only some were searched. Type more of it.")
    messages.warning(request, message % MOST_PLAYERS_SEARCHED)
    return [*found, *ids.filter(name_key=key)]


def _exactly(term: str) -> Q:
    term = term.strip()
    holders = EmailAddress.objects.filter(email=term.lower()).values_list("user", flat=True)
    return Q(pk__in=[term, *holders[:MOST_PLAYERS_SEARCHED]]) | Q(email__in={term, term.lower()})
