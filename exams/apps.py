from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ExamsConfig(AppConfig):
    name = "exams"
    verbose_name = _("Exams")

    def ready(self) -> None:
        from accounts.lifecycle import deleting_players, exporters
        from common.staff.groups import ready_made_group
        from exams import lifecycle
        from exams.running.advancing import hear_of_ending
        from exams.running.controls import hear_of_change
        from fairplay.profiles import clearing_profile
        from gateway.agents import agent_changed
        from matches.models import Series
        from matches.setup.listeners import Listener, listeners

        listeners["exams"] = Listener([Series.Kind.EXAM], hear_of_ending)
        agent_changed.connect(hear_of_change)
        clearing_profile.connect(lifecycle.clear_models)
        # Only agents sit exams, and an agent is never merged: it only changes owners.
        deleting_players.connect(lifecycle.erase_exams)
        exporters["exams"] = lifecycle.export_exams
        ready_made_group("Support", "exams.view_exam", "exams.stop_exam")
        ready_made_group("Fair play", "exams.view_exam", "exams.void_exam")
