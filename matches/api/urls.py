from django.urls import path

from matches.api import challenges, games, lists

urlpatterns = [
    path("games/<slug:game_id>/state", games.StateView.as_view()),
    path("games/<slug:game_id>/preview", games.PreviewView.as_view()),
    path("games/<slug:game_id>/resign", games.ResignView.as_view()),
    path("games/<slug:game_id>/abort", games.AbortView.as_view()),
    path("games/<slug:game_id>/history", games.HistoryView.as_view()),
    path("games/<slug:game_id>/positions", games.PositionsView.as_view()),
    path("games/<slug:game_id>/leads", games.LeadsView.as_view()),
    path("games/<slug:game_id>/replay", games.ReplayView.as_view()),
    path("games/<slug:game_id>/rematch", challenges.RematchView.as_view()),
    path("games/active", lists.GamesView.as_view(), {"status": "active"}),
    path("games", lists.GamesView.as_view()),
    path("me/inbox", lists.InboxView.as_view()),
    path("sandbox/create", games.SandboxView.as_view()),
    path("challenges", challenges.ChallengesView.as_view()),
    path("challenges/<slug:challenge_id>", challenges.ChallengeView.as_view()),
    path("challenges/<slug:challenge_id>/accept", challenges.AcceptView.as_view()),
    path("challenges/<slug:challenge_id>/decline", challenges.DeclineView.as_view()),
]
