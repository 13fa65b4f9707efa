from django.urls import path

from tournaments.pages import entering, views

urlpatterns = [
    path("tournaments", views.tournaments_page, name="tournaments"),
    path("tournaments/<slug:tournament_id>", views.tournament_page, name="tournament"),
    path(
        "tournaments/<slug:tournament_id>/entry", entering.enter_or_leave, name="tournament_entry"
    ),
]
