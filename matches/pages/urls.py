from django.urls import path

from matches.pages import challenge, game, lobby, pictures, watch

urlpatterns = [
    path("play", lobby.lobby_page, name="play"),
    path("watch", watch.watch_page, name="watch"),
    path("watch/featured", watch.featured_card, name="featured"),
    path("games/<slug:game_id>", game.game_page, name="game"),
    path("games/<slug:game_id>/picture.svg", pictures.game_picture, name="game_picture"),
    path("covers/<slug:game>.svg", pictures.cover_picture, name="cover"),
    path("challenges/<slug:challenge_id>", challenge.challenge_page, name="challenge"),
]
