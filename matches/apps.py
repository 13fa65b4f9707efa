from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from accounts.guests import merging_players
        from matches.merging import hand_over_games

        merging_players.connect(hand_over_games)
