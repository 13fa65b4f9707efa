from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class PortalConfig(AppConfig):
    name = "portal"
    verbose_name = _("Site")

    def ready(self) -> None:
        from accounts.guests import cleared_with_guests
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from accounts.models import Block, Follow
        from common.staff.groups import ready_made_group
        from portal.figures import changes
        from portal.figures.activity import export_active_days
        from portal.friends.lifecycle import erase_relations, export_relations, hand_over_relations

        post_save.connect(changes.note_purchase, sender="wallet.Purchase")
        post_save.connect(changes.note_slot, sender="wallet.AdSlot")
        merging_players.connect(changes.note_merge)
        deleting_players.connect(changes.note_deletion)
        exporters.update(activeDays=export_active_days)
        merging_players.connect(hand_over_relations)
        deleting_players.connect(erase_relations)
        exporters.update(friends=export_relations)
        cleared_with_guests.update([Block, Follow])
        ready_made_group("Analyst", "portal.view_dailysum")
