from django.urls import path

from ratings.pages import ladder, leaderboard, verdict

urlpatterns = [
    path("leaderboard", leaderboard.leaderboard_page, name="leaderboard"),
    path("ladder", ladder.ladder_page, name="ladder"),
    path("ladder/leave", ladder.stop_waiting, name="leave_ladder"),
    path("ladder/instead", ladder.instead_of_waiting, name="instead_of_waiting"),
    path("ladder/slow-game", ladder.slow_game, name="find_slow_game"),
    path("games/<slug:game_id>/rating", verdict.verdict_card, name="game_rating"),
]
