"""What the admin's search boxes find: an id, any e-mail address, or the start of a name."""

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key

MOST_PLAYERS_SEARCHED = 50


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
