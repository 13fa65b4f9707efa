from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = _("Play")

    def ready(self) -> None:
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from common.staff.groups import ready_made_group
        from matches import phrases
        from matches.bots import spare_time
        from matches.lifecycle import export_commentary, export_games, hand_over_games, leave_games
        from matches.review.steps import take_step

        merging_players.connect(hand_over_games)
        deleting_players.connect(leave_games)
        exporters["games"] = export_games
        exporters["commentary"] = export_commentary
        merging_players.connect(phrases.hand_over_phrases)
        deleting_players.connect(phrases.erase_phrases)
        exporters["phrases"] = phrases.export_phrases
        spare_time.register("review", take_step, is_awaited=True)
        ready_made_group("Support", "matches.view_game", "matches.abort_game")
