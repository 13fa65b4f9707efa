from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from accounts.guests import cleared_with_guests
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from common.staff.groups import ready_made_group
        from matches.bots import spare_time
        from puzzles import lifecycle, stock
        from puzzles.models import Attempt, Solver

        spare_time.register("puzzles", stock.take_step, is_awaited=False)
        cleared_with_guests.update((Attempt, Solver))
        merging_players.connect(lifecycle.hand_over_puzzles)
        deleting_players.connect(lifecycle.erase_puzzles)
        exporters["puzzleRating"] = lifecycle.export_rating
        exporters["puzzles"] = lifecycle.export_attempts
        ready_made_group("Support", "puzzles.view_attempt")
