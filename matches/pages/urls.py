from django.urls import path

from matches.pages import challenge, game, lobby, pictures, tries

urlpatterns = [
    path("play", lobby.lobby_page, name="play"),
    path("play/tables", lobby.open_tables_part, name="open_tables"),
    path("games/<slug:game_id>", game.game_page, name="game"),
    path("games/<slug:game_id>/try", tries.try_page, name="try_game"),
    path("covers/<slug:game>.svg", pictures.cover_picture, name="cover"),
    path("challenges/<slug:challenge_id>", challenge.challenge_page, name="challenge"),
]
