from django.urls import path

from watch.pages import broadcast, pictures, reel, wall
from watch.screen.page import screen_page

GAME, EVENT = "games/<slug:game_id>", "tournaments/<slug:tournament_id>"

urlpatterns = [
    path("watch", wall.watch_page, name="watch"),
    path("watch/live", wall.wall_cards, name="wall_cards"),
    path("watch/featured", wall.featured_card, name="featured"),
    path("preview.png", pictures.site_preview, name="site_preview"),
    path("players/<str:player_id>/preview.png", pictures.player_preview, name="player_preview"),
    path(f"{GAME}/picture.svg", pictures.game_picture, name="game_picture"),
    path(f"{GAME}/preview.png", pictures.game_preview, name="game_preview"),
    path(f"{GAME}/clip.gif", pictures.game_clip, name="game_clip"),
    path(f"{EVENT}/preview.png", pictures.event_preview, name="event_preview"),
    path(f"{EVENT}/broadcast", broadcast.broadcast_page, name="broadcast"),
    path(f"{EVENT}/screen", screen_page, name="screen"),
    path(f"{EVENT}/highlights", reel.highlights_page, name="highlights"),
]
