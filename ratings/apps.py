from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = _("Ratings")

    def ready(self) -> None:
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from common.background.host_clock import time_skipped
        from common.staff.groups import ready_made_group
        from matches.models import Series
        from matches.setup.listeners import Listener, listeners
        from matches.setup.series import seating
        from ratings import lifecycle
        from ratings.ladder.clock_changes import keep_waits
        from ratings.ladder.queue import hear_of_ending
        from ratings.scoring.verdicts import rate_match
        from ratings.summaries import note_ratings

        listeners["ratings"] = Listener(list(Series.Kind), rate_match, only_if_rated=True)
        listeners["ladder"] = Listener([Series.Kind.LADDER], hear_of_ending)
        seating.connect(note_ratings)
        time_skipped.connect(keep_waits)
        merging_players.connect(lifecycle.hand_over_ratings)
        deleting_players.connect(lifecycle.unlist)
        exporters["ratings"] = lifecycle.export_ratings
        exporters["ratingChanges"] = lifecycle.export_changes
        ready_made_group("Support", "ratings.view_rating")
