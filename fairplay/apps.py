from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FairPlayConfig(AppConfig):
    name = "fairplay"
    verbose_name = _("Fair play")

    def ready(self) -> None:
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from common.staff.groups import ready_made_group
        from common.staff.work_queue import sections
        from fairplay import lifecycle, work_queue
        from fairplay.flags import look_at_match, winner_has_open_flag
        from matches.models import Series
        from matches.setup.listeners import Listener, listeners
        from tournaments.prizes.awards import Hold, holds

        kinds = [kind for kind in Series.Kind if kind not in Series.PRACTICE_KINDS]
        listeners["fairplay"] = Listener(kinds, look_at_match)
        holds["flag"] = Hold(winner_has_open_flag, _("staff are reviewing its winner's games"))
        merging_players.connect(lifecycle.hand_over_record)
        deleting_players.connect(lifecycle.erase_record)
        exporters["flags"] = lifecycle.export_flags
        exporters["sanctions"] = lifecycle.export_sanctions
        exporters["reports"] = lifecycle.export_reports
        sections["flags"], sections["reports"] = work_queue.OPEN_FLAGS, work_queue.OPEN_REPORTS
        ready_made_group(
            "Fair play",
            *("fairplay.view_flag", "fairplay.review_flag", "fairplay.view_sanction"),
            *("fairplay.view_report", "fairplay.close_report", "fairplay.rename_player"),
            *("accounts.view_player", "matches.view_game", "ratings.view_rating"),
        )
