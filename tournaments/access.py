"""Who may see an event. Whatever shows one asks here, before any other refusal and any cache."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from matches.models import Game
from tournaments.changes import find_tournament, no_such_tournament
from tournaments.models import Entry, Tournament, Viewer

PUBLIC = Q(visibility=Tournament.Visibility.PUBLIC)


def events_listed_for(viewer: Player | None) -> QuerySet[Tournament]:
    """Staff may open anybody's private event, but it is not in their lists."""
    return Tournament.objects.filter(PUBLIC | _let_in(viewer) if viewer else PUBLIC)


def events_visible_to(viewer: Player | None) -> QuerySet[Tournament]:
    return Tournament.objects.all() if viewer and viewer.is_staff else events_listed_for(viewer)


def may_see(viewer: Player | None, tournament: Tournament) -> bool:
    return not tournament.is_private or events_visible_to(viewer).filter(pk=tournament.pk).exists()


def check_may_see(viewer: Player | None, tournament: Tournament) -> None:
    """A hidden event is refused in the same words as one that never was."""
    if not may_see(viewer, tournament):
        raise no_such_tournament()


def access_tournament(viewer: Player | None, tournament_id: str) -> Tournament:
    tournament = find_tournament(tournament_id)
    check_may_see(viewer, tournament)
    return tournament


def games_of(tournament: Tournament) -> QuerySet[Game]:
    """Whoever may see an event may see all of these."""
    return Game.objects.filter(series__pairing__round__tournament=tournament)


def games_through_events(viewer: Player) -> Q:
    theirs = Tournament.objects.filter(_let_in(viewer))
    return Q(series__pairing__round__tournament__in=theirs.values("pk"))


def is_hidden_entrant(viewer: Player | None, player: Player) -> bool:
    """Whoever was made by a private event's code, and plays nowhere else, is as hidden as it is."""
    event_id = "" if viewer == player else player.only_event_id
    return bool(event_id) and not events_visible_to(viewer).filter(pk=event_id).exists()


def _let_in(viewer: Player) -> Q:
    with_agents = Player.objects.filter(Q(pk=viewer.pk) | Q(owner=viewer)).values("pk")
    # Nobody may enter, leave and go on watching: the host could neither see nor remove them.
    theirs = Entry.objects.filter(player__in=with_agents).concerned()
    entered = theirs.exclude(status=Entry.Status.LEFT, barred=True).values("tournament")
    by_link = Viewer.objects.filter(player=viewer).values("link__tournament")
    return Q(organiser=viewer) | Q(pk__in=entered) | Q(pk__in=by_link)
