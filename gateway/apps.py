from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GatewayConfig(AppConfig):
    name = "gateway"
    verbose_name = _("Agents' pushes")

    def ready(self) -> None:
        from accounts.lifecycle import deleting_players, exporters
        from common.staff.groups import ready_made_group
        from gateway.lifecycle import erase_agents, export_agent, export_deliveries

        deleting_players.connect(erase_agents)
        exporters["agent"] = export_agent
        exporters["deliveries"] = export_deliveries
        ready_made_group("Support", "accounts.view_agent", "gateway.view_delivery")
