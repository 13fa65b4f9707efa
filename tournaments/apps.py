from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts.guests import cleared_with_guests
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from accounts.players import hiding_rules
        from common.background.host_clock import time_skipped
        from common.staff.groups import ready_made_group
        from common.staff.work_queue import sections
        from matches.access import further_audiences
        from matches.models import Series
        from matches.play.draws import further_rules
        from matches.setup.listeners import Listener, listeners
        from tournaments.access import games_through_events, is_hidden_entrant
        from tournaments.lifecycle import (
            export_announcements,
            export_entries,
            export_hosted,
            hand_over_entries,
            leave_events,
        )
        from tournaments.models import Viewer
        from tournaments.running.clock_changes import follow_skip
        from tournaments.running.quick_draws import refuse_quick_draw
        from tournaments.running.results import hear_of_ending
        from tournaments.viewing.links import export_viewings, forget_viewings, hand_over_viewings
        from tournaments.work_queue import RUNNING_TOURNAMENTS

        listeners["tournaments"] = Listener([Series.Kind.EVENT], hear_of_ending)
        time_skipped.connect(follow_skip)
        merging_players.connect(hand_over_entries)
        deleting_players.connect(leave_events)
        exporters["tournaments"] = export_entries
        exporters["announcements"] = export_announcements
        further_audiences.append(games_through_events)
        further_rules.append(refuse_quick_draw)
        hiding_rules.append(is_hidden_entrant)
        merging_players.connect(hand_over_viewings)
        deleting_players.connect(forget_viewings)
        exporters["tournamentsWatched"] = export_viewings
        cleared_with_guests.add(Viewer)
        exporters["tournamentsHosted"] = export_hosted
        sections["tournaments"] = RUNNING_TOURNAMENTS
        verbs = ("add", "change", "view")
        ready_made_group("Organisers", *(f"tournaments.{verb}_tournament" for verb in verbs))
