from django.urls import include, path

from tournaments.pages import entering, event, hosting, index, joining, new_event
from tournaments.viewing import pages as viewing

_OF_AN_EVENT = [
    path("entry", entering.enter_or_leave, name="tournament_entry"),
    path("host", hosting.host_page, name="host"),
    path("host/entrants/<slug:player_id>", hosting.entrant_page, name="host_entrant"),
    path("host/matches/<slug:match_id>", hosting.match_page, name="host_match"),
    path("view/<slug:key>", viewing.open_link, name="viewing_link"),
    path("viewing-link", viewing.change_link, name="change_viewing_link"),
]

urlpatterns = [
    path("join", joining.join_page, name="join"),
    path("join/<path:code>", joining.join_page, name="join"),
    path("guest/sign-out", joining.stop_being_guest, name="stop_being_guest"),
    path("tournaments", index.tournaments_page, name="tournaments"),
    path("tournaments/new", new_event.new_event_page, name="new_tournament"),
    path("tournaments/<slug:tournament_id>", event.tournament_page, name="tournament"),
    path("tournaments/<slug:tournament_id>/", include(_OF_AN_EVENT)),
]
