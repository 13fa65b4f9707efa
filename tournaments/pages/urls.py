from django.urls import path

from tournaments.pages import entering, views
from tournaments.viewing import pages as viewing

urlpatterns = [
    path(
        "tournaments/<slug:tournament_id>/view/<slug:key>", viewing.open_link, name="viewing_link"
    ),
    path(
        "tournaments/<slug:tournament_id>/viewing-link",
        viewing.change_link,
        name="change_viewing_link",
    ),
    path("tournaments", views.tournaments_page, name="tournaments"),
    path("tournaments/<slug:tournament_id>", views.tournament_page, name="tournament"),
    path(
        "tournaments/<slug:tournament_id>/entry", entering.enter_or_leave, name="tournament_entry"
    ),
]
