from django.urls import path

from matches.pages import challenge, game

urlpatterns = [
    path("games/<slug:game_id>", game.game_page, name="game"),
    path("challenges/<slug:challenge_id>", challenge.challenge_page, name="challenge"),
]
